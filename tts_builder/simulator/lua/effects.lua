-- What changes only looks or sound is recorded, and the run goes on.
local effects = ...
local W = require("world")

local MOST_KEPT = 10000

---@param call string
---@param thing table? the object that it concerns
---@return true
function effects.record(call, thing)
  if #W.effects < MOST_KEPT then
    W.effects[#W.effects + 1] = { call = call, guid = thing and not thing.isGlobal and thing.guid }
  end
  return true
end

---@param call string
---@param thing table?
---@return fun(): true
function effects.recorder(call, thing)
  return function()
    return effects.record(call, thing)
  end
end
