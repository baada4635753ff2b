-- Counters: the only thing that is remembered. One that has never changed is not stored.
local Counters = {}

---@param counter table
---@param color string?
---@return string
local function keyOf(counter, color)
  return counter.isPerSeat and counter.name .. "." .. color or counter.name
end

---@param name string
---@return table?
function Counters.named(name)
  for _, counter in ipairs(Game.counters) do
    if counter.name == name then
      return counter
    end
  end
  return nil
end

---@param game table
---@param counter table
---@param color string?
---@return integer
function Counters.valueOf(game, counter, color)
  return (game.counters or {})[keyOf(counter, color)] or counter.start[#game.players] or 0
end

---@param counter table
---@param value number
---@return integer
local function bounded(counter, value)
  return math.max(counter.min, math.min(counter.max, value))
end

---@param plan table
---@param counter table
---@param seat any
---@return string
local function keyIn(plan, counter, seat)
  return keyOf(counter, counter.isPerSeat and plan:seatsIn({ seat })[1].color or nil)
end

---@param plan table
---@param name string
---@param seat any
---@return integer
function Counters.get(plan, name, seat)
  local counter = Counters.named(name)
  local key = keyIn(plan, counter, seat)
  return plan.counters[key] or plan.kept[key] or counter.start[plan.players]
end

---@param plan table
---@param name string
---@param seat any
---@param value any
---@param mayTell boolean? Whether all see it, so that it could give away what it was worked out from.
function Counters.set(plan, name, seat, value, mayTell)
  local counter = Counters.named(name)
  if Values.whole(value) ~= bounded(counter, value) then
    Values.stop({ "message_out_of_range", counter = { "counter_" .. name }, value = value })
  end
  local key = keyIn(plan, counter, seat)
  plan:set(plan.counters, key, value)
  plan:afterwards({ counter = key, at = plan.at, told = mayTell and Concealment.take(plan) })
end

--- Keeps what a plan has set.
---@param plan table
---@param game table
function Counters.commit(plan, game)
  game.counters = game.counters or {}
  for _, deed in ipairs(plan.said) do
    if deed.counter then
      game.counters[deed.counter] = plan.counters[deed.counter]
    end
  end
end

--- Sets a counter by hand, as far as its bounds allow, and tells everyone who did.
---@param counter table
---@param color string? Whose counter it is.
---@param value number
---@param by string? Who changes it.
---@return boolean
function Counters.change(counter, color, value, by)
  local game = Session.game()
  local before, after = Counters.valueOf(game, counter, color), bounded(counter, math.floor(value))
  if after ~= before then
    game.counters = game.counters or {}
    game.counters[keyOf(counter, color)] = after
    local label = { "counter_" .. counter.name }
    label = color and color ~= by and { "message_of", what = label, which = Words.seat(color) }
      or label
    if by then
      Words.tell({
        "message_counted",
        seat = Words.seat(by),
        counter = label,
        before = before,
        after = after,
      })
    end
    Session.onChange()
    if Lookout then
      Lookout.soon()
    end
  end
  return after ~= before
end

---@return table<string, integer|table<string, integer>>
function Counters.report()
  local game, report = Session.game(), {}
  for _, counter in ipairs(game and Game.counters or {}) do
    report[counter.name] = counter.isPerSeat and {} or Counters.valueOf(game, counter)
    for _, color in ipairs(counter.isPerSeat and game.players or {}) do
      report[counter.name][color] = Counters.valueOf(game, counter, color)
    end
  end
  return report
end

return Counters
