-- What lies over what. Things are filed in a grid, so that each meets only those nearby.
local space = ...
local W, poses = require("world"), require("poses")

local abs = math.abs
local CELL, FURTHEST = 4, 80
local GRAZE = 0.02 -- Things that overlap by less only touch.
local LEVEL = 0.002
local NOBODY = {}

local visit = 0

local function within(coordinate)
  return coordinate > -FURTHEST and math.min(coordinate, FURTHEST) or -FURTHEST
end

function space.unfile(thing)
  local cells = thing.cells
  for index = 1, cells and #cells or 0 do
    W.remove(cells[index], thing)
  end
  thing.cells = false
end

function space.file(thing)
  local pose = thing.pose
  local x, z, halfX, halfZ = thing.x + pose.x, thing.z + pose.z, pose.halfX, pose.halfZ
  local left, right, near, far = x - halfX, x + halfX, z - halfZ, z + halfZ
  if not (left > -FURTHEST and right < FURTHEST and near > -FURTHEST and far < FURTHEST) then
    left, right, near, far = within(left), within(right), within(near), within(far)
  end
  local grid, cells, count = W.cells, {}, 0
  for column = left - left % CELL, right, CELL do
    for row = near - near % CELL, far, CELL do
      local cell = grid[column * 1000 + row]
      if cell then
        cell[#cell + 1] = thing
      else
        cell = { thing }
        grid[column * 1000 + row] = cell
      end
      count = count + 1
      cells[count] = cell
    end
  end
  thing.cells = cells
end

local function holds(polygon, x, z)
  local sides = polygon.sides
  for index = 1, #sides, 3 do
    if sides[index] * x + sides[index + 1] * z > sides[index + 2] - GRAZE then
      return false
    end
  end
  return true
end

-- Whether a side of `polygon` has all of `other`, shifted by x and z, beyond it.
local function shutsOut(polygon, other, x, z)
  local sides = polygon.sides
  for index = 1, #sides, 3 do
    local normalX, normalZ = sides[index], sides[index + 1]
    local reach, isBeyond = sides[index + 2] - GRAZE - normalX * x - normalZ * z, true
    for corner = 1, #other, 2 do
      if normalX * other[corner] + normalZ * other[corner + 1] < reach then
        isBeyond = false
        break
      end
    end
    if isBeyond then
      return true
    end
  end
  return false
end

function space.covers(thing, x, z)
  local parts = thing.pose.parts
  for index = 1, #parts do
    if holds(parts[index], x - thing.x, z - thing.z) then
      return true
    end
  end
  return false
end

local function overlap(one, other)
  local first, second = one.pose, other.pose
  local x, z = other.x - one.x, other.z - one.z
  if
    abs(x + second.x - first.x) > first.halfX + second.halfX - GRAZE
    or abs(z + second.z - first.z) > first.halfZ + second.halfZ - GRAZE
  then
    return false
  elseif space.covers(other, one.x + first.x, one.z + first.z) then
    return true
  end
  for _, own in ipairs(first.parts) do
    for _, theirs in ipairs(second.parts) do
      if not (shutsOut(own, theirs, x, z) or shutsOut(theirs, own, -x, -z)) then
        return true
      end
    end
  end
  return false
end

-- `leastBottom` and `leastTop` are where a thing was let go or where it landed, if that is lower:
-- a pile that is let go together keeps its order, even if its gaps were too small.
---@return table[] what `thing` could land on: the highest things beneath, and those still falling
function space.beneath(thing)
  local found, cells = NOBODY, thing.cells or NOBODY
  local lower, reach, covered = thing.bottom - 0.004, thing.bottom + 0.03, -math.huge
  visit = visit + 1
  for index = 1, #cells do
    local cell = cells[index]
    for at = #cell, 1, -1 do
      local other = cell[at]
      if
        other.leastTop <= reach
        and other.top >= covered
        and other.leastBottom < lower
        and other.visit ~= visit
      then
        other.visit = visit
        if
          other ~= thing
          and not (other.isLoading and other.needsAsset or other.isGhost)
          and overlap(thing, other)
        then
          found = found == NOBODY and {} or found
          found[#found + 1] = other
          covered = other.isFalling and covered or other.top - LEVEL
        end
      end
    end
  end
  return found
end

---@return table? the highest of `things`; of equals, the one under the centre of `thing`
function space.highest(things, thing)
  local best
  for index = 1, #things do
    local other = things[index]
    local rise = best and other.top - best.top
    if not other.isDestroyed then
      if not best or rise > LEVEL then
        best = other
      elseif
        rise > -LEVEL and space.covers(other, thing.x + thing.pose.x, thing.z + thing.pose.z)
      then
        best = other
      end
    end
  end
  return best
end

function space.isInside(zone, x, y, z)
  local pose = zone.pose
  x, y, z = x - zone.x, y - zone.y, z - zone.z
  if abs(x) > pose.halfX or abs(z) > pose.halfZ then
    return false
  end
  x, y, z = poses.turnBack(pose.matrix, x, y, z)
  return abs(x) <= pose.half[1] and abs(y) <= pose.half[2] and abs(z) <= pose.half[3]
end

function space.handZoneAt(x, y, z)
  local zones = W.handZones
  for index = 1, #zones do
    local zone = zones[index]
    local reach = zone.pose.halfZ
    if z >= zone.z - reach and z <= zone.z + reach and space.isInside(zone, x, y, z) then
      return zone
    end
  end
end

-- A zone holds all that reaches into it.
function space.isInZone(zone, thing)
  local pose = zone.pose
  if
    thing.isGhost
    or thing.top < zone.y - pose.halfY
    or thing.bottom > zone.y + pose.halfY
    or abs(thing.x + thing.pose.x - zone.x) > pose.halfX + thing.pose.halfX
  then
    return false
  end
  return overlap(thing, zone)
end
