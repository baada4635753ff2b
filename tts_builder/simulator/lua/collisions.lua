-- Telling scripts of collisions. A thing collides with what it lands on, until either moves.
local collisions = ...
local scripts, things = require("scripts"), require("things")

---@param phase "Enter"|"Stay"|"Exit"
---@param thing table
---@param other table
local function tell(phase, thing, other)
  local isRegistered = thing.collisions and (phase ~= "Stay" or thing.collisions.stay)
  if thing.isDestroyed or not (isRegistered or scripts.handler(thing.script, "onCollision" .. phase)) then
    return
  end
  local upper = thing.contact == other and thing or other
  local info = {
    collision_object = other.handle,
    contact_points = { { upper.x, upper.bottom, upper.z } },
    relative_velocity = { 0, phase == "Enter" and (upper == thing and 1 or -1) or 0, 0 },
  }
  scripts.tell(thing.script, "onCollision" .. phase, info)
  if isRegistered then
    scripts.announce("onObjectCollision" .. phase, thing.handle, info)
  end
end

---@param thing table that is taken off what it lay on
function collisions.finish(thing)
  local other = thing.contact
  if other then
    thing.contact = nil
    if not other.isGone then
      tell("Exit", thing, other)
      tell("Exit", other, thing)
    end
  end
end

---Things at rest are asleep, so the stay is told of once.
---@param thing table that has landed
---@param support table? nil for the table
function collisions.begin(thing, support)
  if thing.script or thing.collisions or support and (support.script or support.collisions) then
    local other = support or things.surface()
    if thing.contact ~= other then
      collisions.finish(thing)
      thing.contact = other
      for _, phase in ipairs({ "Enter", "Stay" }) do
        tell(phase, thing, other)
        tell(phase, other, thing)
      end
    end
  end
end
