-- Looks at the table again when players have changed it, for all that depends on where pieces lie.
local Lookout = {}

local CALM_SECONDS, LONGEST_WAIT = 0.25, 3

local isWaiting = false
---@type userdata[] What has been handled, and may not have come to rest yet.
local handled = {}

---@param plan table? The table as it is, if that is known already.
function Lookout.review(plan)
  plan = plan or Session.survey()
  if plan then
    if Secrets then
      Secrets.review(plan)
    end
    if Sheet then
      Sheet.review(plan)
    end
  end
  if Offers then
    Offers.review(plan)
  end
  Session.onChange()
end

---@return boolean
local function isAtRest()
  while handled[1] do
    local thing = handled[#handled]
    if
      Executor.exists(thing)
      and not thing.held_by_color
      and (thing.isSmoothMoving() or not thing.resting)
    then
      return false
    end
    handled[#handled] = nil
  end
  return true
end

--- Many events come at once, so one look serves all of them.
---@param thing userdata?
function Lookout.soon(thing)
  handled[#handled + 1] = thing
  local function look()
    isWaiting, handled = false, {}
    if Session.isMoving() then
      Lookout.soon()
    else
      Lookout.review()
    end
  end
  if not isWaiting then
    isWaiting = true
    Wait.time(function()
      Wait.condition(look, isAtRest, LONGEST_WAIT, look)
    end, CALM_SECONDS)
  end
end

--- Whether an event during a press is about an object that the press does not move.
---@param first userdata
---@param second any
---@return boolean
local function isForeign(first, second)
  return Moves ~= nil and Moves.isUnderWay() and not (Moves.has(first) or Moves.has(second))
end

--- Adds a handler to an event, before any that the mod's own Lua has defined.
---@param event string
---@param handler function
local function listen(event, handler)
  local own = _G[event]
  _G[event] = function(...)
    local isByHand = event == "onObjectDrop" or event == "onObjectRotate"
    -- What the script's own moves set off tells nothing new.
    if Session.game() and (isByHand or not Session.isAtWork() or isForeign(...)) then
      handler(...)
    end
    if own then
      return own(...)
    end
  end
end

---@param thing userdata
---@return boolean
local function mayBeOurs(thing)
  return thing.type == "Deck" or thing.type == "Chip" or thing.hasTag(Game.tags.piece)
end

---@param thing userdata
local function notice(thing)
  if mayBeOurs(thing) then
    Lookout.soon(thing)
  end
end

for _, event in ipairs({ "onObjectRotate", "onObjectRandomize", "onObjectDestroy" }) do
  listen(event, notice)
end
for _, event in ipairs({ "onObjectEnterZone", "onObjectLeaveZone" }) do
  listen(event, function(zone, thing)
    if zone.type == "Hand" then
      notice(thing)
    end
  end)
end
listen("onObjectSpawn", function(thing)
  if Secrets then
    Secrets.hideAsTagged(thing)
  end
  notice(thing)
end)

--- For what cannot wait: another state has tags of its own, and a dropped piece may be turned up at once.
---@param thing userdata
local function noticeNow(thing)
  if Secrets and mayBeOurs(thing) then
    Secrets.review(Session.survey(), thing)
  end
  notice(thing)
end

listen("onObjectStateChange", noticeNow)
listen("onObjectDrop", function(_, thing)
  noticeNow(thing)
end)
listen("onObjectLeaveContainer", function(container, thing)
  if Secrets then
    Secrets.hideAsTagged(thing, container)
  end
  notice(thing)
end)
listen("onObjectEnterContainer", function(container, thing)
  if Secrets and container.type == "Deck" then
    Secrets.hideAsTagged(container, thing)
  end
  Lookout.soon(container)
end)

return Lookout
