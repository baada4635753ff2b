-- What your own Lua sees of the game: local game = require("tts_builder")
-- In an object's script, use it from onLoad on: before that, Global may not have loaded.
-- luacheck: read globals Global self

---@class tts_builder
local game = {}

---@alias tts_builder.Object userdata|table
---@alias tts_builder.Seat "White"|"Brown"|"Red"|"Orange"|"Yellow"|"Green"|"Teal"|"Blue"|"Purple"|"Pink"

---@class tts_builder.Item One design of piece.
---@field key string "<component>/<id>".
---@field component string
---@field id string
---@field name string In the source language.
---@field count integer How many copies the game has.
---@field fields table<string, any> In the source language, so that rules hold in every translation.

---@class tts_builder.Piece One copy of an item, on the table.
---@field item tts_builder.Item
---@field object tts_builder.Object The piece itself, or the deck, bag or stack that it is in.
---@field guid string Its own, as takeObject needs it.
---@field face "up"|"down"

---@class tts_builder.Press
---@field button string Its name in the game file.
---@field player tts_builder.Seat? Who pressed.
---@field piece string? The GUID of the piece that it was pressed on.

---@param question table
---@return any
local function ask(question)
  local inGlobal = _G["ttsbAsk"]
  local reply = inGlobal and inGlobal(question) or Global.call("ttsbAsk", question)
  if reply.problem then
    error(reply.problem, 3)
  end
  return reply.answer
end

--- Returns the item of a piece, or nil for what is none, such as a deck.
---@param piece tts_builder.Object|string? An object, an entry of getObjects(), or an item's key.
---@return tts_builder.Item?
function game.item(piece)
  local item = ask({ about = "item", piece = piece })
  return item
end

--- Returns a component's items, in the order of the game file.
---@param component string
---@return tts_builder.Item[]
function game.items(component)
  local items = ask({ about = "items", name = component })
  return items
end

--- Returns one of the game's `words`, as each player reads it. It cannot be joined to other text.
---@param key string
---@param values table<string, string|number|tts_builder.Item>? For each {name} in it.
---@return string
function game.word(key, values)
  local text = ask({ about = "word", name = key, values = values })
  return text
end

--- Returns a field of a piece, as each player reads it.
---@param piece tts_builder.Object|tts_builder.Item|string
---@param field string? By default its name.
---@return string
function game.text(piece, field)
  local text = ask({ about = "text", piece = piece, name = field })
  return text
end

--- Returns one of the game's `zones`, or else of its `texts`.
---@param name string
---@param seat tts_builder.Seat? If each seat has its own.
---@return tts_builder.Object?
function game.zone(name, seat)
  local zone = ask({ about = "zone", name = name, seat = seat })
  return zone
end

--- Returns what lies at a place now: spot by spot, and each pile from its top.
---@param place string
---@param owner tts_builder.Seat|tts_builder.Object? The seat or the piece that has the place.
---@return tts_builder.Piece[]
function game.pieces(place, owner)
  local pieces = ask({ about = "pieces", name = place, owner = owner })
  return pieces
end

--- Returns the seats that play, clockwise. Before setup there are none.
---@return tts_builder.Seat[]
function game.players()
  local players = ask({ about = "players" })
  return players
end

--- Returns a counter's value, or nil before setup.
---@param name string
---@param seat tts_builder.Seat? If each seat has its own.
---@return integer?
function game.counter(name, seat)
  local value = ask({ about = "counter", name = name, seat = seat })
  return value
end

--- Sets a counter as far as its bounds allow, and returns what it then is.
---@param name string
---@param value number
---@param seat tts_builder.Seat? If each seat has its own.
---@param by tts_builder.Seat? Who did it. The change is then announced.
---@return integer?
function game.setCounter(name, value, seat, by)
  local after = ask({ about = "setCounter", name = name, value = value, seat = seat, by = by })
  return after
end

--- Returns the last press of one of the game's buttons, since setup or loading.
---@return tts_builder.Press?
function game.lastPress()
  local press = ask({ about = "lastPress" })
  return press
end

--- Has a global function of this script called with each press, once its pieces have moved.
---@param name string The function's name. It gets a tts_builder.Press.
function game.afterButton(name)
  ask({ about = "afterButton", name = name, owner = not _G["ttsbAsk"] and self or nil })
end

return game
