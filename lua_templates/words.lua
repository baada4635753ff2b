-- Messages. One is { key, name = value, ... }, and a value is text, a number or a message.
local Words = {}

Words.TINT, Words.PROBLEM_TINT = { 1, 1, 1 }, { 1, 0.6, 0.4 }

local BREAK = "​" -- A space without width.

local function numeral(number)
  local hundredths = math.floor(number * 100 + 0.5)
  local form = hundredths % 100 == 0 and "%.0f" or hundredths % 10 == 0 and "%.1f" or "%.2f"
  return string.format(form, hundredths / 100 + 0)
end

--- The game has no escape for its tags, so an invisible character breaks them.
local function literal(text)
  text = string.gsub(text, "%[(/?[%w%-]+[%]=])", "[" .. BREAK .. "%1")
  text = string.gsub(text, "{(%a%a[%w%-]*})", "{" .. BREAK .. "%1")
  text = string.gsub(text, "<", "<" .. BREAK)
  return text
end

local function rendered(message, language)
  if type(message) == "number" then
    return numeral(message)
  elseif type(message) == "string" then
    return message
  elseif message.text then
    return literal(language.values and language.values[message.text] or message.text)
  end
  local parts, text = {}, not message.list and language.texts[message[1]]
  if type(text) == "string" then
    text = string.gsub(text, "{(%a+)}", function(name)
      return rendered(message[name] or "{" .. name .. "}", language)
    end)
    return text
  end
  -- A text with values is a list of its parts, and of the numbers of its values.
  for index, part in ipairs(message.list or text) do
    local value = text and type(part) == "number" and message.values[part]
    parts[index] = rendered(value or part, language)
  end
  return table.concat(parts, text and "" or ", ")
end

--- Returns the message that shows the value of an expression.
function Words.value(value)
  if type(value) ~= "table" then
    return type(value) == "number" and value or { text = Values.text(value) }
  elseif value.is == "seat" then
    return Words.seat(value.color)
  elseif value.is == "piece" then
    return Words.value(value.fields.name ~= "" and value.fields.name or value.fields.id)
  elseif value.is == "spot" then
    return Words.value(Values.field(value, value.fields.name and "name" or "number"))
  end
  return { list = Values.each(value.is == "place" and Places.pieces(value) or value, Words.value) }
end

--- Returns the message in the language that the game was written in.
function Words.plain(message)
  return rendered(message, Game.words.source or Game.words.shown[1])
end

--- Returns the message so that each player reads it in their own language.
function Words.shown(message)
  local variants = {}
  for index, language in ipairs(Game.words.shown) do
    variants[index] = language.tag .. rendered(message, language)
  end
  return table.concat(variants)
end

--- Returns the message for where the game may not read language tags: on objects and in menus.
function Words.untagged(message)
  return rendered(message, Game.words.shown[1])
end

function Words.host()
  for _, player in ipairs(Player.getPlayers()) do
    if player.host then
      return player.color
    end
  end
  return nil
end

--- Tells one seat, or without one everybody. The host reads what is meant for an empty seat.
function Words.tell(message, color, tint)
  if not color then
    broadcastToAll(Words.shown(message), tint or Words.TINT)
  elseif color == "Grey" then
    for _, spectator in ipairs(Player.getSpectators()) do
      spectator.broadcast(Words.shown(message), tint or Words.TINT)
    end
  elseif Player[color].seated then
    broadcastToColor(Words.shown(message), color, tint or Words.TINT)
  elseif Words.host() and Words.host() ~= "Grey" then
    local relayed = { "message_for_seat", seat = Words.seat(color), what = message }
    broadcastToColor(Words.shown(relayed), Words.host(), tint or Words.TINT)
  end
end

function Words.seat(color)
  local key = "seat_" .. string.lower(color)
  return Game.words.shown[1].texts[key] and { key } or color
end

return Words
