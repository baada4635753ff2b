-- The habits of the game's Lua that scripts rely on. saves/game_lua.py rewrites a script to call
-- the helpers, in the order in which `dialect.helpers` returns them.
local dialect = ...
local W, json = require("world"), require("json")

local type, rawget, rawset, rawlen = type, rawget, rawset, rawlen
local getmetatable, setmetatable = debug.getmetatable, setmetatable
local LONGEST_SEARCH_FOR_HOLES = 300

---@type table<table, any[]> the keys of a script's table, in the order in which they were set
local orders = setmetatable({}, { __mode = "k" })

local ORDERED = {
  __newindex = function(target, key, value)
    rawset(target, key, value)
    if value ~= nil and key ~= rawlen(target) then
      local order = orders[target] or {}
      order[#order + 1], orders[target] = key, order
    end
  end,
}

---@param target table
---@param keys any[]? those of its constructor
---@return table
local function ordered(target, keys)
  orders[target] = keys
  return setmetatable(target, ORDERED)
end

---@param target any
---@return any the metatable that a script gave it
function dialect.getmetatable(target)
  return getmetatable(target) ~= ORDERED and _G.getmetatable(target) or nil
end

---@param source table
---@param copy table
function dialect.copyOrder(source, copy)
  local order = orders[source]
  if order then
    ordered(copy, { table.unpack(order, 1, math.min(#order, 5000)) })
  end
end

---Puts keys in the order in which they were set. Those that the script did not set come last.
---@param source table
---@param keys any[] its keys beyond the list, in some fixed order
---@return any[]
function dialect.inOrderOfSetting(source, keys)
  local order = orders[source]
  if not order or #keys < 2 then
    return keys
  end
  local rank, sorted = {}, {}
  for index, key in ipairs(keys) do
    rank[key] = #order + index
  end
  for index, key in ipairs(order) do
    rank[key] = rank[key] and index
  end
  table.sort(keys, function(one, other)
    return rank[one] < rank[other]
  end)
  for index, key in ipairs(keys) do
    sorted[index] = key
  end
  orders[source] = sorted
  return keys
end

---The game's `#` stops at the first hole.
---@param list table
---@return integer
function dialect.length(list)
  local length = rawlen(list)
  for index = 1, length <= LONGEST_SEARCH_FOR_HOLES and length or 0 do
    if rawget(list, index) == nil then
      return index - 1
    end
  end
  return length
end

local LENGTH = setmetatable({}, {
  __pow = function(_, value)
    local kind = type(value)
    if kind == "string" then
      return #value
    elseif kind ~= "table" then
      error("attempt to get length of a " .. kind .. " value", 2)
    end
    local meta = getmetatable(value)
    return meta and rawget(meta, "__len") and #value or dialect.length(value)
  end,
})

---An object that has been destroyed equals nil.
---@param _ table
---@param value any
---@return boolean
local function isNil(_, value)
  local thing = type(value) == "userdata" and W.byHandle[value]
  return value == nil or thing and thing.isGone
end

local NIL = setmetatable({}, {
  __le = isNil,
  __lt = function(_, value)
    return not isNil(_, value)
  end,
})

---`for value in list` goes through the values.
---@param list any
---@param ... any
---@return any ...
local function each(list, ...)
  if type(list) ~= "table" or rawget(getmetatable(list) or ORDERED, "__call") then
    return list, ...
  end
  local index = 0
  return function()
    index = index + 1
    return rawget(list, index)
  end
end

---@param ... any
---@return any ...
local function pass(...)
  return ...
end

---@return function, table, table, function, function
function dialect.helpers()
  return pass, NIL, LENGTH, ordered, each
end

dialect.HELPERS = "__game_pass, __game_nil, __game_length, __game_table, __game_each"

local variables = {}

---A variable with other letters than ASCII's is renamed.
---@param name string
---@return string
function dialect.variable(name)
  variables[name] = variables[name]
    or string.gsub(name, "[\128-\255]", function(letter)
      return string.format("_%X", string.byte(letter))
    end)
  return variables[name]
end

---@param test fun(text: string, part: string): boolean
---@return fun(text: string?, part: string?): boolean
local function textTest(test)
  return function(text, part)
    return text ~= nil and part ~= nil and test(tostring(text), tostring(part))
  end
end

---What the game's `string` has beyond Lua's, or does otherwise.
---@param find function the `string.find` that pays for its work
---@return table<string, function>
function dialect.stringFunctions(find)
  return {
    startsWith = textTest(function(text, part)
      return string.sub(text, 1, #part) == part
    end),
    endsWith = textTest(function(text, part)
      return part == "" or string.sub(text, -#part) == part
    end),
    contains = textTest(function(text, part)
      return find(text, part, 1, true) ~= nil
    end),
    char = function(...)
      local letters = table.pack(...)
      for index = 1, letters.n do
        local code = tonumber(letters[index]) or error("bad argument to 'char' (number expected)", 2)
        code = math.floor(code) % 65536
        letters[index] = code < 256 and string.char(code) or json.utf8(code)
      end
      return table.concat(letters)
    end,
    unicode = function(text, first)
      local lead, second, third = string.byte(text, first or 1, (first or 1) + 2)
      if lead and lead >= 0xE0 and third then
        return lead % 16 * 4096 + second % 64 * 64 + third % 64
      end
      return lead and lead >= 0xC0 and second and lead % 32 * 64 + second % 64 or lead
    end,
  }
end
