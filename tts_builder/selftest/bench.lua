-- luacheck: read globals getObjects spawnObjectData Time
-- Putting samples on the table, and waiting for them. All but `clear` is for use in a coroutine.
local Data = ...
local Bench = { prefix = Data.forms[1].prefix, TAG = "probe" }

local LONGEST_WAIT = 8 -- Seconds.

---@param isOver fun(): boolean
---@param seconds number?
---@return boolean whether it came true in time
function Bench.waitUntil(isOver, seconds)
  local deadline = Time.time + (seconds or LONGEST_WAIT)
  while not isOver() do
    if Time.time > deadline then
      return false
    end
    coroutine.yield(0)
  end
  return true
end

---@param seconds number
function Bench.pause(seconds)
  Bench.waitUntil(function()
    return false
  end, seconds)
end

---@param kind string? a type, such as "Deck"
---@return userdata[] what the probes have put on the table, and what that has become
function Bench.things(kind)
  local found = {}
  for _, thing in ipairs(getObjects()) do
    local isSample = not thing.isDestroyed() and thing.type ~= "Hand" and thing.getLuaScript() == ""
    if isSample and (kind == nil or thing.type == kind) then
      found[#found + 1] = thing
    end
  end
  return found
end

function Bench.clear()
  for _, thing in ipairs(Bench.things()) do
    thing.destruct()
  end
end

---Waits until nothing has moved for a while. What has only just been let go still counts as resting.
function Bench.settle()
  for _ = 1, 2 do
    Bench.pause(0.2)
    Bench.waitUntil(function()
      for _, thing in ipairs(Bench.things()) do
        if thing.spawning or thing.isSmoothMoving() or not thing.resting then
          return false
        end
      end
      return true
    end)
  end
end

---@class SampleSpot
---@field x number?
---@field y number?
---@field z number?
---@field rotation number[]?
---@field scale number?

---Spawns a sample locked, as a setup does, and waits until it has loaded.
---@param data table
---@param at SampleSpot?
---@return userdata
function Bench.hold(data, at)
  at = at or {}
  local turn, scale = at.rotation or { 0, 180, 0 }, at.scale or 1
  data.Locked = true
  -- stylua: ignore
  data.Transform = {
    posX = at.x or 0, posY = at.y or 1.6, posZ = at.z or 0,
    rotX = turn[1], rotY = turn[2], rotZ = turn[3],
    scaleX = scale, scaleY = 1, scaleZ = scale,
  }
  local thing = spawnObjectData({ data = data })
  Bench.waitUntil(function()
    return not thing.spawning and not thing.loading_custom
  end)
  Bench.pause(0.05)
  return thing
end

---Spawns a sample, lets it fall, and waits for the table to rest.
---@param data table
---@param at SampleSpot?
---@return userdata
function Bench.drop(data, at)
  local thing = Bench.hold(data, at)
  thing.setLock(false)
  Bench.settle()
  return thing
end

---@param name string of a sample's file
---@return string
function Bench.url(name)
  return Bench.prefix .. Data.files[name]
end

local SHEET_IDS = { card = 1, wideCard = 2, square = 3 }

---@param memo string
---@param face string? the sample's name
---@param shape integer? the sheet's `Type`
---@return table
function Bench.card(memo, face, shape)
  local id = SHEET_IDS[face or "card"] + 10 * (shape or 0)
  local sheet = { FaceURL = Bench.url(face or "card"), BackURL = Bench.url(face or "back"), Type = shape or 0 }
  sheet.NumWidth, sheet.NumHeight, sheet.BackIsHidden, sheet.UniqueBack = 1, 1, true, false
  local card = { Name = "Card", CardID = 100 * id, CustomDeck = { [id] = sheet }, Hands = true }
  card.Memo, card.Tags = memo, { Bench.TAG }
  card.Transform = { posX = 0, posY = 0, posZ = 0, rotX = 0, rotY = 0, rotZ = 0, scaleX = 1, scaleY = 1, scaleZ = 1 }
  return card
end

---@param count integer
---@return table a deck whose cards have the memos "card 1", "card 2" and so on
function Bench.deck(count)
  local deck = { Name = "Deck", ContainedObjects = {}, DeckIDs = {} }
  for index = 1, count do
    local card = Bench.card(string.format("card %d", index))
    deck.ContainedObjects[index], deck.DeckIDs[index], deck.CustomDeck = card, card.CardID, card.CustomDeck
  end
  return deck
end

---@param url string?
---@return table
function Bench.tile(url)
  local image = { ImageURL = url or Bench.url("tile"), ImageSecondaryURL = url and "" or Bench.url("tileBack") }
  image.CustomTile = { Type = 0, Thickness = 0.2, Stackable = false, Stretch = true }
  return { Name = "Custom_Tile", CustomImage = image }
end

---@param mesh string the sample's name
---@return table
function Bench.model(mesh)
  local url = Bench.url(mesh)
  local custom = { MeshURL = url, ColliderURL = url, DiffuseURL = Bench.url("tile"), Convex = true }
  custom.NormalURL, custom.MaterialIndex, custom.TypeIndex = "", 3, 0
  return { Name = "Custom_Model", CustomMesh = custom, ColorDiffuse = { r = 1, g = 1, b = 1 } }
end

---@return table
function Bench.die()
  local image = { ImageURL = Bench.url("die"), ImageSecondaryURL = "", CustomDice = { Type = 1 } }
  return { Name = "Custom_Dice", CustomImage = image, ColorDiffuse = { r = 1, g = 1, b = 1 } }
end

return Bench
