-- The arguments of API calls.
local check = ...
local W, faults = require("world"), require("faults")

local type, fail = type, faults.fail
local KINDS = { table = "a table", userdata = "an object", ["function"] = "a function" }

local function described(value)
  if type(value) == "string" then
    return '"' .. string.sub(value, 1, 40) .. '"'
  end
  return KINDS[type(value)] or tostring(value)
end
check.described = described

local function wrong(what, wanted, value)
  local isSelf = type(value) == "userdata"
  local help = isSelf and "call the game's functions with a dot, not a colon" or nil
  fail(what .. " must be " .. wanted .. ", not " .. described(value), help)
end
check.wrong = wrong

function check.text(value, what, default)
  if type(value) == "string" then
    return value
  elseif type(value) == "number" then
    return tostring(value)
  elseif value == nil and default then
    return default
  elseif W.isStrict or type(value) == "table" or type(value) == "function" then
    wrong(what, "a string", value)
  elseif type(value) == "boolean" then
    return value and "True" or "False"
  end
  faults.slip(what .. " must be a string, not " .. described(value))
  return value and tostring(value) or ""
end

function check.number(value, what, default)
  if type(value) == "number" and value - value == 0 then
    return value
  end
  return value == nil and default or wrong(what, "a number", value)
end

-- Inside a table the game reads a number or a flag from its text.
function check.numberEntry(value, what, default)
  return check.number(not W.isStrict and tonumber(value) or value, what, default)
end

function check.flagEntry(value, what, default)
  local word = not W.isStrict and type(value) == "string" and string.lower(value)
  if word == "true" or word == "false" then
    return word == "true"
  end
  return check.flag(value, what, default)
end

function check.flag(value, what, default)
  if value == true or value == false then
    return value
  elseif value == nil and default ~= nil then
    return default
  end
  wrong(what, "true or false", value)
end

function check.callback(value, what, isOptional)
  if type(value) ~= "function" and not (isOptional and value == nil) then
    wrong(what, "a function", value)
  end
  return value
end

function check.table(value, what, default)
  if type(value) == "table" then
    return value
  end
  return value == nil and default or wrong(what, "a table", value)
end

-- The game ignores a misspelt parameter, and then does something else than was meant.
function check.parameters(value, what, known)
  for key in next, check.table(value, what .. "'s argument") do
    if not known[key] then
      faults.stray(what .. "'s table of parameters", key, known)
    end
  end
  return value
end

---@return number x, number y, number z
function check.vector(value, what)
  if type(value) == "table" then
    local x, y, z = value.x or value[1], value.y or value[2], value.z or value[3]
    local areNumbers = type(x) == "number" and type(y) == "number" and type(z) == "number"
    if areNumbers and (x + y + z) * 0 == 0 then
      return x, y, z
    end
    local numbers = { x, y, z }
    for axis = 1, 3 do
      local number = tonumber(numbers[axis] or 0)
      if W.isStrict or not number then
        fail(what .. " needs three numbers: x, y and z")
      elseif number * 0 ~= 0 then
        faults.slip(what .. " holds a number that is infinite or undefined")
      end
      numbers[axis] = number * 0 == 0 and number or 0
    end
    return numbers[1], numbers[2], numbers[3]
  end
  wrong(what, "a vector", value)
end

function check.alive(thing)
  if thing.isGone then
    fail(
      "this " .. thing.name .. " (" .. thing.guid .. ") no longer exists: " .. thing.fate,
      "find the object again when you need it, or test isDestroyed() first"
    )
  end
  return thing
end

function check.thing(value, what)
  return check.alive(
    W.byHandle[value] or fail(what .. " must be an object, not " .. described(value))
  )
end

-- For a metatable that scripts can reach. The game runs no finalisers, and the step limit could
-- not stop one.
function check.setmetatable(target, meta)
  if type(meta) == "table" then
    rawset(meta, "__gc", nil)
  end
  return setmetatable(target, meta)
end

function check.unmodelled(name)
  return function()
    faults.notModelled(name)
  end
end
