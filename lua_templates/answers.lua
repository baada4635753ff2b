-- Global's answers to the module tts_builder. The build puts `Facts` before this.
-- luacheck: read globals Facts getObjects
local Answers = {}

local itemsByKey = {}
for component, items in pairs(Facts.components) do
  for _, item in ipairs(items) do
    item.component, item.key = component, component .. "/" .. item.id
    item.name, itemsByKey[item.key] = item.fields.name, item
  end
end

--- The asker gets a copy, since it may change what it is given.
---@param value any
---@return any
local function copied(value)
  if type(value) ~= "table" then
    return value
  end
  local copy = {}
  for key, entry in pairs(value) do
    copy[key] = copied(entry)
  end
  return copy
end

---@param kind string
---@param name any
---@return nil, string
local function unknown(kind, name)
  return nil, "the game has no " .. kind .. ' "' .. tostring(name) .. '"'
end

---@param piece any
---@return table?
local function itemOf(piece)
  if piece == nil or type(piece) == "string" then
    return itemsByKey[piece or ""]
  end
  local isData = type(piece) == "table"
  for _, tag in ipairs(isData and (piece.tags or piece.Tags or {}) or piece.getTags()) do
    if Facts.keysByTag[tag] then
      return itemsByKey[Facts.keysByTag[tag]]
    end
  end
  return itemsByKey[piece.memo or isData and (piece.key or piece.Memo) or ""]
end

---@param item table
---@param field string
---@param language table
---@return string
local function fieldIn(item, field, language)
  return (language.fields[item.key] or {})[field] or tostring(item.fields[field])
end

--- Returns one text with a tagged variant for each language.
---@param textIn fun(language: table): string
---@return string
local function joined(textIn)
  local variants = {}
  for index, language in ipairs(Facts.languages) do
    variants[index] = language.tag .. textIn(language)
  end
  return table.concat(variants)
end

local About = {}
Answers.about, Answers.unknown = About, unknown

---@param question table
function About.item(question)
  return copied(itemOf(question.piece))
end

---@param question table
function About.items(question)
  if not Facts.components[question.name or ""] then
    return unknown("component", question.name)
  end
  return copied(Facts.components[question.name])
end

---@param question table
function About.word(question)
  if not Facts.languages[1].words[question.name or ""] then
    return unknown("word", question.name)
  end
  return joined(function(language)
    local text = string.gsub(language.words[question.name], "{([%w_]+)}", function(name)
      local value = (question.values or {})[name]
      if value == nil then
        return "{" .. name .. "}"
      end
      local item = type(value) == "table" and itemOf(value)
      return item and fieldIn(item, "name", language) or tostring(value)
    end)
    return text
  end)
end

---@param question table
function About.text(question)
  local item, field = itemOf(question.piece), question.name or "name"
  if not item then
    return nil, "this is no piece of the game"
  elseif item.fields[field] == nil then
    return unknown("field", field)
  end
  return joined(function(language)
    return fieldIn(item, field, language)
  end)
end

---@param question table
function About.zone(question)
  local fixture = Facts.fixtures[question.name or ""]
  if not fixture then
    return unknown("zone", question.name)
  elseif fixture.isPerSeat and not question.seat then
    return nil, 'each seat has its own "' .. question.name .. '", so name a seat'
  end
  local memo = fixture.memo .. (fixture.isPerSeat and ":" .. question.seat or "")
  for _, thing in ipairs(getObjects()) do
    if thing.memo == memo then
      return thing
    end
  end
  return nil
end

---@param question table
---@return {answer: any, problem: string?}
function _G.ttsbAsk(question)
  if not About[question.about] then
    return { problem = question.about .. " needs a setup with steps" }
  end
  local answer, problem = About[question.about](question)
  return { answer = answer, problem = problem }
end

return Answers
