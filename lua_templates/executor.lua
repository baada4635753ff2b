-- Makes an arrangement real: spawns it locked, waits until all has loaded, then lets go.
local Executor = {}

local Tags = Game.tags
local SPAWNS_A_FRAME, RELEASES_A_FRAME = 50, 100
local LOADING_SECONDS, DEALING_SECONDS, GLIDING_SECONDS = 90, 10, 10
local HAND_ROWS = 12

local waiting = nil -- One job runs at a time, and waits for one thing at a time.
local isAsking = false -- It stays true if the question fails with an error.

function Executor.isWaiting()
  return waiting ~= nil and not isAsking
end

function Executor.cancel()
  isAsking = false
  if waiting then
    Wait.stop(waiting)
    waiting = nil
  end
end

function Executor.nextFrame(proceed)
  waiting = Wait.frames(function()
    waiting = nil
    proceed()
  end, 1)
end

--- Calls `proceed(isInTime)` once `isReady` holds for each of `objects`.
local function awaitAll(objects, isReady, seconds, proceed)
  local index = 1
  local function areReady()
    isAsking = true
    while objects[index] and isReady(objects[index]) do
      index = index + 1
    end
    isAsking = false
    return objects[index] == nil
  end
  local function finishing(isInTime)
    return function()
      -- The game keeps what has just spawned frozen for one frame more.
      Executor.nextFrame(function()
        proceed(isInTime)
      end)
    end
  end
  if #objects == 0 then
    proceed(true)
  else
    waiting = Wait.condition(finishing(true), areReady, seconds, finishing(false))
  end
end

local function inBatches(objects, size, act, proceed)
  local index = 1
  local function batch()
    local load = 0
    while objects[index] and load < size do
      load = load + act(objects[index])
      index = index + 1
    end
    if objects[index] then
      Executor.nextFrame(batch)
    else
      proceed()
    end
  end
  batch()
end

function Executor.exists(thing)
  return thing ~= nil and not thing.isDestroyed()
end

--- Returns the number of a seat's hand zone at `zone`, or of its first hand.
function Executor.handNumber(color, zone)
  local player, best, least = Player[color], 1, math.huge
  for _, seat in ipairs(Game.seats) do
    zone = zone or seat.color == color and seat.zone
  end
  for number = 1, zone and player.getHandCount() or 0 do
    local position = player.getHandTransform(number).position
    local distance = math.abs(position.x - zone.x) + math.abs(position.z - zone.z)
    if distance < least then
      best, least = number, distance
    end
  end
  return best
end

function Executor.spawn(object)
  object.thing = spawnObjectData({ data = object.data })
  if object.seenBy then
    Secrets.hide(object.thing, object.seenBy)
  end
  return 1 + #object.pieces / 10
end

local function hasLoaded(object)
  local thing = object.thing
  return not Executor.exists(thing) or not (thing.spawning or thing.loading_custom)
end

local function hasArrived(object)
  return not Executor.exists(object.thing) or not object.thing.isSmoothMoving()
end

local function turnUp(object, upright)
  object.thing.setRotation({ 0, upright or object.thing.getRotation().y, 0 })
end

local function deal(object)
  local player = Player[object.seat.color]
  object.handNumber = Executor.handNumber(object.seat.color, object.hand)
  if player.seated then
    object.thing.deal(1, object.seat.color, object.handNumber)
  else
    -- Whether the game deals to an empty seat is not known.
    local hand = player.getHandTransform(object.handNumber)
    local seat, offset = object.seat, object.seat.dealt or 0
    seat.dealt = offset + 1
    -- A card's width apart, or they could merge before the zone takes them.
    local pitch = 1.1 * object.thing.getBoundsNormalized().size.x
    local columns = math.max(math.floor(hand.scale.x / pitch), 1)
    local along = (offset % columns - (columns - 1) / 2) * pitch
    local row = math.floor(offset / columns) % HAND_ROWS
    object.thing.setPosition({
      hand.position.x + hand.right.x * along,
      hand.position.y + row / HAND_ROWS * hand.scale.y / 2,
      hand.position.z + hand.right.z * along,
    })
  end
end

local function release(object, isInTime)
  local thing = object.thing
  if not Executor.exists(thing) then
    return 1
  end
  if object.seenBy or object.wasSecret then
    Secrets.hide(thing, object.seenBy)
  end
  if object.isTurnedLater then
    turnUp(object)
  end
  -- What has not loaded has no collider: it stays locked, and so does all that lies on it.
  if not isInTime and not object.seat then
    object.isStuck = not hasLoaded(object) or (object.support and object.support.isStuck)
  end
  if not object.isLocked and not object.isStuck then
    thing.setLock(false)
  end
  if object.sideToSet then
    thing.setRotationValue(thing.getRotationValues()[object.sideToSet].value)
  end
  if object.seat then
    deal(object)
  elseif object.into then
    Moves.join(object)
  end
  return 1
end

local function isInHand(object)
  if not Executor.exists(object.thing) then
    return true
  end
  for _, held in ipairs(Player[object.seat.color].getHandObjects(object.handNumber)) do
    if held.guid == object.thing.guid then
      return not held.isSmoothMoving()
    end
  end
  return false
end

local function untag(objects)
  for _, object in ipairs(objects) do
    if Executor.exists(object.thing) then
      object.thing.removeTag(Tags.loose)
      object.thing.removeTag(Tags.turn)
      if object.seat then
        object.thing.removeTag(Tags.deal .. object.seat.color)
      end
    end
  end
end

--- Finishes objects that have been spawned, and calls `done(haveAllLoaded)`.
function Executor.finish(objects, isPlay, done)
  local dealt = {}
  for _, object in ipairs(objects) do
    if object.seat then
      dealt[#dealt + 1] = object
    end
  end
  local function letGo(isInTime)
    local function releaseOne(object)
      return release(object, isInTime)
    end
    inBatches(objects, RELEASES_A_FRAME, releaseOne, function()
      awaitAll(dealt, isInHand, DEALING_SECONDS, function()
        for _, object in ipairs(dealt) do
          -- A card that never arrived stays face down, or all would see it.
          if Executor.exists(object.thing) and isInHand(object) then
            turnUp(object, (object.seat.position.angle + 180) % 360)
          end
        end
        if isPlay then
          untag(objects)
        end
        done(isInTime)
      end)
    end)
  end
  awaitAll(objects, hasLoaded, LOADING_SECONDS, function(isInTime)
    awaitAll(isPlay and Moves.glide(objects) or {}, hasArrived, GLIDING_SECONDS, function()
      letGo(isInTime)
    end)
  end)
end

function Executor.build(objects, done)
  inBatches(objects, SPAWNS_A_FRAME, Executor.spawn, function()
    Executor.finish(objects, false, done)
  end)
end

--- Whether two cards that setup laid on one another, unlike, are about to become one deck.
function Executor.mustStayApart(container, thing)
  if not (container.hasTag(Tags.apart) and thing.hasTag(Tags.apart)) then
    return false
  end
  local a, b = container.getPosition(), thing.getPosition()
  local isAlike = container.is_face_down == thing.is_face_down
    and math.abs(container.getScale().x - thing.getScale().x) < 0.01
  return not isAlike and math.abs(a.x - b.x) + math.abs(a.z - b.z) < 2
end

return Executor
