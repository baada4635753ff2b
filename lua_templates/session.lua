-- The game in progress: set up, reset, buttons, and what a save keeps of it.
local Session = { onChange = function() end }

local FORMAT = 1
local MARK = '{"tts_builder":'
local LARGEST_SEED = 999999999999999
local TINT, PROBLEM_TINT = { 1, 1, 1 }, { 1, 0.6, 0.4 }

-- `job` is what is under way: "setup", "reset" or "button". `game` is what lies on the table.
local state = { job = nil, game = nil, button = nil }
local problem = nil

local function describe()
  local game, options = state.game or { options = {} }, {}
  for _, option in ipairs(Game.options) do
    options[option.name] = game.options[option.name]
  end
  local players = Values.copy(game.players or {})
  return {
    players = players,
    options = options,
    seed = game.seed,
    first_player = game.first_player,
  }
end

function Session.status()
  local status = describe()
  status.seed = nil
  local isBusy = state.job or Planning.isUnderWay()
  status.phase = isBusy and "busy" or state.game and "ready" or "empty"
  status.problem = problem and Words.plain(problem)
  return status
end

local function refuse(frame, reason)
  problem = reason
  broadcastToAll(Words.shown({ frame, problem = reason }), PROBLEM_TINT)
  return false
end

local function chosenPlayers(given)
  if type(given) ~= "table" then
    local count = given or Session.fittingCount()
    if not Values.within(count, Game.players) then
      return nil, { "message_player_count", allowed = Game.playersText, count = tostring(count) }
    end
    given = Session.seatsFor(count)
  end
  if not Values.within(#given, Game.players) then
    return nil, { "message_player_count", allowed = Game.playersText, count = #given }
  end
  local players = {}
  for _, seat in ipairs(Game.seats) do
    if Values.within(seat.color, given) then
      players[#players + 1] = seat.color
    end
  end
  local isGiven = {}
  for _, color in ipairs(given) do
    if not Values.within(color, players) or isGiven[color] then
      return nil, { "message_no_seat", seat = tostring(color) }
    end
    isGiven[color] = true
  end
  return players, nil
end

local function chosenOptions(given)
  local options = {}
  for _, option in ipairs(Game.options) do
    local wanted = given[option.name]
    for index, value in ipairs(option.values) do
      local meaning = (option.meanings or option.values)[index]
      if (wanted == nil and index == 1) or wanted == value or wanted == meaning then
        options[option.name] = value
      end
    end
  end
  for name, value in pairs(given) do
    if options[name] == nil then
      return nil, { "message_no_option", option = tostring(name), value = tostring(value) }
    end
  end
  return options, nil
end

local function chosenSeed(given)
  if given == nil or given == "" then
    return math.random(1, 999999999), nil
  end
  local isTyped = type(given) == "string" and string.match(given, "^%-?%d+$")
  local seed = isTyped and tonumber(given) or given
  if type(seed) ~= "number" or seed ~= math.floor(seed) or math.abs(seed) > LARGEST_SEED then
    return nil, { "message_bad_seed" }
  end
  return seed, nil
end

local function seatedColors()
  local seated, colors = getSeatedPlayers(), {}
  for _, seat in ipairs(Game.seats) do
    if Values.within(seat.color, seated) then
      colors[#colors + 1] = seat.color
    end
  end
  return colors
end

--- Returns the least player count that leaves no seated player out.
function Session.fittingCount()
  local seated = #seatedColors()
  for _, count in ipairs(Game.players) do
    if count >= seated then
      return count
    end
  end
  return Game.players[#Game.players]
end

--- Returns `count` seats: those of the seated players, and then the first empty ones.
function Session.seatsFor(count)
  local colors = seatedColors()
  for _, seat in ipairs(Game.seats) do
    if not Values.within(seat.color, colors) then
      colors[#colors + 1] = seat.color
    end
  end
  return { table.unpack(colors, 1, count) }
end

local function announceFirst(game)
  if game.first_player then
    broadcastToAll(Words.shown({ "message_first", seat = Words.seat(game.first_player) }), TINT)
    -- What the game does with a turn for an empty seat is not known.
    if Player[game.first_player].seated then
      Turns.type, Turns.order = 2, Values.copy(game.players)
      Turns.turn_color = game.first_player
      Turns.enable = true
    end
  end
end

local function finisher(said, isFirstNew)
  return function(haveAllLoaded)
    local job, button = state.job, state.button
    state.job, state.button = nil, nil
    if not haveAllLoaded then
      problem = { "message_not_loaded" }
      broadcastToAll(Words.shown(problem), PROBLEM_TINT)
    end
    for _, key in ipairs(said) do
      broadcastToAll(Words.shown({ key }), TINT)
    end
    if isFirstNew then
      announceFirst(state.game)
    end
    Session.onChange()
    Guests.hook(job == "setup" and "after_setup" or "after_button", describe(), button)
  end
end

--- An error in a callback leaves a job with nothing to wait for. The game's own errors pass pcall.
local function watch()
  Wait.condition(function()
    if state.job then
      Executor.cancel()
      state.job, state.button, problem = nil, nil, { "message_interrupted" }
      broadcastToAll(Words.shown(problem), PROBLEM_TINT)
    end
    Session.onChange()
  end, function()
    return not Planning.isUnderWay() and not Executor.isWaiting()
  end)
end

local function planned(plan, steps, done)
  watch()
  local isBegun = Planning.run(plan, steps, done)
  Session.onChange()
  return isBegun
end

local function begin(job)
  Planning.cancel()
  Executor.cancel()
  if job ~= "button" and state.game and state.game.first_player then
    Turns.enable = false
  end
  state.job, problem = job, nil
end

local function start(game, isResumed)
  local plan = Plan.new(game, 0)
  local objects
  return planned(plan, function()
    plan:fillBox()
    Steps.setup(plan)
    objects = Arrangement.of(plan, false)
  end, function(fault)
    fault = fault or ObjectData.attach(objects, false)
    if fault then
      state.job = not isResumed and state.job or nil
      return refuse("message_setup_failed", fault)
    end
    begin("setup")
    game.first_player = plan.firstPlayer ~= "" and plan.firstPlayer.color or nil
    state.game = game
    Session.onChange()
    -- `print` reaches the host alone, and the seed reveals every hidden card.
    print(Words.plain({ "message_seed", seed = string.format("%.0f", game.seed) }))
    Clearing.run(function()
      Executor.build(objects, finisher(plan.said, true))
    end)
    return true
  end)
end

--- Returns whether setup has begun. If not, nothing has moved.
function Session.setup(wishes)
  local players, playersFault = chosenPlayers(wishes.players)
  local wanted = type(wishes.options) == "table" and wishes.options or {}
  local options, optionsFault = chosenOptions(wanted)
  local seed, seedFault = chosenSeed(wishes.seed)
  local fault = playersFault or optionsFault or seedFault
  if not fault then
    local coming = { players = Values.copy(players), options = options, seed = seed }
    fault = Guests.hook("before_setup", coming)
  end
  if fault then
    return refuse("message_setup_failed", fault)
  end
  return start({ players = players, options = options, seed = seed, presses = 0 })
end

function Session.reset()
  watch()
  begin("reset")
  state.game = nil
  Session.onChange()
  Clearing.run(function()
    state.job = nil
    Session.onChange()
    Guests.hook("after_reset")
  end)
end

function Session.press(name)
  local steps, game = Steps.buttons[name], state.game
  if not steps then
    local unknown = { "message_no_entry", holder = "buttons", entry = '"' .. tostring(name) .. '"' }
    return refuse("message_button_failed", unknown)
  elseif state.job or Planning.isUnderWay() then
    return refuse("message_button_failed", { "message_busy" })
  elseif not game then
    return refuse("message_button_failed", { "message_no_game" })
  end
  local plan = Plan.new(game, game.presses + 1)
  local records, objects = Survey.fill(plan), nil
  return planned(plan, function()
    steps(plan)
    objects = Arrangement.of(plan, true)
  end, function(fault, isLate)
    if not fault and isLate and not Survey.isUnchanged(records, game) then
      fault = { "message_busy" }
    end
    fault = fault or ObjectData.attach(objects, true)
    if fault then
      return refuse("message_button_failed", fault)
    end
    begin("button")
    local first = plan.firstPlayer ~= "" and plan.firstPlayer.color or nil
    local isFirstNew = first ~= game.first_player
    state.button, game.presses, game.first_player = name, game.presses + 1, first
    Session.onChange()
    Executor.replace(records, objects, finisher(plan.said, isFirstNew))
    return true
  end)
end

--- Returns one line of JSON. The seed is text in it, as JSON would round a long one.
function Session.saved(choices)
  local game = state.game and describe()
  if game then
    game.seed, game.presses = string.format("%.0f", game.seed), state.game.presses
  end
  local kept = JSON.encode({ job = state.job, button = state.button, game = game, panel = choices })
  return MARK .. string.format("%d", FORMAT) .. ',"state":' .. kept .. "}"
end

--- Parts saved text into our line and what follows it, which belongs to the mod's own script.
function Session.parted(text)
  if string.sub(text, 1, #MARK) ~= MARK then
    return nil, text
  end
  local stop = string.find(text, "\n", 1, true)
  if not stop then
    return text, ""
  end
  return string.sub(text, 1, stop - 1), string.sub(text, stop + 1)
end

--- Takes up the saved game, and returns the panel's choices.
function Session.restore(line)
  local saved = line and JSON.decode(line)
  if not saved then
    return nil
  elseif saved.tts_builder > FORMAT then
    broadcastToAll(Words.shown({ "message_newer_save" }), PROBLEM_TINT)
    return nil
  end
  state = { job = saved.state.job, button = saved.state.button, game = saved.state.game }
  local game = state.game
  if game then
    -- An update of the mod may have changed its options since.
    game.seed, game.options = tonumber(game.seed), chosenOptions(game.options) or chosenOptions({})
  end
  return saved.state.panel
end

--- Finishes what was under way when the game was saved. A seed gives the same setup again.
function Session.resume()
  local job = state.job
  if job == "button" then
    watch()
    Executor.resume(finisher({}, false))
  elseif job == "reset" then
    Session.reset()
  elseif job == "setup" then
    state.game.first_player = nil
    start(state.game, true)
  end
end

return Session
