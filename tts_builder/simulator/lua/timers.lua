-- `Timer`, the older way to wait: by a name that all scripts share, for a global function.
local timers = ...
local W, check, faults = require("world"), require("check"), require("faults")
local scripts, userdata, wait = require("scripts"), require("userdata"), require("wait")

local KEYS = W.set("identifier function_name function_owner parameters delay repetitions")

---@param given table
---@return boolean
local function create(given)
  check.parameters(given, "Timer.create", KEYS)
  local id = check.text(given.identifier, "a timer's identifier")
  local name = check.text(given.function_name, "a timer's function_name")
  local owner = given.function_owner and check.thing(given.function_owner, "function_owner") or W.script.owner
  local left, parameters = check.numberEntry(given.repetitions, "a timer's repetitions", 1), given.parameters
  if W.waits[W.timers[id] or 0] then
    faults.slip('a timer named "' .. id .. '" is running already', "call Timer.destroy first")
    return false
  end
  local stack = faults.stack()
  W.timers[id] = wait.members.time(function()
    if scripts.handler(owner.script, name) then
      scripts.tell(owner.script, name, parameters)
    elseif not owner.isDestroyed then
      faults.slip('a timer calls "' .. name .. '", but there is no such global function', nil, stack)
    end
  end, check.numberEntry(given.delay, "a timer's delay", 0), left < 1 and -1 or left)
  return true
end

---@param id string
---@return boolean
local function destroy(id)
  return wait.members.stop(W.timers[check.text(id, "a timer's identifier")] or 0)
end

timers.Timer = userdata.manager("Timer", { members = { create = create, destroy = destroy } })
