-- The game in progress: set up, reset, buttons, and what a save keeps of it.
local Session = { onChange = function() end }

local FORMAT = 1
local MARK = '{"tts_builder":'
local LARGEST_SEED = 999999999999999
local TINT, PROBLEM_TINT = Words.TINT, Words.PROBLEM_TINT
local HIGHLIGHT_SECONDS = 6
-- Refusals that come of how the table lies. Any other is a slip in the steps, and may name a secret.
local IS_SHORTAGE = {
  message_too_few = true,
  message_too_few_fit = true,
  message_too_few_spots = true,
  message_too_few_options = true,
  message_out_of_range = true,
  message_no_luck = true,
  message_no_holder = true,
}

-- `job` is what is under way: "setup", "reset" or "button". `game` is what lies on the table.
-- `request` is a setup or a press that has moved nothing yet, with the answers that it has got.
local state = { job = nil, game = nil, button = nil, request = nil }
local problem, refusal, questions, leaks = nil, nil, nil, nil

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

function Session.game()
  return state.game
end

--- Returns a plan of the table as it lies, or nil if no game is set up.
function Session.survey()
  local plan = state.game and Plan.new(state.game, 0)
  if plan then
    Survey.fill(plan)
  end
  return plan
end

function Session.isAtWork()
  return state.job ~= nil
end

function Session.isMoving()
  return state.job ~= nil or Planning.isUnderWay() or Rewind.isWaiting()
end

function Session.isAsking()
  return state.request ~= nil
end

function Session.questions()
  return questions
end

--- Whether whoever sits at a colour takes part. Spectators never do.
function Session.mayPlay(color)
  local isSeat = color ~= "Grey" and Values.within(color, Player.getColors())
  return isSeat and (Values.within(color, state.game.players) or Player[color].admin)
end

local function buttonNamed(name)
  for _, button in ipairs(Game.buttons) do
    if button.name == name then
      return button
    end
  end
  return nil
end

function Session.waitingMessage()
  local button = buttonNamed(state.request.name)
  if button and button.isSecret or questions.isSecret then
    return { "panel_choosing" }
  end
  local seats = Values.each(questions, function(question)
    return Words.seat(question.player)
  end)
  return { "panel_waiting", seats = { list = seats } }
end

function Session.status()
  local status = describe()
  status.seed = nil
  status.phase = (Session.isMoving() or questions) and "busy" or state.game and "ready" or "empty"
  status.problem, status.leaks = problem and Words.plain(problem), leaks and Values.copy(leaks)
  status.refusal = problem and refusal and { kind = refusal.kind, step = refusal.step }
  status.choices = questions
    and Values.each(questions, function(question)
      local labels = Values.each(question.labels, Words.plain)
      local options, prompt =
        Values.copy(question.keys), question.prompt and Words.plain(question.prompt)
      return {
        player = question.player,
        min = question.least,
        max = question.most,
        options = options,
        labels = labels,
        prompt = prompt,
      }
    end)
  return status
end

--- Tells `color`, or else everyone, why nothing moves. Only `status` names the file and the line.
local function refuse(frame, reason, color, plan)
  problem, refusal = reason, nil
  if plan then
    reason = reason[1] == "message_at" and reason.problem or reason
    local isShortage = type(reason) == "table" and IS_SHORTAGE[reason[1]]
    local kind = isShortage and not plan.isHopeless and "shortage" or "fault"
    refusal = { kind = plan.isRefused and "need" or kind, step = plan.at }
    if plan.isPlay and not (plan.isRefused or isShortage) then
      reason = { "message_broken" }
    elseif type(reason) == "string" then
      reason = { "message_interrupted" }
    end
  end
  Words.tell({ frame, problem = reason }, color, PROBLEM_TINT)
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

--- A set may also be given as a list of its members, and an option of the seats as a table by seat.
local function chosenOptions(given)
  local options, sizes = {}, {}
  for _, option in ipairs(Game.options) do
    local wanted, group = given[option.name], option.group and given[option.group]
    if wanted == nil and type(group) == "table" then
      if option.seat then
        wanted = group[option.seat]
      else
        wanted = Values.within(option.member, group)
      end
      sizes[option.group] = (sizes[option.group] or 0)
        + ((option.seat and wanted ~= nil or wanted) and 1 or 0)
    end
    for index, value in ipairs(option.values) do
      local meaning = (option.meanings or option.values)[index]
      if
        (wanted == nil and index == (option.default or 1))
        or wanted == value
        or wanted == meaning
      then
        options[option.name] = value
      end
    end
    if options[option.name] == nil then
      return nil, { "message_no_option", option = option.name, value = tostring(wanted) }
    end
  end
  for name, value in pairs(given) do
    if options[name] == nil and not (sizes[name] and sizes[name] >= #value) then
      value = type(value) == "table" and Words.plain(Words.value(value)) or value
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

--- Tells what a plan has to say.
local function announce(plan)
  for _, said in ipairs(plan.said) do
    for _, seat in ipairs(said.message and (said.to or { {} }) or {}) do
      Words.tell(said.message, seat.color)
    end
  end
end

--- Does what a plan has left for when the pieces lie still.
local function present(plan)
  for _, deed in ipairs(plan.said) do
    for _, piece in ipairs(deed.lit or {}) do
      -- Which of the hidden pieces light up would tell something of them.
      if Executor.exists(piece.thing) and not Places.isConcealed(piece) then
        piece.thing.highlightOn(
          plan.player ~= "" and plan.player.color or "Yellow",
          HIGHLIGHT_SECONDS
        )
      end
    end
    if deed.score then
      Sheet.present(deed.score == "final")
    end
  end
end

--- Tells each piece of a plan which object it has become or gone into, and where that lies.
local function embody(plan, objects)
  for _, object in ipairs(objects) do
    local holder = object.into or object
    local lying = Lookout
      and not holder.seat
      and {
        x = holder.x,
        y = holder.y,
        angle = holder.angle,
        face = holder.face,
        body = holder.body,
        height = holder.base + holder.height / 2,
      }
    if holder.uppermost then
      holder.uppermost.isCovered = true
    end
    for index, piece in ipairs(object.pieces) do
      piece.thing, piece.isCovered = holder.thing, holder.bag ~= nil or index < #object.pieces
      piece.record, piece.isMoved = lying or nil, nil
    end
    holder.uppermost = object.pieces[#object.pieces]
  end
  plan.isPlay, plan.overview = true, nil
end

local function finisher(plan, objects, isFirstNew, press)
  return function(haveAllLoaded)
    local job, button = state.job, state.button
    state.job, state.button, state.answers = nil, nil, nil
    if not haveAllLoaded then
      problem = { "message_not_loaded" }
      broadcastToAll(Words.shown(problem), PROBLEM_TINT)
    end
    if job == "setup" then
      announce(plan)
    end
    if isFirstNew then
      announceFirst(state.game)
    end
    if plan then
      embody(plan, objects)
      present(plan)
    end
    if Lookout then
      -- The table lies as it was planned. If a player has handled something, another look follows.
      Lookout.review(haveAllLoaded and plan or nil)
      if job == "button" and not Moves.haveArrived(objects) then
        Lookout.soon()
      end
    else
      Session.onChange()
    end
    Guests.hook(job == "setup" and "after_setup" or "after_button", describe(), button, press)
  end
end

--- An error in a callback leaves a job with nothing to wait for. The game's own errors pass pcall.
local function watch()
  local function conclude()
    if state.job or (state.request and not questions) then
      Executor.cancel()
      state.job, state.button, state.request, problem = nil, nil, nil, { "message_interrupted" }
      broadcastToAll(Words.shown(problem), PROBLEM_TINT)
    end
    Rewind.allow()
    Session.onChange()
  end
  -- The game may test a condition at once, before the work has begun.
  local hasBegun = false
  Wait.frames(function()
    hasBegun = true
  end, 1)
  Wait.condition(conclude, function()
    return hasBegun and not (Planning.isUnderWay() or Executor.isWaiting() or Rewind.isWaiting())
  end)
end

--- Works a request out. Unless it waits for a choice, `done` gets the fault, if there is one.
local function planned(request, plan, steps, done)
  state.request, questions, plan.answers = request, nil, request.answers
  watch()
  local isBegun = Planning.run(plan, steps, function(fault, isLate)
    if plan.questions then
      questions, problem = plan.questions, nil
      Session.onChange()
      return true
    end
    return done(fault, isLate)
  end)
  Session.onChange()
  return isBegun
end

local function begin(job, plan)
  Planning.cancel()
  Executor.cancel()
  Rewind.cancel()
  if job ~= "button" and state.game and state.game.first_player then
    Turns.enable = false
  end
  state.job, state.request, problem, questions = job, nil, nil, nil
  leaks = plan and plan.reads and Concealment.leaks(plan)
end

--- A checkpoint is made only of a game that lies still.
local function afterCheckpoint(proceed)
  if state.game and not state.job then
    Rewind.before(proceed)
  else
    proceed()
  end
end

local function start(request, isResumed)
  local game = request.game
  local plan = Plan.new(game, 0)
  local objects
  return planned(request, plan, function()
    plan:fillBox()
    Steps.setup(plan)
    objects = Arrangement.of(plan, false)
  end, function(fault)
    local damage = not fault and ObjectData.attach(objects, false)
    if fault or damage then
      state.job, state.request = not isResumed and state.job or nil, nil
      return refuse("message_setup_failed", fault or damage, nil, fault and plan)
    end
    problem = nil
    afterCheckpoint(function()
      state.isReplacing = state.isReplacing or (state.game ~= nil and not isResumed) or nil
      begin("setup", plan)
      game.first_player = plan.firstPlayer ~= "" and plan.firstPlayer.color or nil
      state.game, state.answers = game, request.answers[1] and request.answers
      if Counters then
        Counters.commit(plan, game)
      end
      Session.onChange()
      -- `print` reaches the host alone, and the seed reveals every hidden card.
      print(Words.plain({ "message_seed", seed = string.format("%.0f", game.seed) }))
      Clearing.run(function()
        if state.isReplacing then
          state.isReplacing = nil
          Guests.hook("after_reset")
        end
        Executor.build(objects, finisher(plan, objects, true))
      end)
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
  return start({
    game = { players = players, options = options, seed = seed, presses = 0 },
    answers = {},
  })
end

function Session.reset()
  Planning.cancel()
  state.request, questions = { isReset = true }, nil
  watch()
  afterCheckpoint(function()
    begin("reset")
    state.game, state.isReplacing = nil, nil
    Session.onChange()
    Clearing.run(function()
      state.job = nil
      Session.onChange()
      Guests.hook("after_reset")
    end)
  end)
  Session.onChange()
end

--- Returns the piece that a GUID names: an object, the top of a deck, or a card within one.
local function pieceOf(records, guid)
  local within = nil
  for _, record in ipairs(records) do
    if record.guid == guid and not record.kind then
      return record.pieces[#record.pieces]
    end
    for _, piece in ipairs(record.listed and not record.kind and record.pieces or {}) do
      within = piece.data.GUID == guid and piece or within
    end
  end
  return within
end

--- Says who pressed what. A piece is named only if all could see it, before or after.
local function announcePress(button, request, piece, wasOpen)
  local label = { "button_" .. button.name }
  if piece ~= "" and not button.isSecret and (wasOpen or not Places.isConcealed(piece)) then
    label = { "message_of", what = label, which = Words.value(piece) }
  end
  local seat = not button.isSecret and request.player and Words.seat(request.player)
  Words.tell(seat and { "message_pressed", seat = seat, button = label } or label)
end

local function carryOut(request)
  local button, game = buttonNamed(request.name), state.game
  local plan = Plan.new(game, game.presses + 1)
  local records, objects, tasks = Survey.fill(plan), nil, nil
  plan.player = plan:seatOf(request.player) or ""
  plan.piece = button.hasPiece and pieceOf(records, request.piece) or ""
  local wasOpen = plan.piece ~= "" and not Places.isConcealed(plan.piece)
  local function fail(reason, isPlanned)
    state.request = nil
    return refuse("message_button_failed", reason, request.player, isPlanned and plan)
  end
  return planned(request, plan, function()
    local objection = button.hasPiece and plan.piece == "" and { "message_wrong_piece" }
      or Offers.objection(plan, button)
    plan:need(not objection, objection and objection[1])
    Steps.buttons[button.name](plan)
    objects = Arrangement.of(plan, true)
    tasks = Moves.plan(objects)
  end, function(fault, isLate)
    if fault then
      return fail(fault, true)
    end
    fault = isLate and not Survey.isUnchanged(records, game) and { "message_busy" }
      or ObjectData.attach(tasks, true)
    if fault then
      return fail(fault)
    end
    problem = nil
    afterCheckpoint(function()
      if not Moves.canStart(records) then
        fail({ "message_busy" })
        return
      end
      begin("button", plan)
      local first = plan.firstPlayer ~= "" and plan.firstPlayer.color or nil
      local isFirstNew = first ~= game.first_player
      state.button, game.presses, game.first_player = button.name, game.presses + 1, first
      if Counters then
        Counters.commit(plan, game)
      end
      announcePress(button, request, plan.piece, wasOpen)
      announce(plan)
      Session.onChange()
      local press = { player = request.player, piece = request.piece }
      Moves.start(records, objects, tasks, finisher(plan, tasks, isFirstNew, press))
    end)
    return true
  end)
end

--- `press` has the button's `name`, and may have the `player`'s colour and the `piece`'s GUID.
function Session.press(press)
  local button, game, color = buttonNamed(press.name), state.game, press.player
  local isColor = Values.within(color or "", Player.getColors())
  local reason = nil
  if not button then
    reason = { "message_no_entry", holder = "buttons", entry = '"' .. tostring(press.name) .. '"' }
  elseif questions then
    reason = Session.waitingMessage()
  elseif Session.isMoving() then
    reason = { "message_busy" }
  elseif not game then
    reason = { "message_no_game" }
  elseif
    (color and not Session.mayPlay(color))
    or (button.usesPlayer and not Values.within(color or "", game.players))
  then
    reason = { "message_not_playing" }
  end
  if reason then
    return refuse("message_button_failed", reason, isColor and color or nil)
  end
  return carryOut({ name = press.name, player = color, piece = press.piece, answers = {} })
end

local function takeUp(request)
  if request.isReset then
    Session.reset()
  elseif request.game then
    return start(request)
  elseif state.game and buttonNamed(request.name) then
    return carryOut(request)
  else -- An update of the mod has removed the button.
    state.request = nil
  end
  return false
end

--- Returns whether the answer was taken, and what it leads to is not refused.
function Session.answer(color, given)
  for _, question in ipairs(questions or {}) do
    if question.player == color then
      local keys = Choices.keysOf(question, given)
      if not keys then
        problem, refusal = { "message_bad_answer" }, nil
        Words.tell(problem, color, PROBLEM_TINT)
        return false
      end
      table.insert(state.request.answers, { step = question.step, player = color, keys = keys })
      return takeUp(state.request)
    end
  end
  return false
end

--- A press can be taken back by the one who pressed, while it waits for them.
function Session.mayCancel(color)
  return questions ~= nil and not state.request.game and (state.request.player or color) == color
end

function Session.cancel(color)
  local button = buttonNamed(state.request.name)
  state.request, questions = nil, nil
  if not button.isSecret then
    Words.tell({
      "message_cancelled",
      seat = Words.seat(color),
      button = { "button_" .. button.name },
    })
  end
  Session.onChange()
end

--- The seed is text in a save, as JSON would round a long one.
local function packed(game)
  return game
    and {
      players = game.players,
      options = game.options,
      seed = string.format("%.0f", game.seed),
      first_player = game.first_player,
      presses = game.presses,
      counters = game.counters,
      isCounted = game.isCounted,
    }
end

local function unpacked(game)
  if game then
    -- An update of the mod may have changed its options since.
    game.seed, game.options = tonumber(game.seed), chosenOptions(game.options) or chosenOptions({})
  end
  return game
end

--- Returns one line of JSON.
function Session.saved(choices)
  -- A Rewind to the checkpoint before a press must not press again.
  local request = not Rewind.isCheckpoint() and state.request or nil
  if request and Planning.isUnderWay() and not request.answers[1] then
    request = nil
  end
  local kept = JSON.encode({
    job = state.job,
    button = state.button,
    game = packed(state.game),
    answers = state.answers,
    isReplacing = state.isReplacing,
    request = request and request.game and {
      game = packed(request.game),
      answers = request.answers,
    } or request,
    moves = state.job == "button" and Moves.saved() or nil,
    panel = choices,
  })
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
  state = saved.state
  unpacked(state.game)
  unpacked(state.request and state.request.game)
  return state.panel
end

--- Finishes what was under way when the game was saved. A seed gives the same setup again.
function Session.resume()
  local job = state.job
  if state.request and not job then
    takeUp(state.request)
  elseif job == "button" and Moves then
    state.request = nil
    watch()
    Moves.resume(state.moves, finisher(nil, {}, false, {}))
  elseif job == "reset" then
    Session.reset()
  elseif job == "setup" then
    state.game.first_player, state.game.counters = nil, nil
    start({ game = state.game, answers = state.answers or {} }, true)
  else
    state.job = nil
  end
  if Lookout and state.game then
    Lookout.soon()
  end
end

return Session
