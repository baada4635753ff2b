-- Fills a plan from the table as it is now, for the buttons used during play.
-- A record is one object with its pieces, from bottom to top.
local Survey = {}

local Tags = Game.tags
local LEAST_REACH = 8 -- Millimetres by which even a small piece may miss its spot.
local CELL, SMALL_REACH = 120, 16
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
  for level = 1, #cards do
    local index = record.face == "down" and #cards + 1 - level or level
    local item = itemOf(cards[index])
    record.contents[level] =
      { item = item or foreign, data = cards[index], isForeign = not item, index = index }
  end
  record.listed = cards
end

local function readBag(record, data)
  record.data, record.extras = data, {}
  record.kind = data.Name == "Infinite_Bag" and "endless" or "bag"
  record.listed = data.ContainedObjects or {}
  for index, inner in ipairs(record.listed) do
    for _, one in ipairs(ObjectData.isDeck(inner) and ObjectData.cardsOf(inner) or { inner }) do
      local item = itemOf(one)
      -- The box has no room for what came from an endless supply.
      if item and not (item.component.isEndless and ObjectData.hasTag(data, Tags.leftovers)) then
        table.insert(
          record.contents,
          { item = item, data = one, index = one == inner and index or nil }
        )
      elseif item or not readChips(record, one) then
        table.insert(record.extras, one)
      end
    end
  end
end

--- Returns which way is up for an object that is turned by `x` and `z`, in its own frame.
local function upOf(x, z)
  x, z = math.rad(x), math.rad(z)
  return math.cos(x) * math.sin(z), math.cos(x) * math.cos(z), -math.sin(x)
end

--- Sides may have the same value, so the one that is up is told by its rotation.
local function sideOf(thing, rotation, count)
  local listed, x, y, z = thing.getRotationValues(), upOf(rotation.x, rotation.z)
  local best, most = nil, -2
  for side = 1, count do
    local turn = listed[side] and { listed[side].rotation.x, listed[side].rotation.z }
    turn = turn or ObjectData.D6_ROTATIONS[side] or { 0, 0 }
    local a, b, c = upOf(turn[1], turn[2])
    if a * x + b * y + c * z > most then
      best, most = side, a * x + b * y + c * z
    end
  end
  return best, listed[best] and listed[best].rotation.y or 0
end

--- Returns the record of `thing`, or nil if it is nothing of ours.
local function read(thing)
  local isTagged, kind = thing.hasTag(Tags.piece), thing.type
  local isHolder = kind == "Deck" or kind == "Bag" or kind == "Infinite"
  if not (isTagged or isHolder or kind == "Chip") or (not isTagged and thing.hasTag(Tags.box)) then
    return nil
  end
  local position, rotation = thing.getPosition(), thing.getRotation()
  local record = {
    object = thing,
    guid = thing.guid,
    contents = {},
    pieces = {},
    x = position.x / Game.unitsPerMm,
    y = -position.z / Game.unitsPerMm,
    height = position.y,
    rotation = rotation,
    face = math.abs(rotation.z % 360 - 180) < 90 and "down" or "up",
  }
  if kind == "Deck" then
    readDeck(record, thing.getData())
  elseif isHolder then
    readBag(record, thing.getData())
  elseif kind == "Chip" and (thing.getQuantity() > 1 or not isTagged) then
    readChips(record, thing.getData())
  elseif thing.getQuantity() <= 1 then
    local item = Game.itemsByKey[thing.memo or ""]
      or Game.itemsByKey[ObjectData.keyOf(nil, thing.getTags())]
    record.contents[1] = item and { item = item } or nil
  end
  if #record.contents == 0 and not (record.kind and isTagged) then
    return nil
  end
  record.body = record.kind and Game.bag or Arrangement.bodyOf(record.contents, record.face)
  record.angle = rotation.y - record.body.upright
  if record.body.sides then
    local side, spin = sideOf(thing, rotation, record.body.sides)
    record.side, record.face, record.angle = side, "up", record.angle - spin
  end
  return record
end

local function offsetIn(frame, record)
  local turned = { x = 0, y = 0, angle = -frame.angle }
  return Arrangement.within(turned, record.x - frame.x, record.y - frame.y, record.angle)
end

--- Returns how well a spot suits a record, the lower the better, or nil if not at all.
local function misfit(spot, record)
  local design = spot.place.design
  local isForBags = spot.kind == "bag" or spot.kind == "endless"
  if (isForBags or record.kind) and spot.kind ~= record.kind then
    return nil
  end
  local x, y = record.x - spot.poseX, record.y - spot.poseY
  local distance = math.sqrt(x * x + y * y)
  if spot.kind == "spread" then
    local across, deep = x * spot.cos + y * spot.sin, y * spot.cos - x * spot.sin
    if math.abs(across) > design.area[1] / 2 or math.abs(deep) > design.area[2] / 2 then
      return nil
    end
  elseif spot.kind == "endless" then
    if distance > 4 * Game.bag.width then
      return nil
    end
  elseif distance > record.reach and distance > (design.reach or 0) then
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

--- Returns the topmost larger piece under a record.
local function carrierOf(record, lower)
  for index = #lower, 1, -1 do
    local under = lower[index]
    if under.body.area > record.body.area and not under.kind and Lying.covers(under, record) then
      return under
    end
  end
  return nil
end

--- Returns a spot just where the record lies: on the piece under it, or on the table.
local function looseSpot(plan, record, under)
  local design = record.kind and LOOSE_BAG or LOOSE
  local carrier = under and under.pieces[#under.pieces]
  local spot = (carrier and Places.new(design, plan.players, nil, carrier) or plan:addPlace(design))[1]
  local offset = under and offsetIn(under, record) or record
  spot.x, spot.y, spot.isLoose = offset.x, offset.y, true
  if carrier then
    table.insert(plan:placeOf(carrier, "top"), spot)
  end
  return spot, offset.angle
end

--- Without a `spot`, they are in the box.
local function addPieces(plan, record, spot, turn)
  local isLocked = not record.kind and record.object.getLock()
  for index = 1, #record.contents do
    local entry = record.contents[index]
    local piece = plan:addPiece(entry.item, spot or plan.box[entry.item.component.name])
    piece.record, piece.data, piece.isForeign = record, entry.data, entry.isForeign
    piece.isBare, piece.index, piece.rolled = entry.isBare, entry.index, record.side
    piece.thing, piece.isCovered = record.object, record.kind ~= nil or index < #record.contents
    piece.face, piece.isSample = record.face, record.kind == "endless"
    piece.isLocked, piece.turn = isLocked, turn or 0
    record.pieces[index] = piece
  end
end

--- Lists the spots that can be lain on, in each cell from which a small piece reaches them.
local function openSpots(spots, place, ownerPose)
  local design = place.design
  local far = design.area and math.sqrt(design.area[1] ^ 2 + design.area[2] ^ 2) / 2
    or design.kind == "endless" and 4 * Game.bag.width
    or math.max(design.reach or 0, SMALL_REACH)
  for index = 1, design.kind ~= "hand" and design.kind ~= "off_table" and #place or 0 do
    local spot = place[index]
    local pose = Arrangement.poseOf(spot, ownerPose)
    spot.pose, spot.poseX, spot.poseY, spot.far = pose, pose.x, pose.y, far
    if spot.kind == "spread" then
      spot.cos, spot.sin = math.cos(math.rad(pose.angle)), math.sin(math.rad(pose.angle))
    end
    spots.count, spot.order = spots.count + 1, spots.count
    for column = math.floor((pose.x - far) / CELL), (pose.x + far) / CELL do
      for row = math.floor((pose.y - far) / CELL), (pose.y + far) / CELL do
        local cell = spots[column * 4096 + row] or {}
        spots[column * 4096 + row], cell[#cell + 1] = cell, spot
      end
    end
  end
end

--- Returns the spot that suits a record best, and of equals the one that was opened first.
local function bestSpot(record, spots)
  local best, least, worthTrying = nil, math.huge, math.huge
  local x, y, reach = record.x, record.y, record.reach
  local around = reach > SMALL_REACH and reach or 0
  for column = math.floor((x - around) / CELL), (x + around) / CELL do
    for row = math.floor((y - around) / CELL), (y + around) / CELL do
      local near = spots[column * 4096 + row]
      for index = 1, near and #near or 0 do
        local spot = near[index]
        local across, down, far = spot.poseX - x, spot.poseY - y, spot.far + reach
        local square = across * across + down * down
        local cost = square <= worthTrying
          and square <= far * far
          and not spot.bagRecord
          and misfit(spot, record)
        if cost and (cost < least or cost == least and spot.order < best.order) then
          best, least, worthTrying = spot, cost, cost * cost + 1
        end
      end
    end
  end
  return best
end

local function settle(plan, record, spots, lower)
  record.reach = math.max(math.min(record.body.width, record.body.depth) / 2, LEAST_REACH)
  local best = bestSpot(record, spots)
  if not best and record.kind == "endless" then
    return false
  end
  -- In an area that takes anything, what lies on a piece still belongs to that piece.
  local area = best and best.place.design.isOpen and best.place.design.area
  local under = (area or not best) and carrierOf(record, lower)
  if area and under and under.body.area < area[1] * area[2] / 2 then
    best = nil
  end
  local spot, turn = best, nil
  if best then
    -- The quarter turn in which it lies is kept, but not a player's slight skew.
    turn = math.floor((record.angle - best.pose.angle) / 30 + 0.5) % 12 * 30
  else
    spot, turn = looseSpot(plan, record, under)
  end
  if record.kind == "bag" then
    spot.bagRecord = record
  end
  addPieces(plan, record, spot, math.floor(turn + 0.5) % 360)
  local top = not record.kind and record.pieces[#record.pieces]
  local designs = top and top.item.places
  for index = 1, designs and #designs or 0 do
    openSpots(spots, plan:placeOf(top, designs[index].name), record)
  end
  lower[#lower + 1] = record
  return true
end

--- Puts each piece of ours into `plan`, and returns the records of the objects that hold them.
function Survey.fill(plan)
  local hands, spots, found = {}, { count = 0 }, {}
  plan.foreignBox, plan.isPlay = { is = "component", name = "", pieces = {} }, true
  for _, place in ipairs(plan.allPlaces) do
    local color = place.design.kind == "hand" and place[1].seat.color
    local number = color and Executor.handNumber(color, place.design.zone)
    for _, held in ipairs(color and Player[color].getHandObjects(number) or {}) do
      -- In a save from before it had a second hand, the first serves for both.
      hands[held.guid] = place.design.zone and hands[held.guid] or place[1]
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
    local hand, isSettled = not record.kind and hands[record.guid], true
    if record.kind and record.object.hasTag(Tags.leftovers) and not plan.leftoversRecord then
      plan.leftoversRecord = record
      addPieces(plan, record)
    elseif hand then
      record.isHeld = true
      addPieces(plan, record, hand)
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
