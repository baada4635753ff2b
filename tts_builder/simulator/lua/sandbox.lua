-- The standard library as the game offers it: no files, no processes, no loading of code.
local sandbox = ...
local W, check, faults = require("world"), require("check"), require("faults")
local dialect, limits, patterns = require("dialect"), require("limits"), require("patterns")

local type, next, rawget = type, next, rawget
local floor, sort, insert, remove = math.floor, table.sort, table.insert, table.remove
local passOn, random = limits.passOn, W.random
local MODULUS = 2147483647
local NOON = 1700049600

local function copied(library, changes)
  local copy = {}
  for name, value in next, library do
    copy[name] = value
  end
  for name, value in next, changes or {} do
    copy[name] = value or nil
  end
  return copy
end

local function needTable(name, value)
  if type(value) ~= "table" then
    error("bad argument #1 to '" .. name .. "' (table expected, got " .. type(value) .. ")", 3)
  end
end

local function bySerial(one, other)
  local first, second = W.byHandle[one], W.byHandle[other]
  return (first and first.serial or 0) < (second and second.serial or 0)
end

-- Keys are sorted first: Lua's own order differs from one process to the next, and a seed must
-- give the same run again.
local function keysAfterList(source, length)
  local keys, count, numbers, others = {}, 0, nil, nil
  for key in next, source do
    local kind = type(key)
    if kind == "string" then
      count = count + 1
      keys[count] = key
    elseif kind ~= "number" then
      others = others or {}
      others[#others + 1] = key
    elseif key > length or key < 1 or key % 1 ~= 0 then
      numbers = numbers or {}
      numbers[#numbers + 1] = key
    end
  end
  sort(keys)
  if numbers or others then
    sort(numbers or {})
    sort(others or {}, bySerial)
    for _, group in ipairs({ numbers or {}, others or {} }) do
      for _, key in ipairs(group) do
        keys[#keys + 1] = key
      end
    end
  end
  return keys
end

-- A list comes in order. Other keys come as they were set, as in the game, or in strict mode in a
-- seeded order.
local function unorderedPairs(source)
  needTable("pairs", source)
  local meta = debug.getmetatable(source)
  if meta and rawget(meta, "__pairs") then
    return pairs(source)
  end
  local length = 0
  while rawget(source, length + 1) ~= nil do
    length = length + 1
  end
  local keys = keysAfterList(source, length)
  local count, done = #keys, 0
  local at, step = -1, 1
  if W.isStrict then
    at, step = random(count), random(2) * 2 - 3
  else
    keys = dialect.inOrderOfSetting(source, keys)
  end
  return function()
    while done < length + count do
      done = done + 1
      local key = done
      if done > length then
        at = (at + step) % count
        key = keys[at + 1]
      end
      local value = rawget(source, key)
      if value ~= nil then
        return key, value
      end
    end
  end
end

local function drawNumber(low, high)
  W.scriptChance = W.scriptChance * 48271 % MODULUS
  local fraction = W.scriptChance / MODULUS
  if not low then
    return fraction
  elseif not high then
    low, high = 1, low
  end
  low, high = tonumber(low), tonumber(high)
  if not (low and high) then
    error("bad argument to 'random' (number expected)", 2)
  elseif high < low and W.isStrict then
    error("bad argument to 'random' (interval is empty)", 2)
  elseif high < low then
    faults.slip("math.random is given an empty interval", "the game draws from its two ends")
    low, high = high, low
  end
  return floor(low) + floor(fraction * (floor(high) - floor(low) + 1))
end

local function seedNumbers(seed)
  local mixed = floor(math.abs(seed)) % MODULUS
  for _ = 1, 4 do
    mixed = bit32.bxor(mixed, bit32.rshift(mixed, 13), 0x5bd1e995) * 48271 % MODULUS
  end
  W.scriptChance = math.max(mixed, 1)
end

-- C functions run between two looks at the step count, so they pay for their work beforehand.
local function chargeLength(name, list, stepsAnEntry)
  needTable(name, list)
  local meta = debug.getmetatable(list)
  if meta and rawget(meta, "__len") then
    faults.notModelled("table." .. name .. " on a table with __len")
  end
  limits.charge(rawlen(list) * stepsAnEntry)
end

local STRING = copied(string, {
  dump = false,
  find = patterns.find,
  gmatch = patterns.gmatch,
  gsub = patterns.gsub,
  match = patterns.match,
  rep = function(text, count, separator)
    limits.charge(math.max(tonumber(count) or 0, 0) / 10)
    limits.watchTime()
    return string.rep(text, count, separator)
  end,
})

for name, member in next, dialect.stringFunctions(patterns.find) do
  STRING[name] = member
end

-- The game's lists end at their first hole. Returns the length of one that has a hole.
local function lengthToHole(list)
  local length = not W.isStrict and type(list) == "table" and dialect.length(list)
  return length and length < rawlen(list) and length
end

-- In the game, `insert` and `sort` return the list.
local TABLE = copied(table, {
  maxn = false,
  insert = function(list, first, second)
    if second == nil then
      local length = lengthToHole(list)
      if length then
        rawset(list, length + 1, first)
      else
        insert(list, first)
      end
      return list
    end
    chargeLength("insert", list, 1)
    first = tonumber(first) or error("bad argument #2 to 'insert' (number expected)", 2)
    if not (first >= 1 and first <= #list + 1) then
      error("bad argument #2 to 'insert' (position out of bounds)", 2)
    end
    insert(list, first, second)
    return list
  end,
  remove = function(list, position)
    chargeLength("remove", list, position and 0.5 or 0)
    local length = not position and lengthToHole(list)
    if length then
      local last = rawget(list, length)
      rawset(list, length, nil)
      return last
    end
    return remove(list, position)
  end,
  sort = function(list, isBefore)
    chargeLength("sort", list, 40)
    limits.watchTime()
    sort(list, isBefore)
    return list
  end,
})

local function now()
  return W.frame * W.frameSeconds
end

local function afterWrapped(script, isDone, ...)
  W.script = script
  if not passOn(isDone, ...) then
    error((...), 0)
  end
  return ...
end

local function create(body)
  return limits.watch(coroutine.create(body))
end

-- An error may come out of another script, which then is no longer the one that runs.
local function backIn(script, ...)
  W.script = script
  if not ... then
    faults.forgive(" (the script catches this error)")
  end
  return passOn(...)
end

local function resume(thread, ...)
  return backIn(W.script, coroutine.resume(thread, ...))
end

local function protected(...)
  return backIn(W.script, pcall(...))
end

local LIBRARIES = {
  bit32 = bit32,
  coroutine = copied(coroutine, {
    create = create,
    resume = resume,
    wrap = function(body)
      local thread = create(body)
      return function(...)
        return afterWrapped(W.script, coroutine.resume(thread, ...))
      end
    end,
  }),
  math = copied(math, { random = drawNumber, randomseed = seedNumbers }),
  os = {
    clock = function()
      W.isClockRead = true
      return now()
    end,
    date = function(format, time)
      return os.date("!" .. string.gsub(format or "%c", "^!", ""), time or NOON + floor(now()))
    end,
    difftime = function(later, earlier)
      return later - (earlier or 0)
    end,
    time = function(date)
      W.isClockRead = true
      return date and os.time(date) or NOON + W.startSecond + floor(now())
    end,
  },
  string = STRING,
  table = TABLE,
}

local function afterHandled(handler, isDone, ...)
  if isDone then
    return true, ...
  end
  return false, handler((...))
end

local BASICS = {
  _VERSION = "Lua 5.2",
  assert = assert,
  collectgarbage = function() end,
  error = error,
  getmetatable = dialect.getmetatable,
  ipairs = ipairs,
  next = next,
  pack = table.pack,
  pairs = unorderedPairs,
  rawequal = rawequal,
  rawget = rawget,
  rawlen = rawlen,
  select = select,
  tonumber = tonumber,
  tostring = tostring,
  type = type,
  unpack = table.unpack,
  pcall = protected,
  -- The handler runs afterwards: inside Lua's own xpcall the step limit could not reach it.
  xpcall = function(body, handler, ...)
    return afterHandled(handler, protected(body, ...))
  end,
  rawset = rawset,
  setmetatable = check.setmetatable,
}

-- Methods on strings come from the running script's own `string`. The model never uses them.
local stringMeta = getmetatable("")
stringMeta.__metatable = false
stringMeta.__index = function(_, name)
  return (W.script and W.script.strings or STRING)[name]
end

function sandbox.newEnvironment(api)
  local env = copied(BASICS, api)
  for name, library in next, LIBRARIES do
    env[name] = copied(library)
  end
  env._G, env._MOONSHARP = env, { version = "2.0.0.0", luacompat = "5.2" }
  return env
end
