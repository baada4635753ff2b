-- `copy` and `paste`.
local clipboard = ...
local W, check, copying = require("world"), require("check"), require("copying")
local forces, things = require("forces"), require("things")

local PASTE_KEYS = W.set("position snap_to_grid")

---@param objects userdata[]
---@return true
function clipboard.copy(objects)
  W.clipboard = {}
  for index, object in ipairs(check.table(objects, "copy's argument")) do
    W.clipboard[index] = things.dataOf(check.thing(object, "each thing to copy"))
  end
  return true
end

---The first lands at the position, and the others as they lay beside it.
---@param given table?
---@return userdata[]
function clipboard.paste(given)
  given = check.parameters(given or {}, "paste", PASTE_KEYS)
  local x, y, z = check.vector(given.position or { 0, 3, 0 }, "the position")
  local pasted = {}
  for index, data in ipairs(W.clipboard) do
    local t, first = copying.shallow(data.Transform), W.clipboard[1].Transform
    t.posX, t.posY, t.posZ = x + t.posX - first.posX, y + t.posY - first.posY, z + t.posZ - first.posZ
    local thing = things.spawn(data, t)
    if given.snap_to_grid then
      forces.noteSnapping(thing)
    end
    pasted[index] = thing.handle
  end
  return pasted
end
