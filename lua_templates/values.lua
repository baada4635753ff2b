-- Expressions mean here what they mean in Jinja. "Nothing" is "", so no list has a hole.
-- A table is a list, unless `is` calls it a map, piece, spot, place, component or seat.
local Values = {}

local LONGEST_LIST = 10000
local LARGEST_NUMBER = 2 ^ 53

--- Stops planning. An error can only be a string, so the message waits in `Values.problem`.
function Values.stop(message)
  Values.problem = message
  error("planning stopped")
end

local function shown(value)
  if type(value) == "table" then
    return value.name or (value.is == "piece" and value.fields.id) or "[...]"
  elseif type(value) == "number" then
    return string.format(value % 1 == 0 and "%.0f" or "%.2f", value)
  end
  return type(value) == "string" and '"' .. value .. '"' or tostring(value)
end

function Values.refuse(value, wanted)
  Values.stop({ "message_bad_value", value = shown(value), wanted = wanted })
end

function Values.number(value)
  if type(value) == "boolean" then
    return value and 1 or 0
  elseif type(value) ~= "number" or math.abs(value) >= LARGEST_NUMBER then
    Values.refuse(value, { "wanted_number" })
  end
  return value
end

function Values.whole(value)
  local number = Values.number(value)
  if number ~= math.floor(number) then
    Values.refuse(value, { "wanted_whole" })
  end
  return number
end

function Values.list(value)
  if type(value) == "table" then
    if value.is == "map" then
      return value.keys
    elseif value.is == nil or value.is == "place" then
      return value
    end
    return value.pieces or { value }
  elseif value ~= "" then
    Values.refuse(value, { "wanted_list" })
  end
  return {}
end

function Values.map(keys, values)
  return { is = "map", keys = keys, values = values }
end

function Values.truthy(value)
  if type(value) ~= "table" then
    return value ~= false and value ~= 0 and value ~= ""
  elseif value.is == "place" then
    for _, spot in ipairs(value) do
      if #spot.pieces > 0 then
        return true
      end
    end
    return false
  end
  return #Values.list(value) > 0
end

local function position(list, value)
  for index = 1, #list do
    if Values.equal(list[index], value) then
      return index
    end
  end
  return nil
end

function Values.equal(a, b)
  if a == b then
    return true
  end
  local typeA, typeB = type(a), type(b)
  if typeA == "boolean" or typeB == "boolean" then
    return (a == true and 1 or a or 0) == (b == true and 1 or b or 0)
  elseif typeA ~= "table" or typeB ~= "table" then
    -- A seat equals its colour.
    return (typeA == "table" and a.color == b) or (typeB == "table" and b.color == a)
  elseif a.is == "map" and b.is == "map" then
    for index, key in ipairs(a.keys) do
      local other = position(b.keys, key)
      if not other or not Values.equal(a.values[index], b.values[other]) then
        return false
      end
    end
    return #a.keys == #b.keys
  elseif a.is or b.is or #a ~= #b then
    return false
  end
  for index, entry in ipairs(a) do
    if not Values.equal(entry, b[index]) then
      return false
    end
  end
  return true
end

function Values.within(value, container)
  if type(container) ~= "string" then
    return position(Values.list(container), value) ~= nil
  elseif type(value) ~= "string" then
    Values.refuse(container, { "wanted_list" })
  end
  return string.find(container, value, 1, true) ~= nil
end

function Values.either(first, second)
  if Values.truthy(first) then
    return first
  end
  return second()
end

function Values.both(first, second)
  if Values.truthy(first) then
    return second()
  end
  return first
end

function Values.text(value)
  if type(value) == "boolean" then
    return value and "True" or "False"
  end
  return type(value) == "string" and value or string.format("%.0f", Values.whole(value) + 0)
end

function Values.add(a, b)
  if type(a) == "string" and type(b) == "string" then
    return a .. b
  elseif type(a) ~= "table" or type(b) ~= "table" then
    return Values.number(a) + Values.number(b)
  end
  local joined, more = Values.copy(a), Values.list(b)
  local count = #joined
  for index = 1, #more do
    joined[count + index] = more[index]
  end
  if #joined > LONGEST_LIST then
    Values.stop({ "message_too_much" })
  end
  return joined
end

function Values.divide(a, b)
  if Values.number(b) == 0 then
    Values.refuse(b, { "wanted_divisor" })
  end
  return Values.number(a) / Values.number(b)
end

function Values.quotient(a, b)
  return math.floor(Values.divide(Values.whole(a), Values.whole(b)))
end

function Values.remainder(a, b)
  return Values.whole(a) - Values.quotient(a, b) * Values.whole(b)
end

function Values.int(value)
  local number = Values.number(value)
  return number < 0 and 0 - math.floor(-number) or math.floor(number)
end

function Values.range(first, limit, step)
  if limit == nil then
    first, limit = 0, first
  end
  first, step = Values.whole(first), step == nil and 1 or Values.whole(step)
  local length = math.ceil(Values.divide(Values.whole(limit) - first, step))
  if length > LONGEST_LIST then
    Values.stop({ "message_too_much" })
  end
  local numbers = {}
  for index = 1, length do
    numbers[index] = first + (index - 1) * step
  end
  return numbers
end

--- Returns a field. A spot also has those of the seat or the piece that it belongs to.
function Values.field(holder, name)
  if type(holder) ~= "table" or not holder.fields then
    return Values.index(holder, name)
  end
  local value = holder.fields[name]
  local spot = holder.is == "spot" and holder
  while value == nil and spot do
    local owner = spot.owner or spot.seat
    value = owner and owner.fields[name]
    spot = owner and owner.spot
  end
  if value == nil then
    return ""
  end
  return value
end

function Values.index(container, key)
  if type(container) ~= "table" or (container.is ~= "map" and type(key) == "string") then
    Values.stop({ "message_no_entry", holder = shown(container), entry = shown(key) })
  end
  local entries, index = container.values, nil
  if container.is == "map" then
    index = position(container.keys, key)
  else
    entries, index = Values.list(container), Values.whole(key)
    index = index < 0 and #entries + index + 1 or index + 1
  end
  if not index or index < 1 or index > #entries then
    Values.stop({ "message_no_entry", holder = shown(container), entry = shown(key) })
  end
  return entries[index]
end

function Values.length(value)
  return #Values.list(value)
end

function Values.first(value)
  local list = Values.list(value)
  if #list == 0 then
    return ""
  end
  return list[1]
end

function Values.last(value)
  return Values.first(Values.reverse(value))
end

function Values.reverse(value)
  local list, reversed = Values.list(value), {}
  for index = 1, #list do
    reversed[index] = list[#list + 1 - index]
  end
  return reversed
end

function Values.copy(value)
  local list, copied = Values.list(value), {}
  for index = 1, #list do
    copied[index] = list[index]
  end
  return copied
end

function Values.unique(value)
  local kept, folded = {}, {}
  for _, entry in ipairs(Values.list(value)) do
    -- Jinja ignores letter case here.
    local key = type(entry) == "string" and string.gsub(entry, "[A-Z]", string.lower) or entry
    if not position(folded, key) then
      kept[#kept + 1] = entry
      folded[#folded + 1] = key
    end
  end
  return kept
end

function Values.each(value, change)
  local changed = {}
  for index, entry in ipairs(Values.list(value)) do
    changed[index] = change(entry)
  end
  return changed
end

function Values.sum(value)
  local total = 0
  for _, entry in ipairs(Values.list(value)) do
    -- A stray piece lacks the field, and adds nothing.
    total = total + (entry == "" and 0 or Values.number(entry))
  end
  return total
end

local function extreme(value, sign)
  local best = Values.index(Values.list(value), 0)
  for _, entry in ipairs(Values.list(value)) do
    if sign * Values.number(entry) > sign * Values.number(best) then
      best = entry
    end
  end
  return best
end

function Values.min(value)
  return extreme(value, -1)
end

function Values.max(value)
  return extreme(value, 1)
end

--- Returns the members that come first by one measure.
---@param members any[]
---@param valueOf fun(member: any): number
---@return any[]
function Values.leaders(members, valueOf)
  local best, most = {}, -math.huge
  for _, member in ipairs(members) do
    local value = valueOf(member)
    if value > most then
      best, most = { member }, value
    elseif value == most then
      best[#best + 1] = member
    end
  end
  return best
end

return Values
