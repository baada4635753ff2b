-- Fills a plan from the table as it is now, for the buttons used during play.
-- A record is one object with its pieces, from bottom to top.
local Survey = {}

local Tags = Game.tags
local LEAST_REACH = 8 -- Millimetres by which even a small piece may miss its spot.
local LOOSE = { name = "", kind = "stack", spots = { { 0, 0, 0 } } }
local LOOSE_BAG = { name = "", kind = "bag", spots = { { 0, 0, 0 } } }

local function itemOf(data)
  return ObjectData.hasTag(data, Tags.piece)
    and Game.itemsByKey[ObjectData.keyOf(data.Memo, data.Tags)]
end

--- Adds a chip that has lost its marks, or each chip of a stack. They are made anew if they move.
local function readChips(record, data)
  local item = ObjectData.chipOf(data)
  for _ = 1, item and (data.Name == "ChipStack" and data.Number or 1) or 0 do
    table.insert(record.contents, { item = item, isBare = true })
  end
  return item ~= nil
end

local function readDeck(record, data)
  local cards, ours = ObjectData.cardsOf(data), nil
  for _, card in ipairs(cards) do
    ours = ours or itemOf(card)
  end
  if not ours then
    return
  end
  -- A player's own card travels with the deck, as a piece without fields.
  local foreign = { body = ours.body, fields = { id = "" }, component = { name = "", title = "" } }
  for _, card in ipairs(record.face == "down" and Values.reverse(cards) or cards) do
    local item = itemOf(card)
    table.insert(record.contents, { item = item or foreign, data = card, isForeign = not item })
  end
end

local function readBag(record, data)
  record.data, record.extras = data, {}
  record.kind = data.Name == "Infinite_Bag" and "endless" or "bag"
  for _, inner in ipairs(data.ContainedObjects or {}) do
    for _, one in ipairs(ObjectData.isDeck(inner) and ObjectData.cardsOf(inner) or { inner }) do
      local item = itemOf(one)
      -- The box has no room for what came from an endless supply.
      if item and not (item.component.isEndless and ObjectData.hasTag(data, Tags.leftovers)) then
        table.insert(record.contents, { item = item, data = one })
      elseif item or not readChips(record, one) then
        table.insert(record.extras, one)
      end
    end
  end
end

--- Returns the record of `thing`, or nil if it is nothing of ours.
local function read(thing)
  local isTagged = thing.hasTag(Tags.piece)
  local isHolder = thing.type == "Deck" or thing.type == "Bag" or thing.type == "Infinite"
  local isCandidate = isTagged or isHolder or thing.type == "Chip"
  if not isCandidate or thing.hasTag(Tags.box) or thing.hasTag(Tags.preload) then
    return nil
  end
  local position, rotation = thing.getPosition(), thing.getRotation()
  local record = { object = thing, contents = {}, pieces = {}, height = position.y }
  record.rotation, record.guid = rotation, thing.guid
  record.face = math.abs(rotation.z % 360 - 180) < 90 and "down" or "up"
  if thing.type == "Deck" then
    readDeck(record, thing.getData())
  elseif isHolder then
    readBag(record, thing.getData())
  elseif thing.type == "Chip" and (thing.getQuantity() > 1 or not isTagged) then
    readChips(record, thing.getData())
  elseif thing.getQuantity() <= 1 then
    local item = Game.itemsByKey[ObjectData.keyOf(thing.memo, thing.getTags())]
    record.contents[1] = item and { item = item } or nil
  end
  if #record.contents == 0 and not (record.kind and isTagged) then
    return nil
  end
  record.body = record.kind and Game.bag or Arrangement.bodyOf(record.contents, record.face)
  record.x, record.y = position.x / Game.unitsPerMm, -position.z / Game.unitsPerMm
  record.angle = rotation.y - record.body.upright
  return record
end

local function offsetIn(frame, record)
  local turned = { x = 0, y = 0, angle = -frame.angle }
  return Arrangement.within(turned, record.x - frame.x, record.y - frame.y, record.angle)
end

--- Returns how well a spot suits a record, the lower the better, or nil if not at all.
local function misfit(spot, record)
  local design, body = spot.place.design, record.body
  local isForBags = spot.kind == "bag" or spot.kind == "endless"
  if (isForBags or record.kind) and spot.kind ~= record.kind then
    return nil
  end
  local distance = math.sqrt((record.x - spot.pose.x) ^ 2 + (record.y - spot.pose.y) ^ 2)
  local reach = math.max(math.min(body.width, body.depth) / 2, LEAST_REACH)
  if spot.kind == "spread" then
    local offset = offsetIn(spot.pose, record)
    if math.abs(offset.x) > design.area[1] / 2 or math.abs(offset.y) > design.area[2] / 2 then
      return nil
    end
  elseif distance > (spot.kind == "endless" and 4 * Game.bag.width or reach) then
    return nil
  end
  -- Where spots coincide, as for a card at a board's centre, the one that steps fill with it wins.
  local component = record.contents[1] and record.contents[1].item.component
  if not design.holds or not component then
    return distance + 1000
  elseif design.holds[component.name] then
    return distance
  end
  return design.holdsKinds[component.kind or "card"] and distance + 1000 or nil
end

--- Returns a spot just where the record lies: on the topmost piece under it, or on the table.
local function looseSpot(plan, record, lower)
  local design = record.kind and LOOSE_BAG or LOOSE
  for index = #lower, 1, -1 do
    local under = lower[index]
    local offset = offsetIn(under, record)
    local isOn = math.abs(offset.x) < under.body.width / 2
      and math.abs(offset.y) < under.body.depth / 2
    if isOn and not under.kind and under.body.area > record.body.area then
      local carrier = under.pieces[#under.pieces]
      local spot = Places.new(design, plan.players, nil, carrier)[1]
      spot.x, spot.y, spot.angle, spot.isLoose = offset.x, offset.y, offset.angle, true
      table.insert(plan:placeOf(carrier, "top"), spot)
      return spot
    end
  end
  local spot = plan:addPlace(design)[1]
  spot.x, spot.y, spot.angle = record.x, record.y, record.angle
  return spot
end

local function addPieces(plan, record, spotFor)
  for index, entry in ipairs(record.contents) do
    local piece = plan:addPiece(entry.item, spotFor(entry.item))
    piece.record, piece.data, piece.isForeign = record, entry.data, entry.isForeign
    piece.isBare = entry.isBare
    piece.face, piece.isSample = record.face, record.kind == "endless"
    piece.isLocked = not record.kind and record.object.getLock()
    record.pieces[index] = piece
  end
end

local function openSpots(spots, place, ownerPose)
  for _, spot in ipairs(place) do
    if spot.kind ~= "hand" and spot.kind ~= "off_table" then
      spot.pose = Arrangement.poseOf(spot, ownerPose)
      spots[#spots + 1] = spot
    end
  end
end

local function settle(plan, record, spots, lower)
  local best, least = nil, math.huge
  for _, spot in ipairs(spots) do
    local cost = not spot.bagRecord and misfit(spot, record)
    if cost and cost < least then
      best, least = spot, cost
    end
  end
  if not best and record.kind == "endless" then
    return false
  end
  local spot = best or looseSpot(plan, record, lower)
  spot.bagRecord = record.kind == "bag" and record or nil
  addPieces(plan, record, function()
    return spot
  end)
  -- The quarter turn in which it lies is kept, but not a player's slight skew.
  local skew = best and record.angle - best.pose.angle or 0
  for _, piece in ipairs(record.pieces) do
    piece.turn = math.floor(skew / 30 + 0.5) % 12 * 30
  end
  local top = not record.kind and record.pieces[#record.pieces]
  for _, design in ipairs(top and top.item.places or {}) do
    openSpots(spots, plan:placeOf(top, design.name), record)
  end
  lower[#lower + 1] = record
  return true
end

--- Puts each piece of ours into `plan`, and returns the records of the objects that hold them.
function Survey.fill(plan)
  local hands, spots, found = {}, {}, {}
  plan.foreignBox = { is = "component", name = "", pieces = {} }
  for _, seat in ipairs(plan.seats) do
    for _, held in ipairs(Player[seat.color].getHandObjects()) do
      hands[held.guid] = plan:placeOf(seat, "hand")[1]
    end
  end
  for _, place in ipairs(plan.allPlaces) do
    openSpots(spots, place, nil)
  end
  for index, thing in ipairs(getObjects()) do
    local record = Executor.exists(thing) and read(thing)
    if record then
      record.index = index
      found[#found + 1] = record
    end
  end
  table.sort(found, function(a, b)
    return a.height < b.height or (a.height == b.height and a.index < b.index)
  end)

  local records, lower = {}, {}
  for _, record in ipairs(found) do
    local hand, isSettled = not record.kind and hands[record.object.guid], true
    if record.object.hasTag(Tags.leftovers) and not plan.leftoversRecord then
      plan.leftoversRecord = record
      addPieces(plan, record, function(item)
        return plan.box[item.component.name]
      end)
    elseif hand then
      addPieces(plan, record, function()
        return hand
      end)
    else
      isSettled = settle(plan, record, spots, lower)
    end
    if isSettled then
      records[#records + 1] = record
    end
  end
  return records
end

--- Whether the same objects still hold the same pieces, about where they did.
function Survey.isUnchanged(records, game)
  local now = Survey.fill(Plan.new(game, 0))
  local before = {}
  for _, record in ipairs(records) do
    before[record.guid] = record
  end
  for _, record in ipairs(now) do
    local old = before[record.guid]
    if not old or #old.pieces ~= #record.pieces or old.face ~= record.face then
      return false
    elseif math.abs(old.x - record.x) + math.abs(old.y - record.y) > LEAST_REACH then
      return false
    end
    for index, piece in ipairs(record.pieces) do
      if piece.item.key ~= old.pieces[index].item.key then
        return false
      end
    end
  end
  return #now == #records
end

return Survey
