-- An object's names, tags, switches, states and script.
local W, catalogue, check = require("world"), require("catalogue"), require("check")
local color, copying, faults = require("color"), require("copying"), require("faults")
local handles, json, motion = require("handles"), require("json"), require("motion")
local scripts, things, ui = require("scripts"), require("things"), require("ui")
local clock, dialect, vector = require("clock"), require("dialect"), require("vector")

local methods, get, set = handles.methods, handles.get, handles.set
local listOf = catalogue.listOf

for name, key in pairs({
  Name = "Nickname",
  Description = "Description",
  GMNotes = "GMNotes",
  LuaScript = "LuaScript",
}) do
  methods["get" .. name] = function(thing)
    return thing.data[key] or ""
  end
  methods["set" .. name] = function(thing, text)
    return things.change(thing, key, check.text(text, "set" .. name .. "'s argument"))
  end
end
-- An object that had no script starts the one that it is given.
function methods.setLuaScript(thing, source)
  things.change(thing, "LuaScript", check.text(source, "setLuaScript's argument"))
  if not (thing.script or thing.isSpawning or thing.isGlobal) then
    clock.after(1, things.startScript, thing)
  end
  return true
end
get.script_code, set.script_code = methods.getLuaScript, methods.setLuaScript

local SAVED = {
  auto_raise = { "Autoraise", true },
  drag_selectable = { "DragSelectable", true },
  grid_projection = { "GridProjection", false },
  hide_when_face_down = { "HideWhenFaceDown", false },
  ignore_fog_of_war = { "IgnoreFoW", false },
  measure_movement = { "MeasureMovement", false },
  sticky = { "Sticky", true },
  tooltip = { "Tooltip", true },
  use_grid = { "Grid", true },
  use_hands = { "Hands", false },
  use_snap_points = { "Snap", true },
  value = { "Value", 0 },
}
local IN_BLOCKS = {
  angular_drag = { "Rigidbody", "AngularDrag", 0.1 },
  bounciness = { "PhysicsMaterial", "Bounciness", 0 },
  drag = { "Rigidbody", "Drag", 0.1 },
  dynamic_friction = { "PhysicsMaterial", "DynamicFriction", 0.4 },
  mass = { "Rigidbody", "Mass", 1 },
  static_friction = { "PhysicsMaterial", "StaticFriction", 0.4 },
  use_gravity = { "Rigidbody", "UseGravity", true },
}
-- These have no key in a save, so a script must set them again after each load.
local UNSAVED = {
  gizmo_selectable = true,
  held_flip_index = 0,
  held_reduce_force = false,
  held_spin_index = 0,
  interactable = true,
  max_typed_number = -1,
  use_rotation_value_flip = false,
  value_flags = 0,
}

local function checked(name, value, default)
  return (type(default) == "boolean" and check.flag or check.number)(value, name)
end

for name, saved in pairs(SAVED) do
  local key, default = saved[1], saved[2]
  get[name] = function(thing)
    return thing.data[key] == nil and default or thing.data[key] or false
  end
  set[name] = function(thing, value)
    things.change(thing, key, checked(name, value, default))
  end
end

function get.use_hands(thing)
  return catalogue.usesHands(thing.data)
end

function get.hide_when_face_down(thing)
  return catalogue.hidesFaceDown(thing.data, thing.type)
end

for name, saved in pairs(IN_BLOCKS) do
  local block, key, default = table.unpack(saved)
  get[name] = function(thing)
    local value = listOf(thing.data[block])[key]
    return value == nil and default or value or false
  end
  set[name] = function(thing, value)
    local changed = copying.shallow(listOf(thing.data[block]))
    changed[key] = checked(name, value, default)
    things.change(thing, block, changed)
    motion.wake(thing)
  end
end

for name in next, W.set("held_position_offset held_rotation_offset pick_up_position pick_up_rotation") do
  get[name] = function(thing)
    return vector.ofSaved(thing[name])
  end
  set[name] = string.find(name, "^held") and function(thing, value)
    thing[name] = vector.toSaved(value, name)
  end
end

for name, default in pairs(UNSAVED) do
  get[name] = function(thing)
    return thing[name] == nil and default or thing[name] or false
  end
  set[name] = function(thing, value)
    thing[name] = checked(name, value, default)
  end
end

local READ_ONLY = {
  guid = "guid",
  loading_custom = "isLoading",
  locked = "isLocked",
  name = "name",
  script_state = "state",
  spawning = "isSpawning",
  tag = "type",
  type = "type",
  held_by_color = "holder",
}
for name, key in pairs(READ_ONLY) do
  get[name] = function(thing)
    return thing[key]
  end
end
methods.getGUID, methods.getLock = get.guid, get.locked

function methods.setLock(thing, isLocked)
  return motion.setLock(thing, check.flag(isLocked, "setLock's argument"))
end
set.locked = methods.setLock

function set.script_state(thing, state)
  thing.state = check.text(state, "script_state")
  things.change(thing, "LuaScriptState", thing.state)
end

function get.memo(thing)
  return thing.data.Memo
end

function set.memo(thing, memo)
  things.change(thing, "Memo", memo ~= nil and check.text(memo, "memo") or nil)
end

function get.alt_view_angle(thing)
  local angle = listOf(thing.data.AltLookAngle)
  return vector.new(angle.x or 0, angle.y or 0, angle.z or 0)
end

function set.alt_view_angle(thing, angle)
  local x, y, z = check.vector(angle, "alt_view_angle")
  things.change(thing, "AltLookAngle", { x = x, y = y, z = z })
end

function methods.getColorTint(thing)
  return color.new(thing.data.ColorDiffuse or "White")
end

function methods.setColorTint(thing, tint)
  return things.change(thing, "ColorDiffuse", color.tint(tint, "setColorTint's argument"))
end

function methods.getTags(thing)
  return copying.shallow(listOf(thing.data.Tags))
end

function methods.setTags(thing, tags)
  local own = {}
  for index, tag in ipairs(check.table(tags, "setTags's argument")) do
    own[index] = check.text(tag, "a tag")
  end
  return things.change(thing, "Tags", own[1] and own)
end

function methods.hasTag(thing, tag)
  return catalogue.hasTag(thing.data, check.text(tag, "hasTag's argument"))
end

function methods.hasAnyTag(thing)
  return #listOf(thing.data.Tags) > 0
end

function methods.hasMatchingTag(thing, other)
  other = check.thing(other, "hasMatchingTag's argument")
  return methods.hasAnyTag(thing) and motion.isAdmittedBy(thing, other)
end

function methods.addTag(thing, tag)
  local tags = methods.getTags(thing)
  tags[#tags + 1] = check.text(tag, "addTag's argument")
  return not methods.hasTag(thing, tag) and methods.setTags(thing, tags)
end

function methods.removeTag(thing, tag)
  local kept, unwanted = {}, string.lower(check.text(tag, "removeTag's argument"))
  for _, own in ipairs(listOf(thing.data.Tags)) do
    kept[#kept + 1] = string.lower(own) ~= unwanted and own or nil
  end
  return methods.hasTag(thing, tag) and methods.setTags(thing, kept)
end

function methods.getData(thing)
  return copying.forScript(things.dataOf(thing))
end

function methods.getJSON(thing, isIndented)
  return json.encodeData(
    things.dataOf(thing),
    check.flag(isIndented, "indented", true) and "  " or nil
  )
end

function methods.destruct(thing)
  things.destroy(thing, "it was destroyed")
  return true
end

local function replace(thing, data, fate)
  things.destroy(thing, fate)
  W.byGuid[thing.guid] = nil
  return things.spawn(data)
end

function methods.reload(thing)
  return replace(thing, things.dataOf(thing), "reload() replaced it").handle
end

function methods.getStateId(thing)
  local states, id = thing.data.States, 1
  while states and states[id] do
    id = id + 1
  end
  return states and id or -1
end

function methods.getStates(thing)
  local records = {}
  for id, state in next, listOf(thing.data.States) do
    records[#records + 1] = handles.recordsOf({ state })[1]
    records[#records].id, records[#records].index, records[#records].name = id, nil, state.Nickname or ""
  end
  table.sort(records, function(one, other)
    return one.id < other.id
  end)
  return records[1] and records
end

function methods.setState(thing, id)
  local states = copying.shallow(listOf(thing.data.States))
  local wanted = states[check.number(id, "setState's id")]
  if not wanted then
    faults.slip("there is no other state " .. id)
    return id == methods.getStateId(thing) and thing.handle or nil
  end
  local old, new = things.dataOf(thing), copying.shallow(wanted)
  states[id], states[methods.getStateId(thing)], old.States = nil, old, nil
  new.States, new.Transform, new.Locked = states, old.Transform, old.Locked
  local replacement = replace(thing, new, "setState() replaced it")
  replacement.formerGuid = thing.guid
  return replacement.handle
end

function methods.shuffleStates(thing)
  local others = methods.getStates(thing)
  return others and methods.setState(thing, others[W.random(#others)].id)
end

-- An object without a script still has variables.
local function variablesOf(thing)
  thing.variables = thing.script and thing.script.env or thing.variables or {}
  return thing.variables
end

function methods.call(thing, name, argument)
  name = check.text(name, "call's function name")
  local body = thing.script and (thing.script.env[name] or scripts.handler(thing.script, name))
  if type(body) == "function" then
    return scripts.call(thing.script, body, argument)
  elseif thing.script then
    faults.slip(thing.script.name .. ' has no function "' .. name .. '" to call')
  else
    faults.slip("call needs an object that has a script")
  end
  return nil
end

function methods.getVar(thing, name)
  return variablesOf(thing)[dialect.variable(check.text(name, "getVar's name"))]
end

function methods.setVar(thing, name, value)
  if not thing.script then
    faults.habit("setVar needs an object that has a script")
  end
  variablesOf(thing)[dialect.variable(check.text(name, "setVar's name"))] = value
  return true
end

local function copyKeepingObjects(value, depth)
  if type(value) ~= "table" then
    return value
  elseif depth > 60 then
    faults.fail("the table contains itself")
  end
  local copy = {}
  for key, entry in next, value do
    copy[key] = copyKeepingObjects(entry, depth + 1)
  end
  dialect.copyOrder(value, copy)
  return getmetatable(value) == vector.class() and setmetatable(copy, vector.class()) or copy
end

function methods.getTable(thing, name)
  return copyKeepingObjects(methods.getVar(thing, name), 0)
end

function methods.setTable(thing, name, value)
  if value ~= nil or W.isStrict then
    value = copyKeepingObjects(check.table(value, "setTable's table"), 0)
  end
  return methods.setVar(thing, name, value)
end

get.UI = ui.apiOf

function methods.registerCollisions(thing, tellsOfStay)
  thing.collisions = { stay = check.flag(tellsOfStay, "stay", false) }
  return true
end

function methods.unregisterCollisions(thing)
  local wasRegistered = thing.collisions ~= nil
  thing.collisions = nil
  return wasRegistered
end

function methods.drop(thing)
  thing.holder = nil
  motion.wake(thing)
  return true
end
