-- The game's kinds of object, and what their data must hold to be spawned.
local catalogue = ...
local W, check, copying = require("world"), require("check"), require("copying")
local faults = require("faults")

local type, next, floor, fail, slip = type, next, math.floor, faults.fail, faults.slip

local TYPES = {
  ["3DText"] = "3D Text",
  Bag = "Bag",
  Card = "Card",
  CardCustom = "Card",
  Calculator = "Calculator",
  Chinese_Checkers_Piece = "Checker",
  Counter = "Counter",
  Custom_Board = "Board",
  Custom_Dice = "Dice",
  Custom_Model_Bag = "Bag",
  Custom_Model_Infinite_Bag = "Infinite",
  Custom_Assetbundle_Bag = "Bag",
  Custom_Assetbundle_Infinite_Bag = "Infinite",
  Custom_PDF = "Tile",
  Custom_Tile = "Tile",
  Custom_Tile_Stack = "Tile",
  Custom_Token = "Tile",
  Custom_Token_Stack = "Tile",
  Digital_Clock = "Clock",
  Domino = "Domino",
  FogOfWar = "FogOfWar",
  FogOfWarTrigger = "Fog",
  HandTrigger = "Hand",
  Infinite_Bag = "Infinite",
  LayoutZone = "Layout",
  ["Metal Ball"] = "Figurine",
  Notecard = "Notecard",
  PlayerPawn = "Figurine",
  Quarter = "Coin",
  RandomizeTrigger = "Randomize",
  ScriptingTrigger = "Scripting",
  Tablet = "Tablet",
}
local FAMILIES = {
  { "^Deck", "Deck" },
  { "^Die_", "Dice" },
  { "^Block", "Block" },
  { "^Chip", "Chip" },
  { "^Figurine_", "Figurine" },
  { "_[Bb]oard$", "Board" },
  { "^Checker", "Checker" },
  { "^Chess", "Chess" },
  { "^rpg_", "rpgFigurine" },
  { "^Tileset_", "Tileset" },
  { "^go_game_bowl", "Infinite" },
  { "^go_game_", "GoPiece" },
  { "^Mahjong_", "Domino" },
  { "^PiecePack_", "Piecepack" },
  { "^backgammon_", "Backgammon Piece" },
}
local OTHERS = W.set([[Ball Bowl Custom_Assetbundle Custom_Assetbundle_Stack Custom_Model
  Custom_Model_Stack Mp3 MP3_Player reversi_chip]])
local MESH_TYPES = { "Figurine", "Dice", "Coin", "Board", "Chip", "Bag", "Infinite" }

catalogue.ZONES = W.set("Fog FogOfWar Hand Layout Randomize Scripting")
catalogue.TRANSFORM =
  { "posX", "posY", "posZ", "rotX", "rotY", "rotZ", "scaleX", "scaleY", "scaleZ" }

---@return string? what scripts read as `type`; nil for a name that the game does not know
function catalogue.typeOf(data)
  local name = data.Name
  if TYPES[name] then
    return TYPES[name]
  elseif OTHERS[name] then
    local custom = data.CustomMesh or data.CustomAssetbundle
    return type(custom) == "table" and MESH_TYPES[custom.TypeIndex] or "Generic"
  end
  for _, family in ipairs(type(name) == "string" and FAMILIES or {}) do
    if string.find(name, family[1]) then
      return family[2]
    end
  end
end

local function sumOf(t)
  return t.posX + t.posY + t.posZ + t.rotX + t.rotY + t.rotZ + t.scaleX + t.scaleY + t.scaleZ
end

-- A quick test that a transform has its nine finite numbers.
function catalogue.isWhole(transform)
  local isSummed, sum = pcall(sumOf, transform)
  return isSummed and sum - sum == 0
end

local function listOf(value)
  return type(value) == "table" and value or {}
end
catalogue.listOf = listOf

local function numberKeys(source)
  for key in next, source do
    if type(key) ~= "number" then
      local result = {}
      for name, value in next, source do
        result[tonumber(name) or name] = value
      end
      return result
    end
  end
  return source
end

local function labelOf(data)
  local label = data.Nickname ~= "" and data.Nickname or data.Memo or data.Name
  return '"' .. tostring(label) .. '"'
end

local function checkCard(card, id, sheets)
  local sheet = listOf(sheets)[floor(id / 100)]
  local own = listOf(card.CustomDeck)[floor(id / 100)]
  local help = "give CustomDeck an entry for each CardID // 100"
  if id >= 100 and type(sheet) ~= "table" then
    slip(
      "the card " .. labelOf(card) .. " has CardID " .. id .. ", but CustomDeck has no such sheet",
      help
    )
  elseif
    sheet and id % 100 >= (tonumber(sheet.NumWidth) or 10) * (tonumber(sheet.NumHeight) or 7)
  then
    slip("the card " .. labelOf(card) .. " has CardID " .. id .. ", which is outside its sheet")
  elseif sheet and type(own) == "table" and own.FaceURL ~= sheet.FaceURL then
    help = "two sheets share an id: renumber one of them"
    slip("the card " .. labelOf(card) .. " would show a face from another sheet", help)
  end
end

local function checkDeck(deck)
  local cards, ids = listOf(deck.ContainedObjects), listOf(deck.DeckIDs)
  if #cards < 2 then
    slip("a deck needs two cards or more, but this has " .. #cards, "spawn a single card as a Card")
  elseif #ids ~= #cards then
    slip("a deck has " .. #cards .. " cards but " .. #ids .. " DeckIDs")
  end
  for index, card in ipairs(cards) do
    if tonumber(ids[index]) ~= card.CardID or not card.CardID then
      return slip("entry " .. index .. " of DeckIDs is not the CardID of that card")
    end
    checkCard(card, card.CardID, deck.CustomDeck)
  end
end

-- The deck's own list of sheets is the authority; that of a card inside is often stale.
local function giveCardsTheirSheets(deck)
  for index, card in ipairs(listOf(deck.ContainedObjects)) do
    card.CardID = tonumber(listOf(deck.DeckIDs)[index]) or card.CardID or 0
    local id = floor(card.CardID / 100)
    local sheet = listOf(deck.CustomDeck)[id]
    card.CustomDeck = sheet and { [id] = sheet } or card.CustomDeck
  end
end

local function checkSpawnable(data, kind)
  if not kind then
    fail(
      "the game has no object named " .. check.described(data.Name),
      "Name is a type, such as Card"
    )
  elseif kind == "Deck" then
    checkDeck(data)
  elseif kind == "Card" then
    checkCard(
      data,
      data.CardID or slip("the card " .. labelOf(data) .. " has no CardID") or 0,
      data.CustomDeck
    )
  elseif data.Name == "Custom_Model" and not listOf(data.CustomMesh).MeshURL then
    slip("the model " .. labelOf(data) .. " has no CustomMesh with a MeshURL")
  end
end

-- Brings data into the one form that the model reads. Only a script's data is judged.
function catalogue.admit(data, isFromScript)
  if type(data.CustomDeck) == "table" then
    data.CustomDeck = numberKeys(data.CustomDeck)
  end
  if type(data.DeckIDs) == "table" and not data.ContainedObjects then -- As old saves have a deck.
    data.ContainedObjects = {}
    for index, id in ipairs(data.DeckIDs) do
      data.ContainedObjects[index] = { Name = "Card", CardID = id, Transform = data.Transform }
    end
  end
  if type(data.States) == "table" then
    data.States = numberKeys(data.States)
    for _, state in next, data.States do
      catalogue.admit(check.table(state, "a state"), isFromScript)
    end
  end
  if data.CardID then
    data.CardID = tonumber(data.CardID)
  end
  local contents = data.ContainedObjects
  for index = 1, contents and #check.table(contents, "ContainedObjects") or 0 do
    local entry = check.table(contents[index], "each of ContainedObjects")
    if data.DeckIDs then
      entry.CustomDeck = type(entry.CustomDeck) == "table" and numberKeys(entry.CustomDeck) or nil
      entry.CardID = tonumber(entry.CardID)
    else
      catalogue.admit(entry, isFromScript)
    end
  end
  local kind = catalogue.typeOf(data)
  if isFromScript then
    checkSpawnable(data, kind)
  end
  if kind == "Deck" then
    giveCardsTheirSheets(data)
  elseif kind == "Infinite" and not contents and string.find(data.Name, "^go_game_bowl") then
    data.ContainedObjects = { { Name = string.gsub(data.Name, "bowl", "piece") } }
  end
  return data
end

local function sheetIdFor(sheets, id, sheet)
  while
    sheets[id] and (sheets[id].FaceURL ~= sheet.FaceURL or sheets[id].BackURL ~= sheet.BackURL)
  do
    id = id + 1
  end
  return id
end

-- Writes DeckIDs and CustomDeck from the cards, renumbering sheets whose ids clash.
function catalogue.listCards(deck)
  local cards, ids, sheets = {}, {}, {}
  for index, card in ipairs(deck.ContainedObjects) do
    local cardId = card.CardID or 0
    local id = floor(cardId / 100)
    local sheet = listOf(card.CustomDeck)[id]
    local freeId = sheet and sheetIdFor(sheets, id, sheet) or id
    if freeId ~= id then
      card, cardId = copying.shallow(card), freeId * 100 + cardId % 100
      card.CardID, card.CustomDeck = cardId, { [freeId] = sheet }
    end
    cards[index], ids[index], sheets[freeId] = card, cardId, sheet or sheets[freeId]
  end
  deck.ContainedObjects, deck.DeckIDs, deck.CustomDeck = cards, ids, next(sheets) and sheets or nil
end

-- Cards may enter a hand, and hide when face down, unless their data says otherwise.
function catalogue.usesHands(data)
  return data.Hands == true or data.Hands == nil and TYPES[data.Name or ""] == "Card"
end

function catalogue.hidesFaceDown(data, kind)
  local isCards, flag = kind == "Card" or kind == "Deck", data.HideWhenFaceDown
  return flag == nil and isCards or flag == true and (isCards or W.facts.hide_flag_holds_on_tiles)
end

local lowered = setmetatable({}, {
  __index = function(known, tag)
    known[tag] = type(tag) == "string" and string.lower(tag)
    return known[tag]
  end,
})

-- Tags ignore case.
function catalogue.hasTag(data, tag)
  local tags = data.Tags
  if type(tags) == "table" then
    local wanted = lowered[tag]
    for index = 1, #tags do
      if lowered[tags[index]] == wanted then
        return true
      end
    end
  end
  return false
end
