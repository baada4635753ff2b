-- Objects that have become part of another. A save keeps them as `ChildObjects`, in local space.
local catalogue, check, copying = require("catalogue"), require("check"), require("copying")
local faults, handles, things = require("faults"), require("handles"), require("things")

local methods, listOf = handles.methods, catalogue.listOf

---@param thing table
---@return table[]
local function childrenOf(thing)
  return copying.shallow(listOf(thing.data.ChildObjects))
end

---@param thing table
---@param index any from 0
---@return table the child's data
local function detach(thing, index)
  local children = childrenOf(thing)
  index = check.number(index, "the attachment's index")
  if not children[index + 1] then
    faults.fail("this object has no attachment " .. index, "indexes start at 0")
  end
  local child = table.remove(children, index + 1)
  things.change(thing, "ChildObjects", children[1] and children)
  return child
end

---Angles are subtracted, which is exact for pieces that lie flat.
---@param thing table
---@param other userdata
---@return boolean
function methods.addAttachment(thing, other)
  local child = check.thing(other, "addAttachment's argument")
  if child == thing or child.isDestroyed then
    return false
  end
  local data, children = things.dataOf(child), childrenOf(thing)
  local t = data.Transform
  t.posX, t.posY, t.posZ = methods.positionToLocal(thing, { child.x, child.y, child.z }):get()
  t.rotX, t.rotY, t.rotZ = child.rx - thing.rx, child.ry - thing.ry, child.rz - thing.rz
  t.scaleX, t.scaleY, t.scaleZ = child.sx / thing.sx, child.sy / thing.sy, child.sz / thing.sz
  children[#children + 1] = data
  things.destroy(child, "it became an attachment")
  return things.change(thing, "ChildObjects", children)
end

---@param thing table
---@return table[]
function methods.getAttachments(thing)
  return handles.recordsOf(childrenOf(thing))
end

---@param thing table
---@param index integer
---@return userdata
function methods.removeAttachment(thing, index)
  local data = catalogue.admit(copying.deep(detach(thing, index)), false)
  local t = things.completed(listOf(data.Transform))
  t.posX, t.posY, t.posZ = methods.positionToWorld(thing, { t.posX, t.posY, t.posZ }):get()
  t.rotX, t.rotY, t.rotZ = t.rotX + thing.rx, t.rotY + thing.ry, t.rotZ + thing.rz
  t.scaleX, t.scaleY, t.scaleZ = t.scaleX * thing.sx, t.scaleY * thing.sy, t.scaleZ * thing.sz
  return things.spawn(data, t).handle
end

---@param thing table
---@return userdata[]
function methods.removeAttachments(thing)
  local freed = {}
  for index = 1, #childrenOf(thing) do
    freed[index] = methods.removeAttachment(thing, 0)
  end
  return freed
end

---@param thing table
---@param index integer
---@return true
function methods.destroyAttachment(thing, index)
  return detach(thing, index) and true
end

---@param thing table
---@return true
function methods.destroyAttachments(thing)
  return things.change(thing, "ChildObjects", nil)
end
