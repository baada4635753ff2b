-- Save data for the objects of an arrangement, made from that of the pieces in the master box.
local ObjectData = {}

local Tags = Game.tags
local BAG_REST, ENDLESS_BAG_REST = -0.185, -0.016
local RANDOM_ORDER = 2
local D6_ROTATIONS = { { -90, 0 }, { 0, 0 }, { 0, -90 }, { 0, 90 }, { 0, -180 }, { 90, 0 } }

ObjectData.D6_ROTATIONS = D6_ROTATIONS

local function shallowCopy(data)
  local copy = {}
  for key, value in next, data do
    copy[key] = value
  end
  return copy
end

function ObjectData.hasTag(data, wanted)
  for _, tag in ipairs(data.Tags or {}) do
    if tag == wanted then
      return true
    end
  end
  return false
end

local function letter(digits)
  return string.char(tonumber(digits, 16))
end

--- Returns "<component>/<id>". An imported piece with a memo of its own has that in a tag, in hex.
function ObjectData.keyOf(memo, tags)
  if Game.itemsByKey[memo or ""] then
    return memo
  end
  for _, tag in ipairs(tags or {}) do
    if string.sub(tag, 1, #Tags.key) == Tags.key then
      memo = Game.keysByTag[tag] or string.gsub(string.sub(tag, #Tags.key + 1), "%x%x", letter)
    end
  end
  return memo or ""
end

--- Returns the item of a chip or a stack of chips. A stack keeps only its worth and its number.
function ObjectData.chipOf(data)
  local name = data.Name == "ChipStack" and string.format("Chip_%d", data.MeshIndex or 0)
  return Game.itemsByKey[Game.chips[name or data.Name or ""] or ""]
end

function ObjectData.isDeck(data)
  return data.Name == "Deck" or data.Name == "DeckCustom"
end

--- Returns a deck's cards, each able to stand alone: inside, their own sheet may be stale.
function ObjectData.cardsOf(deck)
  local cards, sheets = deck.ContainedObjects or {}, deck.CustomDeck or {}
  for _, card in ipairs(cards) do
    local id = math.floor(card.CardID / 100)
    if sheets[id] then
      card.CustomDeck = { [id] = sheets[id] }
    end
  end
  return cards
end

--- Returns one object for `cards`, which run from the back of the deck to its face.
function ObjectData.deckOf(cards)
  local first = cards[1]
  if #cards == 1 then
    return first
  end
  local deck = {
    Name = "Deck",
    Transform = first.Transform,
    ColorDiffuse = first.ColorDiffuse,
    SidewaysCard = true,
    Hands = false,
    HideWhenFaceDown = first.HideWhenFaceDown,
    DeckIDs = {},
    CustomDeck = {},
    ContainedObjects = cards,
  }
  for index, card in ipairs(cards) do
    local id = math.floor(card.CardID / 100)
    deck.DeckIDs[index] = card.CardID
    deck.CustomDeck[id] = card.CustomDeck and card.CustomDeck[id]
    deck.SidewaysCard = deck.SidewaysCard and card.SidewaysCard == true
  end
  return deck
end

--- Returns a function that gives an item's copies in the master box, reading each bag once.
function ObjectData.masterBox()
  local unread, copies = getObjectsWithTag(Tags.box), {}
  return function(item)
    while not copies[item.key] and #unread > 0 do
      for _, data in ipairs(table.remove(unread).getData().ContainedObjects or {}) do
        local key = ObjectData.keyOf(data.Memo, data.Tags)
        local alike = copies[key] or { used = 0 }
        copies[key], alike[#alike + 1] = alike, data
      end
    end
    return copies[item.key]
  end
end

--- Marks a piece as ours, with all that came in it, and drops the marks of its former use.
local function mark(data, isFromBox)
  local tags = { Tags.piece }
  for index = 1, data.Tags and #data.Tags or 0 do
    if not Game.isScriptTag[data.Tags[index]] then
      tags[#tags + 1] = data.Tags[index]
    end
  end
  data.Tags = tags
  for index = 1, isFromBox and data.ContainedObjects and #data.ContainedObjects or 0 do
    mark(data.ContainedObjects[index], true)
  end
end

--- Returns which state saved data is in: the one that its `States` lack.
local function stateOf(data)
  local number = 1
  while data.States and (data.States[number] or data.States[tostring(number)]) do
    number = number + 1
  end
  return number
end

--- Returns the data of a piece in its state `number`, with each of its states marked as ours.
local function inState(piece, data, number)
  local all, now = {}, stateOf(data)
  for index = 1, #piece.item.states do
    local state = index == now and data or data.States and (data.States[index] or data.States[tostring(index)])
    if not state then
      Values.stop({ "message_box_damaged", piece = piece.item.key })
    end
    all[index] = shallowCopy(state)
    all[index].States = nil
    mark(all[index], false)
  end
  local chosen = all[number]
  all[number] = nil
  chosen.States, chosen.Transform = all, data.Transform
  return chosen
end

local function pieceData(piece, copiesOf)
  local data = piece.data or (piece.record and not piece.isBare and piece.record.object.getData())
  if not data then
    local copies = copiesOf(piece.item.states and Game.itemsByKey[piece.item.states[1]] or piece.item)
    if copies and (piece.item.component.isEndless or piece.isBare) then
      data = shallowCopy(copies[1])
      data.GUID = nil
    elseif copies then
      copies.used = copies.used + 1
      data = copies[copies.used]
    end
    if not data then
      Values.stop({ "message_box_damaged", piece = piece.item.key })
    end
  end
  if not piece.isForeign then
    mark(data, not piece.record)
  end
  data = piece.item.states and inState(piece, data, piece.item.state) or data
  data.Locked = false
  return data
end

local function bagData(object, contents)
  local former, first = object.former, object.pieces[1]
  if former then
    for _, extra in ipairs(former.extras) do
      contents[#contents + 1] = extra
    end
    former.data.ContainedObjects = #contents > 0 and contents or nil
    return former.data
  end
  local data = {
    Name = "Bag",
    Nickname = first.item.component.title,
    Transform = { scaleX = 1, scaleY = 1, scaleZ = 1 },
    ColorDiffuse = { r = 0.55, g = 0.42, b = 0.27 },
    Tags = { Tags.piece },
    MaterialIndex = -1,
    MeshIndex = -1,
    Bag = { Order = RANDOM_ORDER },
    ContainedObjects = contents,
  }
  local isOneItem = object.bag ~= "leftovers"
  for _, piece in ipairs(object.pieces) do
    isOneItem = isOneItem and piece.item == first.item
  end
  if isOneItem then
    data.Nickname = contents[1].Nickname
    data.ColorDiffuse = first.item.isTinted and contents[1].ColorDiffuse or data.ColorDiffuse
  end
  if object.bag == "endless" then
    data.Name, data.Bag = "Infinite_Bag", nil
  elseif object.bag == "leftovers" then
    data.Nickname, data.Bag.Order = Words.shown({ "panel_leftovers" }), 0
    data.ColorDiffuse, data.Tags[2] = { r = 0.3, g = 0.3, b = 0.34 }, Tags.leftovers
  end
  return data
end

local function transformOf(object, data)
  local body, isDown = object.body, object.face == "down" or object.isTurnedLater
  local rest = isDown and body.restDown or body.restUp
  if object.bag then
    rest = object.bag == "endless" and ENDLESS_BAG_REST or BAG_REST
  elseif #object.pieces > 1 then
    rest = object.height / 2
  end
  local transform = {
    posX = object.x * Game.unitsPerMm,
    posY = object.base + rest,
    posZ = -object.y * Game.unitsPerMm,
    rotX = 0,
    rotY = (object.angle + body.upright) % 360,
    rotZ = isDown and 180 or 0,
    scaleX = data.Transform.scaleX,
    scaleY = data.Transform.scaleY,
    scaleZ = data.Transform.scaleZ,
  }
  local side = not object.bag and object.pieces[1].rolled
  local listed = side and data.RotationValues and data.RotationValues[side]
  if listed then
    transform.rotX, transform.rotZ = listed.Rotation.x, listed.Rotation.z
    transform.rotY = (transform.rotY + listed.Rotation.y) % 360
  elseif side and body.sides == 6 then
    transform.rotX, transform.rotZ = D6_ROTATIONS[side][1], D6_ROTATIONS[side][2]
  elseif side then
    object.sideToSet = side
  elseif body.sides and object.pieces[1].record then
    local before = object.pieces[1].record.rotation
    transform.rotX, transform.rotZ = before.x, before.z
  elseif body.sides and body.sides ~= 6 and not object.bag then
    transform.rotX, transform.rotZ = data.Transform.rotX, data.Transform.rotZ
  end
  return transform
end

--- Returns the tags that `object` needs beyond those of its pieces.
local function ownTags(object, isPlay)
  local tags = object.seenBy and Secrets.tagsFor(object.seenBy) or {}
  if object.isApart then
    table.insert(tags, Tags.apart)
  end
  -- After a load, setup just starts again. A button cannot, so its pieces say what is left to do.
  if isPlay and not object.isLocked then
    table.insert(tags, Tags.loose)
  end
  if isPlay and object.isTurnedLater then
    table.insert(tags, Tags.turn)
  end
  if isPlay and object.seat then
    table.insert(tags, Tags.deal .. object.seat.color)
  end
  return tags
end

--- Returns `tags` without what the script noted for a former use, and with `more`.
function ObjectData.renewed(tags, more)
  local kept = {}
  for _, tag in ipairs(tags or {}) do
    local isLasting = tag == Tags.piece or tag == Tags.leftovers or not Game.isScriptTag[tag]
    kept[#kept + 1] = isLasting and tag or nil
  end
  return Values.add(kept, more)
end

local function dataOf(object, copiesOf, isPlay)
  local contents, count = {}, #object.pieces
  -- A deck lists its cards from the back, so from the top when it lies face down.
  local isReversed = object.face == "down"
  for index = 1, count do
    contents[index] = pieceData(object.pieces[isReversed and count + 1 - index or index], copiesOf)
  end
  local data = object.bag and bagData(object, contents) or ObjectData.deckOf(contents)
  -- Secrets appear face down, and are turned once they are hidden.
  object.isTurnedLater = object.seenBy and object.face == "up" and object.body.isCard
  if not data.Tags and not object.bag then
    data.Tags = Values.copy(contents[1].Tags or {})
  end
  if isPlay or object.isApart or object.seenBy then
    object.tags = ownTags(object, isPlay)
    data.Tags = ObjectData.renewed(data.Tags, object.tags)
  end
  -- The last card of a secret deck appears by itself, and must say that it is secret too.
  for index = 1, object.seenBy and count > 1 and count or 0 do
    contents[index].Tags = ObjectData.renewed(contents[index].Tags, Secrets.tagsFor(object.seenBy))
  end
  data.Locked, data.Hands = true, data.Hands or object.seat ~= nil
  data.Transform = transformOf(object, data)
  return data
end

--- Gives each object that is not kept its `data`. Returns nil, or what is wrong with the box.
function ObjectData.attach(objects, isPlay)
  local copiesOf = ObjectData.masterBox()
  Values.problem = nil
  local isDone, fault = pcall(function()
    for _, object in ipairs(objects) do
      object.data = not object.kept and dataOf(object, copiesOf, isPlay) or nil
    end
  end)
  return not isDone and (Values.problem or tostring(fault)) or nil
end

return ObjectData
