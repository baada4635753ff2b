-- What the game, the panel and other scripts call.
local guestState = ""

function Session.onChange()
  Panel.draw()
  if Controls then
    Controls.draw()
  end
end

-- The mod's own script may have a `setup` or `reset` too. Its buttons pass an object or a player.
function setup(wishes, second, third)
  local isOurs = wishes == nil or (type(wishes) == "table" and second == nil)
  if not isOurs and Guests.functions.setup then
    return Guests.functions.setup(wishes, second, third)
  end
  return Setup.run(isOurs and wishes or {})
end

function reset(caller, second, third)
  if caller ~= nil and Guests.functions.reset then
    return Guests.functions.reset(caller, second, third)
  end
  Setup.reset()
  return true
end

function playButton(button)
  local given = type(button) == "table" and button or { name = button }
  local piece = given.piece and (type(given.piece) == "string" and given.piece or given.piece.guid)
  return Presses.press({ name = given.name or "", player = given.player, piece = piece })
end

function gameButtons()
  return Offers and Offers.list() or {}
end

function answerChoice(answer)
  return type(answer) == "table" and Waiting.answer(answer.player, answer.pieces)
end

function gameScores()
  return Scores and Scores.report() or { seats = {}, winners = {} }
end

function gameCounters()
  return Counters and Counters.report() or {}
end

function setupStatus()
  return Session.status()
end

function ttsbClick(player, _, id)
  Panel.click(player, id)
end

function ttsbSeed(player, text)
  Panel.enterSeed(player, text)
end

function onLoad(saved)
  for _, tag in ipairs({ Game.tags.box, Game.tags.preload, Game.tags.stamp }) do
    for _, thing in ipairs(getObjectsWithTag(tag)) do
      thing.interactable = false
    end
  end
  for _, thing in ipairs(Secrets and getObjectsWithTag(Game.tags.secret) or {}) do
    Secrets.hideAsTagged(thing)
  end
  local ours, theirs = Saving.parted(saved or "")
  guestState = theirs
  Panel.restore(Saving.restore(ours))
  if Controls then
    Controls.register()
  end
  Saving.resume()
  Guests.tell("onLoad", theirs)
end

function onSave()
  local theirs = Guests.tell("onSave")
  theirs = type(theirs) == "string" and theirs or guestState
  return Saving.saved(Panel.choices()) .. (theirs ~= "" and "\n" .. theirs or "")
end

function onPlayerConnect(player)
  Panel.redraw()
  Guests.tell("onPlayerConnect", player)
end

function onPlayerChangeColor(color)
  Panel.followSeats()
  Guests.tell("onPlayerChangeColor", color)
end

function tryObjectEnterContainer(container, thing)
  if Executor.mustStayApart(container, thing) then
    return false
  end
  return Guests.tell("tryObjectEnterContainer", container, thing) ~= false
end
