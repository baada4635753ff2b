-- An object's position, rotation, size, snap points and die faces.
local W, catalogue, check = require("world"), require("catalogue"), require("check")
local copying, faults, handles = require("copying"), require("faults"), require("handles")
local motion, poses, things = require("motion"), require("poses"), require("things")
local userdata, vector = require("userdata"), require("vector")

local methods, get, listOf = handles.methods, handles.get, catalogue.listOf
local SNAP_KEYS = W.set("position rotation rotation_snap tags")

function methods.getPosition(thing)
  return vector.new(thing.x, thing.y, thing.z)
end

function methods.getRotation(thing)
  return vector.new(thing.rx, thing.ry, thing.rz)
end

function methods.getScale(thing)
  return vector.new(thing.sx, thing.sy, thing.sz)
end

function methods.setPosition(thing, position)
  motion.put(thing, check.vector(position, "setPosition's argument"))
  return true
end

function methods.setRotation(thing, rotation)
  motion.turn(thing, check.vector(rotation, "setRotation's argument"))
  return true
end

function methods.setScale(thing, scale)
  thing.sx, thing.sy, thing.sz = check.vector(scale, "setScale's argument")
  motion.update(thing)
  return true
end

function methods.scale(thing, by)
  local x, y, z = check.vector(type(by) == "number" and { by, by, by } or by, "scale's argument")
  return methods.setScale(thing, { thing.sx * x, thing.sy * y, thing.sz * z })
end

for name, key in pairs({ Position = "position", Rotation = "rotation" }) do
  methods["set" .. name .. "Smooth"] = function(thing, goal, collides, isFast)
    check.flag(collides, "collide", false)
    check.flag(isFast, "fast", false)
    return motion.travel(thing, { [key] = { check.vector(goal, "the " .. key) } })
  end
  methods["get" .. name .. "Smooth"] = function(thing)
    local goal = thing.trip and thing.trip[key]
    return goal and vector.new(table.unpack(goal))
  end
end

function methods.translate(thing, offset)
  local x, y, z = check.vector(offset, "translate's argument")
  return motion.travel(thing, { position = { thing.x + x, thing.y + y, thing.z + z } })
end

function methods.rotate(thing, turn)
  local x, y, z = check.vector(turn, "rotate's argument")
  return motion.travel(thing, { rotation = { thing.rx + x, thing.ry + y, thing.rz + z } })
end

function methods.flip(thing)
  return not thing.isLocked and methods.rotate(thing, { 0, 0, 180 })
end

function methods.isSmoothMoving(thing)
  return thing.trip ~= nil
end

get.resting = motion.isResting

function get.is_face_down(thing)
  return thing.pose.isDown
end

function methods.getVelocity(thing)
  return vector.new(0, thing.isFalling and -1 or 0, 0)
end

function methods.getAngularVelocity()
  return vector.new(0, 0, 0)
end

for name, column in pairs({ Right = 1, Up = 2, Forward = 3 }) do
  methods["getTransform" .. name] = function(thing)
    local m = thing.pose.matrix
    return vector.new(m[column], m[column + 3], m[column + 6])
  end
end

function methods.positionToWorld(thing, position)
  local x, y, z = check.vector(position, "positionToWorld's argument")
  x, y, z = poses.turn(thing.pose.matrix, x * thing.sx, y * thing.sy, z * thing.sz)
  return vector.new(thing.x + x, thing.y + y, thing.z + z)
end

function methods.positionToLocal(thing, position)
  local x, y, z = check.vector(position, "positionToLocal's argument")
  x, y, z = poses.turnBack(thing.pose.matrix, x - thing.x, y - thing.y, z - thing.z)
  return vector.new(x / thing.sx, y / thing.sy, z / thing.sz)
end

local function bounds(thing, halfX, halfY, halfZ)
  local pose, size = thing.pose, thing.isLoading and thing.needsAsset and 0 or 2
  return {
    center = vector.new(thing.x + pose.x, thing.y + pose.y, thing.z + pose.z),
    size = vector.new(halfX * size, halfY * size, halfZ * size),
    offset = vector.new(-pose.x, -pose.y, -pose.z),
  }
end

function methods.getBounds(thing)
  return bounds(thing, thing.pose.halfX, (thing.top - thing.bottom) / 2, thing.pose.halfZ)
end

function methods.getBoundsNormalized(thing)
  local half = thing.pose.half
  return bounds(
    thing,
    half[1],
    thing.type == "Deck" and (thing.top - thing.bottom) / 2 or half[2],
    half[3]
  )
end
methods.getVisualBoundsNormalized = methods.getBoundsNormalized

local asVector, asSaved = vector.ofSaved, vector.toSaved

function methods.getSnapPoints(thing)
  local points = {}
  for index, point in ipairs(listOf(thing.data.AttachedSnapPoints)) do
    points[index] = {
      position = asVector(point.Position),
      rotation = asVector(point.Rotation),
      rotation_snap = point.Rotation ~= nil,
      tags = copying.deep(listOf(point.Tags)),
    }
  end
  return points
end

function methods.setSnapPoints(thing, points)
  local saved = {}
  for index, point in ipairs(check.table(points, "setSnapPoints's argument")) do
    check.parameters(point, "a snap point", SNAP_KEYS)
    saved[index] = {
      Position = asSaved(point.position, "a snap point's position"),
      Rotation = point.rotation_snap and asSaved(point.rotation, "a snap point's rotation") or nil,
      Tags = point.tags and copying.deep(check.table(point.tags, "a snap point's tags")),
    }
  end
  return things.change(thing, "AttachedSnapPoints", saved)
end

methods.getRotationValue = things.valueOf

function methods.getRotationValues(thing)
  local values = {}
  for index, entry in ipairs(things.rotationValues(thing.data)) do
    values[index] =
      { value = tonumber(entry.Value) or entry.Value, rotation = asVector(entry.Rotation) }
  end
  return values
end

function methods.setRotationValues(thing, values)
  local saved = {}
  for index, entry in ipairs(check.table(values, "setRotationValues's argument")) do
    local value = check.text(check.table(entry, "a rotation value").value, "a rotation's value")
    saved[index] = { Value = value, Rotation = asSaved(entry.rotation, "a value's rotation") }
  end
  return things.change(thing, "RotationValues", saved)
end

local function showFace(thing, entry)
  local rotation = { asVector(entry.Rotation):get() }
  return motion.travel(thing, { rotation = rotation, position = { thing.x, thing.y + 1, thing.z } })
end

function methods.setRotationValue(thing, value)
  for _, entry in ipairs(things.rotationValues(thing.data)) do
    if tostring(entry.Value) == check.text(value, "setRotationValue's argument") then
      return showFace(thing, entry)
    end
  end
  faults.slip("this " .. thing.name .. " has no rotation value " .. check.described(value))
  return false
end

function methods.roll(thing)
  local values = things.rotationValues(thing.data)
  if #values == 0 and thing.type == "Dice" then
    faults.estimate("rolling a " .. thing.name .. " that has no RotationValues")
  end
  return #values > 0 and not thing.isLocked and showFace(thing, values[W.random(#values)])
end

-- The behaviour that holds an object's value, by its type.
local VALUED = { ["3D Text"] = "TextTool", Clock = "Clock", Counter = "Counter" }

function methods.getValue(thing)
  if VALUED[thing.type] then
    return userdata.read(get[VALUED[thing.type]](thing), "getValue")()
  elseif thing.type == "Tablet" then
    return userdata.read(get.Browser(thing), "url")
  end
  local shown = things.valueOf(thing)
  for index, entry in ipairs(things.rotationValues(thing.data)) do
    if (tonumber(entry.Value) or entry.Value) == shown then
      return index
    end
  end
  return thing.data.FogColor or tonumber(string.match(thing.name, "^Chip_(%d+)"))
    or thing.name == "ChipStack" and thing.data.MeshIndex or nil
end

function methods.setValue(thing, value)
  local entry = things.rotationValues(thing.data)[value or 0]
  if VALUED[thing.type] then
    return userdata.read(get[VALUED[thing.type]](thing), "setValue")(value)
  elseif thing.type == "Tablet" then
    return userdata.write(get.Browser(thing), "url", value)
  elseif thing.type == "Fog" or thing.type == "Hand" then
    return things.change(thing, "FogColor", check.text(value, "the zone's colour"))
  elseif entry then
    return showFace(thing, entry)
  elseif things.rotationValues(thing.data)[1] then
    return methods.setRotationValue(thing, value)
  end
  faults.slip("setValue does nothing to a " .. thing.name)
  return false
end
