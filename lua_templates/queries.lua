-- Questions that scoring and play ask: of each member of a list, and round a ring.
local Queries = {}

--- A place stands for its pieces here, as a sum over its spots is seldom meant.
---@param value any
---@return any[]
local function membersOf(value)
  return type(value) == "table"
      and value.is
      and value.is ~= "map"
      and value.is ~= "seat"
      and Places.pieces(value)
    or Values.list(value)
end

---@param members any
---@param valueOf function
---@return any[]
function Queries.each(members, valueOf)
  return Values.each(membersOf(members), valueOf)
end

---@param members any
---@param valueOf function
---@return number
function Queries.sum(members, valueOf)
  return Values.sum(Queries.each(members, valueOf))
end

---@param members any
---@param holds function
---@return any[]
function Queries.where(members, holds)
  local list, kept = membersOf(members), {}
  for index = 1, #list do
    if holds(list[index]) then
      kept[#kept + 1] = list[index]
    end
  end
  return kept
end

---@param members any
---@param holds function
---@return boolean
function Queries.any(members, holds)
  return #Queries.where(members, holds) > 0
end

---@param members any
---@param holds function
---@return boolean
function Queries.all(members, holds)
  return #Queries.where(members, holds) == #membersOf(members)
end

---@param members any
---@param valueOf function
---@param sign integer
---@return any[]
local function extremes(members, valueOf, sign)
  return Values.leaders(membersOf(members), function(member)
    return sign * Values.sum({ valueOf(member) })
  end)
end

---@param members any
---@param valueOf function
---@return any[]
function Queries.most(members, valueOf)
  return extremes(members, valueOf, 1)
end

---@param members any
---@param valueOf function
---@return any[]
function Queries.fewest(members, valueOf)
  return extremes(members, valueOf, -1)
end

--- Returns a seat's prize. Those who tie share their ranks' prizes, rounded down; with 0, one gets none.
---@param plan table
---@param seat any
---@param valueOf function
---@param prizes any
---@return integer
function Queries.majority(plan, seat, valueOf, prizes)
  local own, ahead, level = Values.number(valueOf(plan:seatsIn({ seat })[1])), 0, 0
  for _, other in ipairs(plan.seats) do
    local value = Values.number(valueOf(other))
    ahead, level = ahead + (value > own and 1 or 0), level + (value == own and 1 or 0)
  end
  local list, total = type(prizes) == "number" and { prizes } or Values.list(prizes), 0
  for rank = ahead + 1, ahead + level do
    total = total + Values.number(list[rank] or 0)
  end
  return own > 0 and math.floor(total / level) or 0
end

--- Returns the next `count` seats, or the next occupied spots of a place, going round and round.
---@param plan table
---@param from any A seat, a spot, or a piece on one.
---@param count integer Less than 0 to go backwards.
---@param wanted table? What must lie on a spot for it to count.
---@return table[]
function Queries.ahead(plan, from, count, wanted)
  local start = type(from) == "table" and (from.is == "piece" and from.spot or from)
  local isSeat = start and start.is == "seat"
  if not isSeat and not (start and start.is == "spot" and not start.isLoose) then
    Values.refuse(from, { "wanted_place" })
  end
  local ring, index, found, passed = isSeat and plan.seats or start.place, 1, {}, 0
  while ring[index] ~= start do
    index = index + 1
  end
  local wantedCount = #Values.range(math.abs(count))
  while #found < wantedCount and passed < #ring do
    index, passed = (index - 1 + (count < 0 and #ring - 1 or 1)) % #ring + 1, passed + 1
    if isSeat or Places.count(ring[index], wanted) > 0 then
      found[#found + 1], passed = ring[index], 0
    end
  end
  return found
end

--- Returns what the side of a die that is up shows.
---@param die any
---@return table
function Queries.side(die)
  local sides, rolled = Queries.sides(die), Places.state(die, "rolled")
  -- Unturned, a die has its second side up.
  return sides[rolled > 0 and rolled or 2]
end

---@param die any
---@return table[]
function Queries.sides(die)
  return type(die) == "table" and die.item and die.item.sides
    or Values.refuse(die, { "wanted_die" })
end

local DEEPEST_RULE = 20

--- Returns what a field that holds an expression gives for its piece. An empty one gives 0.
---@param plan table
---@param rule any
---@param piece table
---@param seat table|string
---@return any
function Queries.rule(plan, rule, piece, seat)
  if type(rule) ~= "table" or rule.is then
    return rule == "" and 0 or rule
  elseif not rule.rule then
    return Values.each(rule, function(each)
      return Queries.rule(plan, each, piece, seat)
    end)
  end
  local at, depth = plan.at, plan.depth or 0
  if depth > DEEPEST_RULE then
    Values.stop({ "message_too_much" })
  end
  plan.depth = depth + 1
  plan:spend(1)
  local value = Steps.rules[rule.rule](plan, piece, seat)
  plan.at, plan.depth = at, depth
  return value
end

return Queries
