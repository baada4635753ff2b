-- The game's objects and managers are userdata, which no script can look into or alter.
-- Plain Lua can make only light userdata, and those all share one metatable.
local userdata = ...
local W, check, faults = require("world"), require("check"), require("faults")

local upvalueid = debug.upvalueid
local managers, numbered, anchors = {}, {}, {}

---@return userdata, function the anchor: while it lives, no other handle has this address
function userdata.new()
  local cell
  local function anchor()
    return cell
  end
  return upvalueid(anchor, 1), anchor
end

-- No script outlives a load, so each table uses the same handles again.
function userdata.numbered(serial)
  if not numbered[serial] then
    numbered[serial], anchors[serial] = userdata.new()
  end
  return numbered[serial]
end

local function managerOf(handle)
  return managers[handle] or W.managers[handle]
end

-- The game finds a member under its own name, which starts with a capital, and with underscores.
function userdata.usualName(key)
  if W.isStrict or type(key) ~= "string" then
    return key
  end
  return (string.gsub(string.gsub(key, "^%u", string.lower), "_(%l)", string.upper))
end

-- The game also lets a script call with a colon.
local function callable(handle, member)
  if W.isStrict or type(member) ~= "function" then
    return member
  end
  return function(...)
    if ... == handle then
      return member(select(2, ...))
    end
    return member(...)
  end
end

local function read(handle, key)
  local manager = managerOf(handle)
  if manager.members[key] ~= nil then
    return callable(handle, manager.members[key])
  elseif manager.get[key] then
    return manager.get[key]()
  elseif manager.old[key] and not W.isStrict then
    return callable(handle, manager.old[key])
  elseif manager.isUnmodelled then
    -- Asking whether a function exists is harmless. Variables have no capital letter.
    local name = manager.name .. "." .. tostring(key)
    return string.find(tostring(key), "%u") and check.unmodelled(name) or faults.notModelled(name)
  end
  local usual = userdata.usualName(key)
  if manager.members[usual] ~= nil then
    return callable(handle, manager.members[usual])
  end
  faults.unknown(manager.name, key, manager.members, manager.get)
end

local function write(handle, key, value)
  local manager = managerOf(handle)
  if manager.set[key] then
    return manager.set[key](value)
  elseif manager.isUnmodelled then
    faults.notModelled(manager.name .. "." .. tostring(key))
  elseif manager.get[key] or manager.members[key] then
    faults.fail(manager.name .. "." .. key .. " cannot be assigned")
  end
  faults.unknown(manager.name, key, manager.set)
end

userdata.read, userdata.write = read, write

function userdata.nameOf(handle)
  return managerOf(handle).name
end

---@param parts table `members`, `get`, `set` and the undocumented `old`; or `isUnmodelled`
---@param isForThisTable boolean? if not, it lasts for all runs, and so must keep no state
function userdata.manager(name, parts, isForThisTable)
  local handle, anchor = userdata.new()
  local home = isForThisTable and W.managers or managers
  home[handle] = {
    name = name,
    anchor = anchor,
    members = parts.members or {},
    get = parts.get or {},
    set = parts.set or {},
    old = parts.old or {},
    isUnmodelled = parts.isUnmodelled,
  }
  return handle
end
