-- JSON: for talking to Python, for saves, and as the game's own `JSON` library.
local json = ...
local W = require("world")

local find, format, gsub, sub = string.find, string.format, string.gsub, string.sub
local byte, char, concat, floor = string.byte, string.char, table.concat, math.floor
local DEEPEST = 150
local LONGEST_PADDING = 100000

local UNESCAPED = { b = "\b", f = "\f", n = "\n", r = "\r", t = "\t" }
local ESCAPED = { ['"'] = '\\"', ["\\"] = "\\\\", ["\n"] = "\\n", ["\r"] = "\\r", ["\t"] = "\\t" }
-- In a script's tables these have numbers for keys; in a file, strings.
local NUMBERED = { CustomDeck = true, States = true }

local function utf8(code)
  if code < 0x80 then
    return char(code)
  elseif code < 0x800 then
    return char(0xC0 + floor(code / 64), 0x80 + code % 64)
  end
  return char(0xE0 + floor(code / 4096), 0x80 + floor(code / 64) % 64, 0x80 + code % 64)
end

json.utf8 = utf8

local function malformed(at)
  error("this is not JSON, at character " .. at, 0)
end

local function readString(text, at)
  local parts
  while true do
    local stop = find(text, '["\\]', at) or malformed(at)
    local part = sub(text, at, stop - 1)
    if byte(text, stop) == 34 then
      return parts and concat(parts) .. part or part, stop + 1
    end
    parts = parts or {}
    local mark = sub(text, stop + 1, stop + 1)
    if mark == "u" then
      local code = tonumber(sub(text, stop + 2, stop + 5), 16) or malformed(stop)
      parts[#parts + 1], at = part .. utf8(code), stop + 6
    else
      parts[#parts + 1], at = part .. (UNESCAPED[mark] or mark), stop + 2
    end
  end
end

local function nextMark(text, at)
  local mark = byte(text, at)
  if mark and mark > 32 then
    return at, mark
  end
  at = find(text, "%S", at) or malformed(at)
  return at, byte(text, at)
end

local function readKey(text, start)
  local _, stop, key = find(text, '^"([^"\\]*)":', start)
  if not key then
    key, stop = readString(text, byte(text, start) == 34 and start + 1 or malformed(start))
    stop = select(2, find(text, "^%s*:", stop)) or malformed(stop)
  end
  return key, stop + 1
end

local readValue

local function readEntries(text, start, closing, depth)
  local result, count = {}, 0
  local at, mark = nextMark(text, start)
  while mark ~= closing do
    count = count + 1
    local key = count
    if closing == 125 then
      key, at = readKey(text, at)
    end
    result[key], at = readValue(text, at, depth + 1)
    at, mark = nextMark(text, at)
    if mark == 44 then
      at, mark = nextMark(text, at + 1)
    elseif mark ~= closing then
      malformed(at)
    end
  end
  return result, at + 1
end

function readValue(text, start, depth)
  local at, mark = nextMark(text, start)
  if depth > DEEPEST then
    error("this JSON is nested too deeply", 0)
  elseif mark == 34 then
    return readString(text, at + 1)
  elseif mark == 123 or mark == 91 then
    return readEntries(text, at + 1, mark + 2, depth)
  end
  local _, stop, word = find(text, "^([%w.+-]+)", at)
  if word == "true" or word == "false" then
    return word == "true", stop + 1
  elseif word == "null" or word == "NaN" or word == "Infinity" or word == "-Infinity" then
    return nil, stop + 1
  end
  return word and tonumber(word) or malformed(at), stop + 1
end

function json.decode(text)
  if not find(text, "%S") then
    return nil
  end
  local value, at = readValue(text, 1, 0)
  if find(text, "%S", at) then
    malformed(at)
  end
  return value
end

local function escape(letter)
  return ESCAPED[letter] or format("\\u%04x", byte(letter))
end

-- Not %c, which in some locales matches bytes of UTF-8.
local function quoted(text)
  return '"' .. gsub(text, '[%z\1-\31\127"\\]', escape) .. '"'
end

---@return integer? length if the keys make it a list, table keys, boolean whether one is a number
local function classify(source)
  local keys, length, hasNumbers = {}, 0, false
  for key in next, source do
    local kind = type(key)
    if kind ~= "string" and kind ~= "number" then
      error("JSON cannot hold a key that is a " .. kind, 0)
    end
    keys[#keys + 1], hasNumbers = key, hasNumbers or kind == "number"
    local isIndex = length and kind == "number" and key >= 1 and key % 1 == 0
    length = isIndex and math.max(length, key) or nil
  end
  return length, keys, hasNumbers
end

local function asText(one, other)
  return tostring(one) < tostring(other)
end

-- A save has the same few keys and values over and over, so `style.written` keeps their text.
local function write(value, style, depth, name)
  local kind, written = type(value), style.written
  if kind == "string" or kind == "number" and value - value == 0 then
    written[value] = kind == "string" and quoted(value) or format("%.15g", value + 0)
    return written[value]
  elseif kind == "number" then
    return "null"
  elseif kind == "boolean" or kind == "nil" then
    return value == nil and "null" or tostring(value)
  elseif kind ~= "table" then
    return quoted(style.describe(value))
  elseif depth > DEEPEST then
    error("JSON cannot hold a table that contains itself", 0)
  end
  local parts, length, keys, hasNumbers = {}, classify(value)
  local isList = length and not (style.isData and (NUMBERED[name] or length > 2 * #keys + 8))
  if isList and length > LONGEST_PADDING + #keys then
    error("JSON pads a table with number keys to a list of " .. length .. " entries", 0)
  elseif isList then
    for index = 1, length do
      parts[index] = write(rawget(value, index), style, depth + 1)
    end
  else
    table.sort(keys, hasNumbers and asText or nil)
    local colon = style.indent and ": " or ":"
    for index = 1, #keys do
      local key = keys[index]
      local label, entry = hasNumbers and tostring(key) or key, rawget(value, key)
      parts[index] = (written[label] or write(label, style))
        .. colon
        .. (written[entry] or write(entry, style, depth + 1, key))
    end
  end
  local body = concat(parts, ",")
  if style.indent and #parts > 0 then
    local margin = "\n" .. string.rep(style.indent, depth)
    body = margin .. style.indent .. concat(parts, "," .. margin .. style.indent) .. margin
  end
  return isList and "[" .. body .. "]" or "{" .. body .. "}"
end

local function refuse(value)
  error(
    "JSON cannot hold " .. (type(value) == "userdata" and "an object" or "a " .. type(value)),
    0
  )
end

local function describe(value)
  local thing = W.byHandle[value]
  return thing and thing.guid or tostring(value)
end

-- As the game's library does it: {} is [], and number keys make a list padded with null.
function json.encode(value, indent)
  return write(value, { describe = refuse, indent = indent, written = {} }, 0)
end

function json.encodeData(value, indent)
  return write(value, { describe = describe, isData = true, indent = indent, written = {} }, 0)
end
