-- The table as rows of plain values, for Python. readout.py reads them in the same order.
local readout = ...
local W, catalogue, containers = require("world"), require("catalogue"), require("containers")
local poses, space, things = require("poses"), require("space"), require("things")
local hiders = require("hiders")

local type, find = type, string.find
local KEY_TAG = "^tts_builder_is_"

local isKeyTag = {}
local rows, count, newPoses

local function text(value)
  return type(value) == "string" and value or ""
end

-- A piece is known by its Memo or, if it was imported with a Memo of its own, by a tag.
local function keyOf(data)
  local tags = data.Tags
  for index = 1, type(tags) == "table" and #tags or 0 do
    local tag = tags[index] or ""
    if isKeyTag[tag] == nil then
      isKeyTag[tag] = find(text(tag), KEY_TAG) ~= nil
    end
    if isKeyTag[tag] then
      return tag
    end
  end
  return data.Memo
end

-- The labels are joined into one string, which Python can look up as it is.
local function labelOf(data)
  local name = data.Nickname
  return text(keyOf(data)) .. "\0" .. text(name ~= "" and name or data.Name)
end

local function addRow(role, data, guid, pose, bottom, top)
  if not pose.isDescribed then
    pose.isDescribed = true
    newPoses[#newPoses + 1] = { id = pose.id, shape = pose.shape.id, transform = pose.transform }
  end
  local at = count
  rows[at + 1], rows[at + 2], rows[at + 3] = role, labelOf(data), guid
  rows[at + 4], rows[at + 5], rows[at + 6], count = pose.id, bottom, top, at + 6
end

local function baggedPose(data, kind)
  local scale = catalogue.listOf(data.Transform)
  local sx, sy, sz =
    tonumber(scale.scaleX) or 1, tonumber(scale.scaleY) or 1, tonumber(scale.scaleZ) or 1
  return poses.of(poses.shapeOf(data, kind), 0, 180, 0, sx, sy, sz)
end

local function addBagged(role, contents, middle)
  for _, data in ipairs(contents) do
    local kind = catalogue.typeOf(data)
    if kind ~= "Deck" then
      local pose = baggedPose(data, kind)
      for _ = 1, data.Number and find(text(data.Name), "Stack$") and tonumber(data.Number) or 1 do
        addRow(role, data, text(data.GUID), pose, middle - pose.halfY, middle + pose.halfY)
      end
    end
    if data.ContainedObjects then
      addBagged(kind == "Infinite" and "endless" or role, data.ContainedObjects, middle)
    end
  end
end

local function addCards(deck)
  local cards = deck.contents
  local step = (deck.top - deck.bottom) / #cards
  for level = 1, #cards do
    local card = cards[deck.pose.isDown and #cards - level + 1 or level]
    local bottom = deck.bottom + step * (level - 1)
    addRow("card", card, text(card.GUID), deck.pose, bottom, bottom + step)
  end
end

local function addThing(thing, leftoversTag)
  local kind, data = thing.type, thing.data
  local stacked = not thing.contents and data.Number and containers.quantity(thing) or 0
  local role = (kind == "Deck" or stacked > 1) and "deck"
    or thing.contents and "bag"
    or kind == "Dice" and "die"
    or "loose"
  addRow(role, data, thing.guid, thing.pose, thing.bottom, thing.top)
  local support = thing.support
  if not support and thing.cells and thing.bottom > W.TABLE_TOP + 0.01 then
    support = space.highest(space.beneath(thing), thing)
  end
  local at, pose = count, thing.pose
  local showsName = data.Tooltip ~= false
    and text(data.Nickname) ~= ""
    and not (pose.isDown and catalogue.hidesFaceDown(data, kind))
  rows[at + 1], rows[at + 2], rows[at + 3] = thing.serial, thing.x + pose.x, thing.z + pose.z
  rows[at + 4], rows[at + 5], rows[at + 6], count =
    support and support.serial or 0, thing.isLocked, showsName, at + 6
  if stacked > 1 then
    local step = (thing.top - thing.bottom) / stacked
    for level = 1, stacked do
      local bottom = thing.bottom + step * (level - 1)
      addRow("card", data, thing.guid, pose, bottom, bottom + step)
    end
  elseif role == "deck" then
    addCards(thing)
  elseif role == "bag" then
    role = catalogue.hasTag(data, leftoversTag) and "leftover"
      or kind == "Infinite" and "endless"
      or "bagged"
    addBagged(role, thing.contents, (thing.bottom + thing.top) / 2)
  end
end

local function isHidden(thing, hiddenTags)
  if thing.serial <= W.savedThings then
    for _, tag in ipairs(hiddenTags) do
      if catalogue.hasTag(thing.data, tag) then
        return true
      end
    end
  end
end

-- Each thing on the table has two rows, followed by one for each piece that it holds.
---@return table facts that few things have, table rows
function readout.read(hiddenTags, leftoversTag)
  rows, count, newPoses = {}, 0, {}
  local held, intruders, values, hidden = {}, {}, {}, {}
  for _, thing in ipairs(W.things) do
    if not (thing.isZone or thing.isDestroyed or isHidden(thing, hiddenTags)) then
      addThing(thing, leftoversTag)
      local zone = thing.hand or space.handZoneAt(thing.x, thing.y, thing.z)
      if zone then
        table.insert(
          thing.hand and held or intruders,
          { thing.serial, text(zone.data.FogColor), thing.isStray or false }
        )
      end
      if thing.hiders or thing.invisibleHiders then
        hidden[#hidden + 1] =
          { thing.serial, hiders.seatsOf(thing.hiders), hiders.seatsOf(thing.invisibleHiders) }
      end
      if thing.type == "Dice" then
        values[#values + 1] = { thing.serial, things.valueOf(thing) or false }
      end
    end
  end
  return { poses = newPoses, held = held, intruders = intruders, values = values, hidden = hidden },
    rows
end
