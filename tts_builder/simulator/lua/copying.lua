-- Object data crosses to a script and back as copies, and copying is most of a setup's work.
-- So what the save's containers hold is compiled to constructors, and what comes back is
-- compared with it instead of being copied again.
local copying = ...
local faults = require("faults")

local type, next, format = type, next, string.format
local DEEPEST = 60
local USES_BEFORE_COMPILING = 2

local templates, templatesByMemo = setmetatable({}, { __mode = "k" }), {}
local sizes, lastSpawned = setmetatable({}, { __mode = "k" }), {}

local function deep(source, depth)
  if depth > DEEPEST then
    faults.fail("the data contains itself")
  end
  local result = {}
  for key, value in next, source do
    if type(value) == "table" then
      value = deep(value, depth + 1)
    end
    result[key] = value
  end
  return result
end

function copying.deep(source)
  return deep(source, 0)
end

function copying.shallow(source)
  local result = {}
  for key, value in next, source do
    result[key] = value
  end
  return result
end

local function literal(value)
  if type(value) == "string" then
    return format("%q", value)
  elseif type(value) == "number" then
    return value - value == 0 and format("%.17g", value) or "0"
  end
  return tostring(value == true)
end

local function constructorText(source, isShallow)
  local parts, length = {}, #source
  local function written(key)
    local value = source[key]
    if type(value) ~= "table" then
      return literal(value)
    end
    return isShallow and "source[" .. literal(key) .. "]" or constructorText(value)
  end
  for index = 1, length do
    parts[index] = source[index] == nil and "nil" or written(index)
  end
  for key in next, source do
    if type(key) ~= "number" or key < 1 or key > length or key % 1 ~= 0 then
      parts[#parts + 1] = "[" .. literal(key) .. "]=" .. written(key)
    end
  end
  return "{" .. table.concat(parts, ",") .. "}"
end

local function countKeys(source)
  local count = 0
  for _, value in next, source do
    count = count + 1
    if type(value) == "table" then
      countKeys(value)
    end
  end
  sizes[source] = count
end

local function compile(template)
  local data = template.data
  local shallow = "local source = ... return " .. constructorText(data, true)
  template.newShallow = load(shallow, "=[model]data", "t", {})
  template.newDeep = template.newShallow
    and load("return " .. constructorText(data), "=[model]data", "t", {})
  -- Generated scripts, which are all that LuaJIT runs, never change a plain piece's inner tables.
  if jit and template.newDeep and not (data.ContainedObjects or data.States) then
    template.newDeep = template.newShallow
  end
end

local function forScript(data)
  local template = templates[data]
  if template and template.newDeep then
    local copy = template.newDeep(template.data)
    copy.GUID = data.GUID
    return copy
  elseif template then
    template.uses = template.uses + 1
    if template.uses == USES_BEFORE_COMPILING then
      compile(template)
    end
  end
  local contents = data.ContainedObjects
  if type(contents) ~= "table" then
    return deep(data, 0)
  end
  local copy = copying.shallow(data)
  copy.ContainedObjects = nil
  copy = deep(copy, 0)
  copy.ContainedObjects = {}
  for index = 1, #contents do
    local inner = contents[index]
    -- A game's script reads its decks and bags again at each press.
    if not templates[inner] and templatesByMemo[inner.Memo] then
      templates[inner] = { data = inner, uses = -USES_BEFORE_COMPILING }
    end
    copy.ContainedObjects[index] = forScript(inner)
  end
  return copy
end
copying.forScript = forScript

local function isSame(given, original, ignored)
  local left = sizes[original]
  if not left then -- `original` is no table.
    return false
  end
  for key, value in next, given do
    local was = original[key]
    if was ~= value and not (type(value) == "table" and (key == ignored or isSame(value, was))) then
      return false
    end
    left = left - 1
  end
  return left == 0
end

-- Copies of one piece, alike but for their GUIDs, get one template and share their inner tables.
---@param data table from the save; from now on it never changes
function copying.expect(data)
  local template, guid = templatesByMemo[data.Memo], data.GUID
  data.GUID = template and template.data.GUID
  if template and isSame(data, template.data) then
    for key, value in next, template.data do
      data[key] = value
    end
  else
    template = { data = data, uses = 0 }
  end
  data.GUID, templates[data] = guid, template
  for _, key in ipairs({ guid or false, data.Memo or false }) do
    lastSpawned[key] = false
  end
  if type(data.Memo) == "string" and not templatesByMemo[data.Memo] then
    templatesByMemo[data.Memo] = template
    countKeys(data)
  end
end

local function transformFromScript(given)
  -- stylua: ignore
  return {
    posX = given.posX, posY = given.posY, posZ = given.posZ,
    rotX = given.rotX, rotY = given.rotY, rotZ = given.rotZ,
    scaleX = given.scaleX, scaleY = given.scaleY, scaleZ = given.scaleZ,
  }
end

local fromScript

local function contentsFromScript(given, depth)
  local contents = {}
  for key, value in next, given do
    contents[key] = type(value) == "table" and fromScript(value, depth + 1) or value
  end
  return contents
end

---@return table a copy whose inner tables may be shared with the save, but not with any script
function fromScript(given, depth)
  if depth > DEEPEST then
    faults.fail("the data contains itself")
  end
  local template = templatesByMemo[rawget(given, "Memo")]
  local original = template and template.newShallow and template.data
  local result, missing = original and template.newShallow(original) or {}, sizes[original] or 0
  for key, value in next, given do
    local was = result[key]
    if was == value then
      missing = missing - 1
    else
      missing = was == nil and missing or missing - 1
      if type(value) ~= "table" then
        result[key] = value
      elseif key == "Transform" then
        result[key] = transformFromScript(value)
      elseif key == "ContainedObjects" then
        result[key] = contentsFromScript(value, depth)
      elseif key == "States" or not isSame(value, was) then
        result[key] = deep(value, depth)
      end
    end
  end
  if missing > 0 then
    for key in next, original do
      if rawget(given, key) == nil then
        result[key] = nil
      end
    end
  end
  return result
end

-- From one run to the next, a piece of the save is mostly spawned just as it was before.
---@return table like `fromScript`, but its own Transform may be that of an earlier time
function copying.toSpawn(given)
  local key = rawget(given, "GUID") or rawget(given, "Memo")
  local last = lastSpawned[key]
  if last and isSame(given, last, "Transform") then
    return last
  end
  local data = fromScript(given, 0)
  if last ~= nil and data.Transform and not (data.ContainedObjects or data.DeckIDs or data.States) then
    lastSpawned[key] = data
    countKeys(data)
  end
  return data
end
