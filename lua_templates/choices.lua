-- Choices. A plan stops at the first that lacks an answer, and is worked out again once it has one.
local Choices = {}

---@class Question
---@field step integer The how-manieth choice of the plan it is.
---@field player string
---@field least integer
---@field most integer
---@field keys string[] One for each option.
---@field labels table[] The messages that show them.
---@field copies table<string, integer> How many there are of each key, offered or not.
---@field prompt table?

---@param option any
---@return string
local function keyOf(option)
  if type(option) ~= "table" then
    return type(option) == "number" and Words.plain(option) or Values.text(option)
  elseif option.is == "spot" then
    local owner = option.seat and option.seat.color or option.owner and option.owner.item.key
    return (owner and owner .. "/" or "")
      .. option.name
      .. "/"
      .. Values.text(Values.field(option, "number"))
  end
  return option.color
    or option.rolled and option.item.key .. "@" .. Values.text(option.rolled)
    or option.is == "piece" and (option.item.key or "")
    or Values.refuse(option, { "wanted_pieces" })
end

--- A die is named with what it shows.
---@param option {value: any, spot: table?}
---@return any
local function labelOf(option)
  local value, parts = option.value, { option.value }
  if type(value) == "table" and value.rolled then
    parts[2] = value.item.sideValues and value.item.sideValues[value.rolled] or value.rolled
  end
  parts[#parts + 1] = option.spot
  return Words.value(#parts > 1 and parts or value)
end

--- Pieces that the chooser may not see are offered blind, by number.
---@param option any
---@param seat table
---@return boolean
local function isBlind(option, seat)
  local spot = type(option) == "table" and option.is == "piece" and option.spot
  if not spot or spot.is ~= "spot" then
    return false
  elseif spot.kind == "hand" then
    return spot.seat ~= seat
  end
  local seenBy = Places.seenBy(spot)
  if seenBy then
    return not Values.within(seat.color, seenBy)
  end
  -- Choosing from a face-down pile is searching it, but a lone face-down piece stays unknown.
  local isAlone = spot.kind == "spread"
    or (spot.kind == "stack" and #spot.pieces == 1 and #spot.place > 1)
  return isAlone and Places.isConcealed(option)
end

--- Like pieces on different spots of a board are different options. The first keeps its plain key.
---@param options table[]
local function tellApart(options)
  local firsts, isScattered, placed = {}, {}, {}
  for _, option in ipairs(options) do
    local value, key = option.value, option.key
    local spot = type(value) == "table" and value.is == "piece" and value.spot
    if spot and spot.is == "spot" and #spot.place > 1 and not option.isBlind then
      firsts[key], placed[#placed + 1] = firsts[key] or spot, option
      isScattered[key] = isScattered[key] or firsts[key] ~= spot
    end
  end
  for _, option in ipairs(placed) do
    local spot, key = option.value.spot, option.key
    option.spot = isScattered[key] and spot or nil
    option.key = firsts[key] == spot and key or key .. "@" .. keyOf(spot)
  end
end

--- Returns the item of the piece that an option's key stands for, if it is one.
---@param key string
---@return table?
function Choices.itemOf(key)
  local at = string.find(key, "@", 1, true)
  return Game.itemsByKey[key] or at and Game.itemsByKey[string.sub(key, 1, at - 1)]
end

---@param step table
---@param seat table
---@return {value: any, key: string, isBlind: boolean, spot: table?}[]
local function optionsOf(step, seat)
  local from, options = step.from(seat), {}
  for _, value in ipairs(step.isOfPieces and Places.pieces(from) or Values.list(from)) do
    if not step.where or step.where(value, seat) then
      local isHidden = isBlind(value, seat)
      local key = isHidden and "?" .. Values.text(#options + 1) or keyOf(value)
      options[#options + 1] = { value = value, key = key, isBlind = isHidden }
    end
  end
  tellApart(options)
  return options
end

--- Returns the options that `keys` name, or nil if one of them is not to be had.
---@param options table[]
---@param keys string[]
---@param isClaimed table<table, boolean> Pieces that others have chosen.
---@return any[]?
local function picked(options, keys, isClaimed)
  local picks, isUsed = {}, {}
  for number, key in ipairs(keys) do
    for _, option in ipairs(options) do
      if
        picks[number] == nil
        and option.key == key
        and not isUsed[option]
        and not isClaimed[option.value]
      then
        picks[number], isUsed[option] = option.value, true
      end
    end
    if picks[number] == nil then
      return nil
    end
  end
  return picks
end

---@param plan table
---@param step table
---@param seat table
---@param options table[]
---@param isClaimed table<table, boolean>
---@return Question?
local function questionOf(plan, step, seat, options, isClaimed)
  local most = Values.whole(step.count(seat))
  local least = step.least and Values.whole(step.least(seat)) or most
  local question =
    { step = plan.choices, player = seat.color, least = least, keys = {}, labels = {} }
  local copies = {}
  question.copies = copies
  for index, option in ipairs(options) do
    local isFree = not isClaimed[option.value]
    copies[option.key] = (copies[option.key] or 0) + (isFree and 1 or 0)
    if isFree and copies[option.key] <= most then
      table.insert(question.keys, option.key)
      table.insert(
        question.labels,
        option.isBlind and { "panel_unknown", number = index } or labelOf(option)
      )
    end
  end
  if least < 0 or least > most then
    Values.refuse(least, { "wanted_whole" })
  elseif #question.keys < least then
    Values.stop({ "message_too_few_options", count = least, left = #question.keys })
  end
  question.most = math.min(most, #question.keys)
  question.prompt = step.say
    and { step.say, values = step.values and Values.each(step.values(seat), Words.value) }
  return question.most > 0 and question or nil
end

--- Asks the seats at once. When all have answered, `step.steps` are done for each.
---@param plan table
---@param step table
function Choices.ask(plan, step)
  plan.choices = (plan.choices or 0) + 1
  local seats, options, picks, isClaimed, questions = plan:seatsIn(step.who), {}, {}, {}, {}
  for _, seat in ipairs(seats) do
    options[seat.color] = optionsOf(step, seat)
  end
  for index, answer in ipairs(plan.answers) do
    if answer.step == plan.choices then
      picks[answer.player] = picked(options[answer.player] or {}, answer.keys, isClaimed)
      -- The table has changed, so this is asked again, and so is all that followed from it.
      for later = picks[answer.player] and 0 or #plan.answers, index, -1 do
        plan.answers[later] = nil
      end
      for _, value in ipairs(picks[answer.player] or {}) do
        isClaimed[value] = type(value) == "table" and value.is == "piece"
      end
    end
  end
  for _, seat in ipairs(seats) do
    if not picks[seat.color] then
      questions[#questions + 1] = questionOf(plan, step, seat, options[seat.color], isClaimed)
    end
  end
  if questions[1] then
    plan.questions, questions.isSecret = questions, step.isSecret
    Values.stop({ "panel_choosing", isOwn = true })
  end
  local all = {}
  for _, seat in ipairs(seats) do
    local own = picks[seat.color] or {}
    all = Values.add(all, own)
    if step.steps then
      plan:let(step.name, step.isOne and Values.first(own) or own)
      step.steps(seat)
    end
  end
  if step.isOne and not step.isMany then
    plan:let(step.name, Values.first(all))
  else
    plan:let(step.name, all)
  end
end

--- Returns the keys that an answer stands for, or nil if it does not answer the question.
---@param question Question
---@param given any Keys, or the ids of pieces.
---@return string[]?
function Choices.keysOf(question, given)
  local keys, isUsed = {}, {}
  for number, entry in ipairs(type(given) == "table" and given or { given }) do
    local text = type(entry) == "number" and Words.plain(entry) or tostring(entry)
    for index, key in ipairs(question.keys) do
      local item = Choices.itemOf(key)
      if
        not keys[number]
        and not isUsed[index]
        and (key == text or item and (item.key == text or item.fields.id == text))
      then
        keys[number], isUsed[index] = key, true
      end
    end
    if not keys[number] then
      return nil
    end
  end
  return #keys >= question.least and #keys <= question.most and keys or nil
end

return Choices
