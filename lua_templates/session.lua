-- The game in progress, and the course that each job takes: planned, begun, watched and finished.
local Session = { onChange = function() end }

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
Session.state = state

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

function Session.buttonNamed(name)
  for _, button in ipairs(Game.buttons) do
    if button.name == name then
      return button
    end
  end
  return nil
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
function Session.refuse(frame, reason, color, plan)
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
  Words.tell(frame and { frame, problem = reason } or reason, color, PROBLEM_TINT)
  return false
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
Session.announce = announce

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

function Session.finisher(plan, objects, isFirstNew, press)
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
Session.watch = watch

function Session.replaceRequest(request)
  state.request, questions = request, nil
end

--- Works a request out. Unless it waits for a choice, `done` gets the fault, if there is one.
function Session.planned(request, plan, steps, done)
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

function Session.begin(job, plan)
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
function Session.afterCheckpoint(proceed)
  problem = nil
  if state.game and not state.job then
    Rewind.before(proceed)
  else
    proceed()
  end
end

return Session
