-- The game's own pieces: the faces of its dice, and the names by which `spawnObject` knows them.
local stock = ...
local W = require("world")

---@param text string the rotation that puts each value on top, from 1 up
---@param values string[]? in place of the numbers
---@return table[] as `RotationValues` in a save
local function faces(text, values)
  local list = {}
  for x, y, z in string.gmatch(text, "(%S+),(%S+),(%S+)") do
    local rotation = { x = tonumber(x), y = tonumber(y), z = tonumber(z) }
    list[#list + 1] = { Value = values and values[#list + 1] or #list + 1, Rotation = rotation }
  end
  return list
end

-- As saves that the game wrote have them. A custom die has those of the stock die of its shape.
local FACES = {
  Die_4 = faces("18,-241,-120 -90,-60,0 18,-121,0 18,0,-240"),
  Die_6 = faces("-90,0,0 0,0,0 0,0,-90 0,0,90 0,0,-180 90,0,0"),
  Die_6_Rounded = faces("0,0,0 90,0,0 0,0,90 0,0,-90 -90,0,0 0,0,-180"),
  Die_8 = faces([[-33,0,90 -33,0,180 33,180,-180 33,180,90 33,180,-90 33,180,0 -33,0,0 -33,0,-90]]),
  Die_10 = faces([[-38,0,234 38,180,-233 -38,0,20 38,180,-17 -38,0,90 38,180,-161 -38,0,307
    38,180,-304 -38,0,163 38,180,-90]]),
  Die_12 = faces([[27,0,72 27,0,144 27,0,-72 -27,180,180 90,180,0 27,0,-144 -27,180,36 -90,180,0
    27,0,0 -27,180,108 -27,108,-36 -27,36,-108]]),
  Die_20 = faces([[-11,60,17 52,-60,-17 -11,-180,90 -11,-180,162 -11,-60,234 -11,-180,306 52,-60,55
    52,-60,198 52,-60,127 52,-180,-90 308,0,90 306,-240,-52 -52,-240,18 307,120,233 11,120,-234
    11,0,54 11,-120,-17 11,0,-90 -52,-240,-198 11,0,-162]]),
  Quarter = faces("0,90,180 0,-90,0", { "Heads", "Tails" }),
}
FACES.Die_Piecepack = FACES.Die_6
local CUSTOM_DICE = { [0] = "Die_4", "Die_6", "Die_8", "Die_10", "Die_12", "Die_20" }

---@param data table an object in save format
---@return table[] the rotation values that the game gives it if it has none
function stock.rotationValues(data)
  local image = type(data.CustomImage) == "table" and data.CustomImage or {}
  local custom = type(image.CustomDice) == "table" and image.CustomDice.Type or 1
  local own = FACES[data.Name == "Custom_Dice" and CUSTOM_DICE[custom] or data.Name or ""] or {}
  if W.facts.dice_have_our_values then
    return own
  end
  local reversed = {}
  for index, face in ipairs(own) do
    reversed[index] = { Value = face.Value, Rotation = own[#own + 1 - index].Rotation }
  end
  return reversed
end

-- Patterns for the names of the game's menus, in lower case, and the type that each means.
local MENU_NAMES = {
  { "^d6 [bgr]%l+$", "Die_6_Rounded" },
  { "^d(%d+)$", "Die_%1" },
  { "^d(%d+) chrome$", "Die_%1" },
  { "^%l+ dice$", "Die_Piecepack" },
  { "^%l+ (%d+)$", "Chip_%1" },
  { "^%l+ pawn$", "PlayerPawn" },
  { "^%l+ ball$", "Chinese_Checkers_Piece" },
  { "^(%l+) checker$", "Checker_%1" },
  { "^(%l+) backgammon$", "backgammon_piece_%1" },
  { "^go piece (%l+)$", "go_game_piece_%1" },
  { "^go bowl (%l+)$", "go_game_bowl_%1" },
  { "^blue rectangle$", "BlockRectangle" },
  { "^red square$", "BlockSquare" },
  { "^green triangle$", "BlockTriangle" },
  { "^custom deck$", "DeckCustom" },
  { "^custom figurine$", "Figurine_Custom" },
  { "^standard deck$", "Deck" },
  { "^random card$", "Card" },
  { "^joker$", "Card" },
  { "^loot bag$", "Bag" },
}
local NAMES = {}
for name in
  string.gmatch(
    [[3DText Bag BlockRectangle BlockSquare BlockTriangle Bowl Calculator Card CardCustom Checker_black
    Checker_red Checker_white Checker_Board Chess_Board Chinese_Checkers_Board Chinese_Checkers_Piece
    Counter Custom_Assetbundle Custom_Board Custom_Dice Custom_Model Custom_PDF Custom_Tile Custom_Token
    Deck DeckCustom Die_4 Die_6 Die_6_Rounded Die_8 Die_10 Die_12 Die_20 Digital_Clock Domino
    Figurine_Custom FogOfWar FogOfWarTrigger Go_Board HandTrigger Infinite_Bag LayoutZone Notecard
    PlayerPawn Quarter RandomizeTrigger ScriptingTrigger Tablet backgammon_board reversi_board
    reversi_chip]],
    "%S+"
  )
do
  NAMES[string.lower(name)] = name
end

---@param given string `spawnObject`'s type, in any case, or a name from the game's menus
---@return string
function stock.nameOf(given)
  local lower = string.lower(given)
  local known = NAMES[(string.gsub(lower, " ", "_"))]
  for _, entry in ipairs((known or lower == "metal ball") and {} or MENU_NAMES) do
    if string.find(lower, entry[1]) then
      return (string.gsub(lower, entry[1], entry[2]))
    end
  end
  return known or given
end
