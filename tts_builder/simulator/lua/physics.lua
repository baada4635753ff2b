-- `Physics`. A cast meets each thing's box, and the table. A sphere counts as its box.
local physics = ...
local W, check, userdata = require("world"), require("check"), require("userdata")
local faults, poses, things = require("faults"), require("poses"), require("things")
local vector = require("vector")

local CAST_KEYS = W.set("origin direction type size orientation max_distance debug")

local function isNearer(one, other)
  if one.distance ~= other.distance then
    return one.distance < other.distance
  end
  return W.byHandle[one.hit_object].serial < W.byHandle[other.hit_object].serial
end

local function dot(one, other)
  return one[1] * other[1] + one[2] * other[2] + one[3] * other[3]
end

local function axesOf(m)
  return { { m[1], m[4], m[7] }, { m[2], m[5], m[8] }, { m[3], m[6], m[9] } }
end

local function reachAlong(axis, box)
  local axes, half = box.axes, box.half
  return math.abs(dot(axis, axes[1])) * half[1]
    + math.abs(dot(axis, axes[2])) * half[2]
    + math.abs(dot(axis, axes[3])) * half[3]
end

-- Two boxes meet while their shadows overlap on the axes of both.
local function distanceTo(box, probe, direction, furthest)
  local enters, leaves = 0, furthest
  for index = 1, 6 do
    local axis = index <= 3 and box.axes[index] or probe.axes[index - 3]
    local offset, speed = dot(axis, box.centre) - dot(axis, probe.centre), dot(axis, direction)
    local reach = reachAlong(axis, box) + reachAlong(axis, probe)
    if math.abs(speed) > 1e-9 then
      local one, other = (offset - reach) / speed, (offset + reach) / speed
      enters, leaves =
        math.max(enters, math.min(one, other)), math.min(leaves, math.max(one, other))
    elseif math.abs(offset) > reach then
      return nil
    end
  end
  return enters <= leaves and enters or nil
end

local function boxOf(thing)
  local pose = thing.pose
  local isFlat = math.abs(pose.matrix[5]) > 0.99
  pose.axes = pose.axes or axesOf(pose.matrix)
  return {
    centre = { thing.x + pose.x, (thing.top + thing.bottom) / 2, thing.z + pose.z },
    half = { pose.half[1], isFlat and (thing.top - thing.bottom) / 2 or pose.half[2], pose.half[3] },
    axes = pose.axes,
  }
end

local UPRIGHT = { { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 } }

local function cast(given)
  check.parameters(given, "Physics.cast", CAST_KEYS)
  local origin = vector.new(check.vector(given.origin or { 0, 0, 0 }, "the origin"))
  local direction = vector.new(check.vector(given.direction or { 0, 0, 0 }, "the direction"))
  local kind = check.numberEntry(given.type, "the type", 1)
  local x, y, z = check.vector(kind ~= 1 and given.size or { 0, 0, 0 }, "the size")
  local turn = kind == 3 and given.orientation
  local probe = {
    centre = { origin:get() },
    half = kind == 2 and { x / 2, x / 2, x / 2 } or { math.abs(x / 2), math.abs(y / 2), math.abs(z / 2) },
    axes = turn and axesOf(poses.matrix(check.vector(turn, "the orientation"))) or UPRIGHT,
  }
  local furthest = given.max_distance ~= math.huge and given.max_distance or nil
  furthest = check.numberEntry(furthest, "max_distance", math.huge)
  local way, hits = { direction:normalize():get() }, {}
  local function try(box, thing)
    local distance = distanceTo(box, probe, way, furthest)
    if distance then
      local point, object = origin + direction * distance, (thing or things.surface()).handle
      hits[#hits + 1] =
        { point = point, normal = direction * -1, distance = distance, hit_object = object }
    end
  end
  local reachX = reachAlong(UPRIGHT[1], probe) + (way[1] == 0 and 0 or math.abs(way[1]) * furthest)
  local reachZ = reachAlong(UPRIGHT[3], probe) + (way[3] == 0 and 0 or math.abs(way[3]) * furthest)
  for _, thing in ipairs(W.things) do
    local pose = thing.pose
    if
      math.abs(thing.x + pose.x - origin.x) <= pose.halfX + reachX
      and math.abs(thing.z + pose.z - origin.z) <= pose.halfZ + reachZ
      and not (thing.isZone or thing.isDestroyed or thing.isGhost)
      and not (thing.isLoading and thing.needsAsset)
    then
      try(boxOf(thing), thing)
    end
  end
  if (W.room.Table or W.save.Room.Table or "Table_None") ~= "Table_None" then
    try({ centre = { 0, W.TABLE_TOP - 0.5, 0 }, half = { 44, 0.5, 26 }, axes = UPRIGHT })
  end
  table.sort(hits, isNearer)
  return hits
end

physics.Physics = userdata.manager("Physics", {
  members = {
    cast = cast,
    getGravity = function()
      return vector.new(0, W.gravity or -25, 0)
    end,
    setGravity = function(pull)
      local x, y, z = check.vector(pull, "setGravity's argument")
      if x ~= 0 or y >= 0 or z ~= 0 then
        faults.notModelled("gravity that does not pull straight down")
      end
      W.gravity = y
      return true
    end,
  },
  get = {
    play_area = function()
      return W.room.PlayArea or W.save.Room.PlayArea or 0.5
    end,
  },
  set = {
    play_area = function(size)
      W.room.PlayArea = check.number(size, "Physics.play_area")
    end,
  },
})
