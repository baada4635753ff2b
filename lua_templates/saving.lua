-- What a save keeps of the game in progress, and how that goes on after a load.
local Saving = {}

local FORMAT = 1
local MARK = '{"tts_builder":'
local KEYS = { "job", "button", "game", "answers", "isReplacing", "request", "moves" }

local state = Session.state

--- The seed is text in a save, as JSON would round a long one.
---@param game table?
---@return table?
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

---@param game table?
---@return table?
local function unpacked(game)
  if game then
    -- An update of the mod may have changed its options since.
    game.seed, game.options = tonumber(game.seed), Wishes.options(game.options) or Wishes.options({})
  end
  return game
end

--- Returns one line of JSON.
---@param choices table The panel's.
---@return string
function Saving.saved(choices)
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
---@param text string
---@return string?, string
function Saving.parted(text)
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
---@param line string?
---@return table?
function Saving.restore(line)
  local saved = line and JSON.decode(line)
  if not saved then
    return nil
  elseif saved.tts_builder > FORMAT then
    broadcastToAll(Words.shown({ "message_newer_save" }), Words.PROBLEM_TINT)
    return nil
  end
  for _, key in ipairs(KEYS) do
    state[key] = saved.state[key]
  end
  unpacked(state.game)
  unpacked(state.request and state.request.game)
  return saved.state.panel
end

--- Finishes what was under way when the game was saved. A seed gives the same setup again.
function Saving.resume()
  local job = state.job
  if state.request and not job then
    Waiting.takeUp(state.request)
  elseif job == "button" and Moves then
    state.request = nil
    Session.watch()
    Moves.resume(state.moves, Session.finisher(nil, {}, false, {}))
  elseif job == "reset" then
    Setup.reset()
  elseif job == "setup" then
    state.game.first_player, state.game.counters = nil, nil
    Setup.start({ game = state.game, answers = state.answers or {} }, true)
  else
    state.job = nil
  end
  if Lookout and state.game then
    Lookout.soon()
  end
end

return Saving
