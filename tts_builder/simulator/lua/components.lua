-- Unity's components. What an object really has is in its assets, so it has whatever is asked for.
-- Settings are kept and read back. Only those of colliders and bodies act on the table.
local check, effects, handles = require("check"), require("effects"), require("handles")
local motion, userdata = require("motion"), require("userdata")

local USUAL = { "Transform", "MeshRenderer", "BoxCollider" }
local DEEPEST_LISTED = 2

---@param thing table
---@param name string
---@param key string
---@param value any
local function apply(thing, name, key, value)
  if string.find(name, "Collider$") and key == "enabled" then
    thing.isGhost = value == false
    motion.update(thing)
  elseif name == "Rigidbody" and key == "useGravity" then
    handles.set.use_gravity(thing, value == true)
  elseif name == "Rigidbody" and key == "isKinematic" then
    motion.setLock(thing, value == true)
  else
    effects.record(name .. ".set", thing)
  end
end

---@param thing table
---@param name string
---@param holder fun(): userdata gives its game object
---@param isRoot boolean
---@return userdata
local function newComponent(thing, name, holder, isRoot)
  local values = { enabled = true }
  local members = { name = name, shader = "Standard" }
  function members.get(key)
    return values[check.text(key, "the variable's name")]
  end
  function members.set(key, value)
    key = check.text(key, "the variable's name")
    values[key] = value
    apply(thing, isRoot and name or "Component", key, value)
    return true
  end
  function members.getVars()
    return { enabled = "Boolean" }
  end
  return userdata.manager("a component", { members = members, get = { game_object = holder } }, true)
end

---@param thing table
---@param name string
---@param depth integer
---@return table members, userdata handle
local function gameObject(thing, name, depth)
  local members, components, children = { name = name }, {}, {}
  local handle = userdata.manager("a game object", { members = members }, true)
  local function holder()
    return handle
  end
  function members.getComponent(wanted)
    wanted = check.text(wanted, "the component's name")
    components[wanted] = components[wanted] or newComponent(thing, wanted, holder, depth == 0)
    return components[wanted]
  end
  function members.getComponents(wanted)
    local list = {}
    for index, one in ipairs(wanted and { wanted } or USUAL) do
      list[index] = members.getComponent(one)
    end
    return list
  end
  function members.getMaterials()
    return { members.getComponent("Material") }
  end
  function members.getChild(wanted)
    wanted = check.text(wanted, "the child's name")
    children[wanted] = children[wanted] or select(2, gameObject(thing, wanted, depth + 1))
    return children[wanted]
  end
  -- A walk through all the children must end, but any child can be asked for by its number.
  function members.getChildren()
    return setmetatable({ depth < DEEPEST_LISTED and members.getChild("1") or nil }, {
      __index = function(_, index)
        return type(index) == "number" and members.getChild(index) or nil
      end,
    })
  end
  members.getComponentInChildren, members.getComponentsInChildren = members.getComponent, members.getComponents
  members.getMaterialsInChildren = members.getMaterials
  return members, handle
end

for name in
  string.gmatch(
    [[getChild getChildren getComponent getComponentInChildren getComponents getComponentsInChildren
    getMaterials getMaterialsInChildren]],
    "%S+"
  )
do
  handles.methods[name] = function(thing, wanted)
    thing.gameObject = thing.gameObject or gameObject(thing, thing.name, 0)
    return thing.gameObject[name](wanted)
  end
end
