-- luacheck: read globals UI
-- What a script cannot see. Each question shows something, and "yes" is what we rely on.
local Bench = ...

local TAGGED = "{en}One{de}Eins"

---@class Question
---@field id string
---@field name string for the report
---@field text string
---@field show fun()? puts the thing in question on the table
---@field element string? the id of the panel's line that it is about
---@field isNoted boolean?

---@type Question[]
return {
  {
    id = "upright",
    name = "Words on a card, a tile and a mesh are upright",
    text = 'Seen from the White seat, do all three pieces say "Read me", upright and not mirrored?',
    show = function()
      Bench.hold(Bench.card(""), { x = -5, y = 1.2 })
      Bench.hold(Bench.tile(), { y = 1.2 })
      Bench.hold(Bench.model("plate"), { x = 3, y = 1.2 })
    end,
  },
  {
    id = "die_face",
    name = "The cell of a die's image is the face that we take it for",
    text = 'Does the top of the die say "SIX"?',
    show = function()
      Bench.hold(Bench.die(), { rotation = { 90, 0, 0 } }).setScale({ 3, 3, 3 })
    end,
  },
  {
    id = "hidden_name",
    name = "A face-down tile hides its name",
    text = 'Point at the face-down tile for two seconds. Does its name, "Secret", stay hidden?',
    show = function()
      local tile = Bench.tile()
      tile.Nickname, tile.HideWhenFaceDown = "Secret", true
      Bench.drop(tile, { rotation = { 0, 180, 180 } })
    end,
  },
  {
    id = "hidden_hand",
    name = "An empty seat's hand hides its card",
    text = 'A card is in the hand of an empty seat. Is its face, "Read me", hidden from you?',
    show = function()
      Bench.putInHand(Bench.emptySeat() or "Green")
    end,
  },
  {
    id = "tags_in_names",
    name = "Language tags work in a piece's name",
    text = 'Point at the cube. Is its name one word, "One" or "Eins", without braces?',
    show = function()
      Bench.hold({ Name = "BlockSquare", Nickname = TAGGED })
    end,
  },
  {
    id = "tags_set",
    name = "Language tags work in a label that a script sets",
    text = 'Is the gold line below one word, "One" or "Eins", without braces?',
    element = "set",
    show = function()
      UI.setAttribute("set", "text", TAGGED)
    end,
  },
  {
    id = "tags_static",
    name = "Language tags work in static XML",
    text = 'And is this gold line one word, "Two" or "Zwei", without braces?',
    element = "static",
    isNoted = true,
  },
  {
    id = "font",
    name = "The panel's font has Japanese and Chinese",
    text = "Does the gold line below show Japanese and Chinese signs, with no empty boxes?",
    element = "scripts",
  },
}
