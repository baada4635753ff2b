-- Setting a game up, and clearing it away.
local Setup = {}

local state = Session.state

---@param request table
---@param isResumed boolean? Whether it was under way when the game was saved.
---@return boolean
function Setup.start(request, isResumed)
  local game = request.game
  local plan = Plan.new(game, 0)
  local objects
  return Session.planned(request, plan, function()
    plan:fillBox()
    Steps.setup(plan)
    objects = Arrangement.of(plan, false)
  end, function(fault)
    local damage = not fault and ObjectData.attach(objects, false)
    if fault or damage then
      state.job, state.request = not isResumed and state.job or nil, nil
      return Session.refuse("message_setup_failed", fault or damage, nil, fault and plan)
    end
    Session.afterCheckpoint(function()
      state.isReplacing = state.isReplacing or (state.game ~= nil and not isResumed) or nil
      Session.begin("setup", plan)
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
        Executor.build(objects, Session.finisher(plan, objects, true))
      end)
    end)
    return true
  end)
end

--- Returns whether setup has begun. If not, nothing has moved.
---@param wishes table
---@return boolean
function Setup.run(wishes)
  local players, playersFault = Wishes.players(wishes.players)
  local wanted = type(wishes.options) == "table" and wishes.options or {}
  local options, optionsFault = Wishes.options(wanted)
  local seed, seedFault = Wishes.seed(wishes.seed)
  local fault = playersFault or optionsFault or seedFault
  if not fault then
    local coming = { players = Values.copy(players), options = options, seed = seed }
    fault = Guests.hook("before_setup", coming)
  end
  if fault then
    return Session.refuse("message_setup_failed", fault)
  end
  return Setup.start({
    game = { players = players, options = options, seed = seed, presses = 0 },
    answers = {},
  })
end

function Setup.reset()
  Planning.cancel()
  Session.replaceRequest({ isReset = true })
  Session.watch()
  Session.afterCheckpoint(function()
    Session.begin("reset")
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

return Setup
