-- What scripts hold in place of an object: its variables and functions, and nothing else.
local handles = ...
local W, check, faults = require("world"), require("check"), require("faults")
local userdata = require("userdata")

local methods, get, set = {}, {}, {}
handles.methods, handles.get, handles.set = methods, get, set

-- Functions that published mods call, and that the documentation no longer lists.
local old = {}
handles.old = old

local OF_GLOBAL = W.set([[UI addDecal call getDecals getLuaScript getSnapPoints getTable getVar
  getVectorLines guid script_code script_state setDecals setLuaScript setSnapPoints setTable setVar
  setVectorLines]])
-- Global is an object to the game, so these work on it too.
local ALSO_OF_GLOBAL = W.set([[addContextMenuItem clearContextMenu getDescription getGMNotes getGUID
  getName getPosition getRotation getScale held_by_color interactable memo name tag type]])
local TAKES_AN_OBJECT = W.set("addAttachment hasMatchingTag jointTo putObject")

local function isOffered(thing, key)
  return not thing.isGlobal or OF_GLOBAL[key] or ALSO_OF_GLOBAL[key] and not W.isStrict
end

local META = { __metatable = false }

local function destructionTest(thing)
  return function()
    return thing.isDestroyed == true
  end
end

-- Returns a function that gives a thing's own form of `method`, which is called with a dot.
local function binder(key, method)
  return function(thing)
    return function(...)
      if thing.isGone then
        check.alive(thing)
      elseif ... == thing.handle and not (TAKES_AN_OBJECT[key] and not W.byHandle[select(2, ...) or 0]) then
        faults.habit(key .. " was called with a colon", "call the game's functions with a dot")
        return method(thing, select(2, ...))
      end
      return method(thing, ...)
    end
  end
end

-- What gives each member that scripts have asked for.
local readers = { isDestroyed = destructionTest }

function META.__index(handle, key)
  local thing, read = W.byHandle[handle], readers[key]
  if not thing then
    return userdata.read(handle, key)
  elseif read and not (thing.isGone or thing.isGlobal) or key == "isDestroyed" then
    return read(thing)
  elseif thing.isGone then
    check.alive(thing)
  elseif not (W.isStrict or get[key] or methods[key]) then
    local usual = userdata.usualName(key)
    local capitalised = string.gsub(tostring(usual), "^%l", string.upper)
    key = (methods[usual] or old[usual]) and usual or get[capitalised] and capitalised or key
  end
  if thing.isGlobal and not isOffered(thing, key) then
    faults.unknown("Global", key, OF_GLOBAL)
  end
  local method = methods[key] or not W.isStrict and old[key]
  readers[key] = readers[key] or get[key] or method and binder(key, method)
    or faults.unknown("an object", key, get, methods)
  return readers[key](thing)
end

function META.__newindex(handle, key, value)
  local thing = W.byHandle[handle]
  if not thing then
    return userdata.write(handle, key, value)
  elseif check.alive(thing) and set[key] and isOffered(thing, key) then
    return set[key](thing, value)
  elseif get[key] or methods[key] then
    faults.fail("an object's " .. key .. " cannot be assigned")
  end
  faults.unknown("an object", key, set)
end

function META.__tostring(handle)
  local thing = W.byHandle[handle]
  return thing and thing.name .. "(Clone) (LuaGameObjectScript)" or userdata.nameOf(handle)
end

debug.setmetatable(userdata.new(), META)

-- What scripts learn of the objects inside another.
function handles.recordsOf(contents)
  local records = {}
  for index, data in ipairs(contents) do
    local nickname = data.Nickname or ""
    records[index] = {
      index = index - 1,
      guid = data.GUID or "",
      name = nickname ~= "" and nickname or data.Name or "",
      nickname = nickname,
      description = data.Description or "",
      gm_notes = data.GMNotes or "",
      memo = data.Memo,
      lua_script = data.LuaScript or "",
      lua_script_state = data.LuaScriptState or "",
      tags = type(data.Tags) == "table" and { table.unpack(data.Tags) } or {},
    }
  end
  return records
end

function handles.listOf(things)
  local list = {}
  for index, thing in ipairs(things) do
    list[index] = thing.handle
  end
  return list
end
