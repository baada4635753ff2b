-- Moving, falling and landing. There is no physics: a loose thing drops straight down onto the
-- highest thing beneath it.
local motion = ...
local W, catalogue, clock = require("world"), require("catalogue"), require("clock")
local containers, hands, scripts = require("containers"), require("hands"), require("scripts")
local collisions, space, things = require("collisions"), require("space"), require("things")

local faults = require("faults")

local SHORTEST_TRIP, LONGEST_TRIP = 0.2, 0.7 -- Seconds.

local function isLoose(thing)
  if thing.isLocked or thing.isSpawning or thing.isLoading and thing.needsAsset then
    return false
  end
  local body = thing.data.Rigidbody
  local isHeldUp = thing.trip or thing.holder or body and catalogue.listOf(body).UseGravity == false
  return not (isHeldUp or thing.isZone or thing.isDestroyed or thing.hand)
end

function motion.isAdmittedBy(zone, thing)
  local tags = catalogue.listOf(zone.data.Tags)
  for _, tag in ipairs(tags) do
    if catalogue.hasTag(thing.data, tag) then
      return true
    end
  end
  return #tags == 0
end

local function notice(zone, thing)
  local isInside = not (thing.isZone or thing.isDestroyed or thing.isSpawning or zone.isDestroyed)
    and space.isInZone(zone, thing)
    and motion.isAdmittedBy(zone, thing)
  if isInside ~= (zone.held[thing] or false) then
    zone.held[thing] = isInside
    local event = isInside and "onObjectEnter" or "onObjectLeave"
    scripts.announce(event .. "Zone", zone.handle, thing.handle)
    if zone.type == "Scripting" then
      scripts.announce(event .. "ScriptingZone", zone.handle, thing.handle)
    elseif zone.type == "Layout" and isInside and W.frame > 0 then
      faults.estimate("the way in which a layout zone arranges what enters it")
    end
  end
end

function motion.noticeZones(thing)
  for index = 1, #W.zones do
    notice(W.zones[index], thing)
  end
  for index = 1, thing.isZone and thing.type ~= "Hand" and not thing.isSpawning and #W.things or 0 do
    notice(thing, W.things[index])
  end
end

local function wakeLoad(thing)
  local load = thing.load
  if load then
    thing.load = nil
    for _, upper in ipairs(load) do
      if upper.support == thing then
        upper.support = nil
        motion.wake(upper)
      end
    end
  end
end

function motion.restOn(thing, support)
  thing.support = support
  if support then
    support.load = support.load or {}
    support.load[#support.load + 1] = thing
  end
end

local function land(thing)
  if not thing.isFalling then
    return
  end
  thing.isFalling = false
  if not isLoose(thing) or hands.catch(thing) then
    return
  end
  local beneath = space.beneath(thing)
  for index = 1, #beneath do
    if beneath[index].isFalling then
      land(beneath[index])
      if beneath[index].isDestroyed then -- It has merged into something new.
        return motion.wake(thing)
      end
    end
  end
  local support = space.highest(beneath, thing)
  local bottom, top = thing.bottom, thing.top
  local drop = bottom - (support and support.top or W.TABLE_TOP)
  things.setHeight(thing, thing.y - drop)
  if drop < 0 then
    thing.leastBottom, thing.leastTop = bottom, top
  end
  if not thing.cells then
    space.file(thing)
  end
  if drop > 1e-6 then
    wakeLoad(thing)
  end
  motion.restOn(thing, support)
  motion.noticeZones(thing)
  collisions.begin(thing, support)
  if support and thing.support == support then
    containers.meet(thing, support)
  end
end

function motion.wake(thing)
  if not thing.isFalling and isLoose(thing) then
    thing.isFalling = true
    clock.after(W.fallFrames + W.random(2) - 1, land, thing)
  end
end

-- Takes a thing off what it lies on, and lets what lay on it fall.
function motion.lift(thing)
  thing.support = nil
  collisions.finish(thing)
  hands.release(thing)
  wakeLoad(thing)
  if thing.isDestroyed then
    motion.noticeZones(thing)
  end
end

function motion.update(thing)
  things.locate(thing)
  wakeLoad(thing)
  thing.support = nil
  motion.noticeZones(thing)
  motion.wake(thing)
end

function motion.put(thing, x, y, z)
  hands.release(thing)
  collisions.finish(thing)
  if thing.isJointed then
    faults.estimate("how a joint drags one piece after another")
  end
  thing.x, thing.y, thing.z, thing.trip = x, y, z, nil
  motion.update(thing)
end

function motion.turn(thing, rx, ry, rz)
  thing.rx, thing.ry, thing.rz = rx % 360, ry % 360, rz % 360
  local bottom = thing.bottom
  things.locate(thing)
  if not thing.isLocked and thing.bottom < bottom then -- What it lies on pushes it back up.
    thing.y = thing.y + bottom - thing.bottom
  end
  motion.update(thing)
end

local function arrive(trip)
  local thing = trip.thing
  if thing.trip ~= trip or thing.isDestroyed then
    return
  end
  thing.trip = nil
  if trip.rotation then
    motion.turn(thing, table.unpack(trip.rotation))
  end
  if trip.position then
    local x, y, z = table.unpack(trip.position)
    local zone = not trip.isDeal and hands.crossed(thing, x, y, z)
    if zone then
      return hands.hold(zone, thing, true)
    end
    motion.put(thing, x, y, z)
  end
  motion.wake(thing)
end

-- A smooth move. The thing stays where it was until it arrives.
---@param goal {position: number[]?, rotation: number[]?, isDeal: boolean?}
function motion.travel(thing, goal)
  local earlier = thing.trip or {}
  goal.thing = thing
  goal.position, goal.rotation =
    goal.position or earlier.position, goal.rotation or earlier.rotation
  goal.isDeal = goal.isDeal or goal.position == earlier.position and earlier.isDeal
  thing.trip = goal
  local seconds = SHORTEST_TRIP + (LONGEST_TRIP - SHORTEST_TRIP) * W.random(10) / 10
  clock.after(clock.framesIn(seconds), arrive, goal)
  return true
end

function motion.setLock(thing, isLocked)
  thing.isLocked = isLocked
  motion.wake(thing)
  return true
end

function motion.isResting(thing)
  return not (thing.isFalling or thing.trip or thing.isSpawning)
end
