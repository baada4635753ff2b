-- Forces, joints and snapping. There is no physics, so each says that its outcome is a guess.
local forces = ...
local W, catalogue, check = require("world"), require("catalogue"), require("check")
local faults, handles, motion = require("faults"), require("handles"), require("motion")
local poses, things = require("poses"), require("things")

local methods, listOf = handles.methods, catalogue.listOf
local GRAVITY, FRICTION, TICK = 25, 0.6, 1 / 90
local FURTHEST_THROW, FLIP_SPEED, SNAP_REACH = 20, 10, 1
local JOINT_KINDS = { "Fixed", "Hinge", "Spring" }

---Moves a thing as far as it would fly and then slide.
---@param thing table
---@param x number its speed, in units a second
---@param y number
---@param z number
local function throw(thing, x, y, z)
  local speed = math.sqrt(x * x + z * z)
  local seconds = 2 * math.max(y, 0) / GRAVITY + speed / (2 * FRICTION * GRAVITY)
  seconds = math.min(seconds, FURTHEST_THROW / math.max(speed, 1))
  local rise = math.min(math.max(y, 0) ^ 2 / (2 * GRAVITY), 5)
  motion.travel(thing, { position = { thing.x + x * seconds, thing.y + rise, thing.z + z * seconds } })
end

---@param name string
---@param act fun(thing: table, x: number, y: number, z: number)
local function define(name, act)
  methods[name] = function(thing, push, kind)
    local x, y, z = check.vector(push, name .. "'s argument")
    kind = check.number(kind, name .. "'s force type", 3)
    if (x ~= 0 or y ~= 0 or z ~= 0) and not thing.isLocked then
      faults.estimate("Object." .. name)
      local share = kind < 3 and TICK or 1
      act(thing, x * share, y * share, z * share)
    end
    return true
  end
end

define("addForce", throw)
define("setVelocity", throw)
define("addTorque", function(thing)
  methods.roll(thing)
end)
define("setAngularVelocity", function(thing)
  methods.roll(thing)
end)

---Scatters all that is loose away from the middle of the table.
---@return true
function forces.flipTable()
  faults.estimate("flipTable")
  for _, thing in ipairs(W.things) do
    if not (thing.isLocked or thing.isZone or thing.isDestroyed) then
      local angle = math.atan2(thing.z, thing.x)
      throw(thing, math.cos(angle) * FLIP_SPEED, FLIP_SPEED, math.sin(angle) * FLIP_SPEED)
    end
  end
  return true
end

---@param thing table
---@param other userdata? nil removes all joints
---@param given table?
---@return true
function methods.jointTo(thing, other, given)
  if other == nil then
    for _, kind in ipairs(JOINT_KINDS) do
      things.change(thing, "Joint" .. kind, nil)
    end
    thing.isJointed = nil
    return true
  end
  local partner = check.thing(other, "jointTo's object")
  given = check.table(given, "jointTo's parameters")
  local kind = given.type == "Hinge" and "Hinge" or given.type == "Spring" and "Spring" or "Fixed"
  thing.isJointed, partner.isJointed = true, true
  return things.change(thing, "Joint" .. kind, {
    ConnectedBodyGUID = partner.guid,
    EnableCollision = given.collision == true,
    BreakForce = tonumber(given.break_force),
    BreakTorgue = tonumber(given.break_torgue),
  })
end

---@param thing table
---@return table[]
function methods.getJoints(thing)
  local joints = {}
  for _, kind in ipairs(JOINT_KINDS) do
    local saved = thing.data["Joint" .. kind]
    joints[#joints + 1] = type(saved) == "table"
        and {
          type = kind,
          joint_object_guid = saved.ConnectedBodyGUID,
          collision = saved.EnableCollision == true,
          break_force = saved.BreakForce,
          break_torgue = saved.BreakTorgue,
        }
      or nil
  end
  return joints
end

---@param thing table
---@param x number
---@param z number
---@return number[]? the nearest snap point that would pull the thing from there, number its distance
function forces.snapPointNear(thing, x, z)
  local nearest, reach = nil, SNAP_REACH
  for index = 0, thing.data.Snap ~= false and #W.things or -1 do
    local host = W.things[index] or W.global
    for _, point in ipairs(host ~= thing and not host.isDestroyed and listOf(host.data.AttachedSnapPoints) or {}) do
      local at = listOf(point.Position)
      local spot = { tonumber(at.x) or 0, tonumber(at.z) or 0 }
      if not host.isGlobal then
        local turned = { poses.turn(host.pose.matrix, spot[1] * host.sx, 0, spot[2] * host.sz) }
        spot = { host.x + turned[1], host.z + turned[3] }
      end
      local distance = math.sqrt((spot[1] - x) ^ 2 + (spot[2] - z) ^ 2)
      if distance < reach and motion.isAdmittedBy({ data = point }, thing) then
        nearest, reach = spot, distance
      end
    end
  end
  return nearest, reach
end

---Says so if the game would pull a thing that is let go here to the grid or to a point.
---@param thing table
function forces.noteSnapping(thing)
  local grid = listOf(W.room.Grid or W.save.Room.Grid)
  local snaps = thing.data.Grid ~= false and (grid.Snapping or grid.Offset or grid.BothSnapping)
  local point, distance = forces.snapPointNear(thing, thing.x, thing.z)
  if snaps or point and distance > 0.01 then
    faults.warn("estimate", "snapping to a point or to the grid")
  end
end
