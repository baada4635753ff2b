-- Functions that the game still has, and that its documentation no longer lists.
local oldNames = ...
local W, check, color = require("world"), require("check"), require("color")
local effects, handles, players = require("effects"), require("handles"), require("players")
local userdata = require("userdata")

local methods, old = handles.methods, handles.old

old.destroy, old.getGuid = methods.destruct, methods.getGUID
old.getNickname, old.setNickname = methods.getName, methods.setName
old.lock = function(thing)
  return methods.setLock(thing, true)
end
old.unlock = function(thing)
  return methods.setLock(thing, false)
end
old.dealToColor = function(thing, count, seat)
  return methods.deal(thing, count, seat)
end
old.dealToAll = function(thing, count)
  return methods.deal(thing, count)
end
old.getStatesCount = function(thing)
  return #(methods.getStates(thing) or {}) + 1
end

---@param name string of a function that Global has
---@return function
local function ofGlobal(name)
  return function(...)
    return methods[name](W.global, ...)
  end
end

---@param owner userdata? nil for Global
---@param name string
---@param parameters any
---@return any
local function callOther(owner, name, parameters)
  return methods.call(owner and check.thing(owner, "the script's owner") or W.global, name, parameters)
end

---@param seat string
---@return userdata
local function getPlayer(seat)
  return players.instances[color.seat(seat, "the player")]
end

oldNames.globals = {
  callLuaFunctionInOtherScript = callOther,
  callLuaFunctionInOtherScriptWithParams = callOther,
  clearPixelPaint = effects.recorder("clearPixelPaint"),
  clearVectorPaint = effects.recorder("clearVectorPaint"),
  getGlobalScriptTable = ofGlobal("getTable"),
  getGlobalScriptVar = ofGlobal("getVar"),
  setGlobalScriptTable = ofGlobal("setTable"),
  setGlobalScriptVar = ofGlobal("setVar"),
  getPlayer = getPlayer,
  getPlayerHandPositionAndRotation = function(seat)
    return userdata.read(getPlayer(seat), "getPlayerHand")()
  end,
  getPointerPosition = function(seat)
    return userdata.read(getPlayer(seat), "getPointerPosition")()
  end,
}
