-- From a plan to the objects that show it: single pieces, decks and bags, each with its position.
-- An object that is already on the table as it should be is `kept`.
local Arrangement = {}

local ORIGIN = { x = 0, y = 0, angle = 0 }
local MOST_CELLS = 400

--- Returns where a point in `frame` lies on the table.
function Arrangement.within(frame, x, y, angle)
  local radians = math.rad(frame.angle)
  local cos, sin = math.cos(radians), math.sin(radians)
  return {
    x = frame.x + x * cos - y * sin,
    y = frame.y + x * sin + y * cos,
    angle = frame.angle + angle,
  }
end

function Arrangement.poseOf(spot, ownerPose)
  local frame = ownerPose or (spot.seat and spot.seat.position) or ORIGIN
  return Arrangement.within(frame, spot.x, spot.y, spot.angle)
end

--- A landscape card of a portrait deck lies on its side only where that gives nothing away.
function Arrangement.bodyOf(pieces, face)
  local body = pieces[1].item.body
  for index = 1, body.portrait and #pieces or 0 do
    if face == "down" or not pieces[index].item.body.portrait then
      return body.portrait
    end
  end
  return body
end

--- Returns the record of the object that holds just these pieces, untouched, if there is one.
local function unchanged(pieces)
  local record = pieces[1].record
  if not record or #record.pieces ~= #pieces then
    return nil
  end
  for index, piece in ipairs(pieces) do
    if piece.isChanged or record.pieces[index] ~= piece then
      return nil
    end
  end
  return record
end

--- Parts a pile into objects: cards that lie alike are one deck.
local function runsOf(pile, isUntouched)
  if #pile == 1 then
    return { pile }
  end
  local runs, last = {}, nil
  for _, piece in ipairs(pile) do
    local joins = last and piece.item.body.isCard and piece.item.body.size == last.item.body.size
    joins = joins and piece.face == last.face and piece.turn == last.turn
    if isUntouched then
      joins = last and piece.record == last.record
    end
    if joins then
      table.insert(runs[#runs], piece)
    else
      runs[#runs + 1] = { piece }
    end
    last = piece
  end
  return runs
end

local addSpot

local function addPile(found, pile, spot, pose, carrier, isCarried)
  local below, mayKeep = carrier, found.isPlay and not isCarried
  local runs = runsOf(pile, found.isPlay and not spot.isChanged)
  for level = 1, #runs do
    local run = runs[level]
    local first = run[1]
    local body = Arrangement.bodyOf(run, first.face)
    local kept = mayKeep and unchanged(run) or nil
    local weight = below and below.weight < body.area and below.weight or body.area
    local object = {
      pieces = run,
      body = body,
      kept = kept,
      x = (kept or pose).x,
      y = (kept or pose).y,
      angle = kept and kept.angle or pose.angle + first.turn,
      face = first.face,
      isLocked = first.isLocked,
      seenBy = Secrets and Places.seenBy(spot),
      height = #run > 1 and Game.deckBase + #run * body.height or body.height,
      below = below,
      weight = weight, -- The greater lies lower.
    }
    found.lying[#found.lying + 1] = object
    below, mayKeep = object, kept ~= nil
    for index = 1, #run do
      local places = run[index].places
      found.isOut[run[index]] = true
      for number = 1, places and #places or 0 do
        for _, own in ipairs(places[number]) do
          addSpot(found, own, object)
        end
      end
    end
  end
end

local function addSpread(found, spot, pose, carrier)
  local design, pieces = spot.place.design, spot.pieces
  local width, depth = 0, 0
  for index, piece in ipairs(pieces) do
    local body, before = piece.item.body, pieces[index - 1]
    if not before or before.item.body ~= body or before.turn ~= piece.turn then
      local radians = math.rad(piece.turn)
      local cos, sin = math.abs(math.cos(radians)), math.abs(math.sin(radians))
      width = math.max(width, body.width * cos + body.depth * sin + design.gap)
      depth = math.max(depth, body.width * sin + body.depth * cos + design.gap)
    end
  end
  local columns = math.max(1, math.floor((design.area[1] + design.gap) / width + 0.001))
  local rows = math.max(1, math.floor((design.area[2] + design.gap) / depth + 0.001))
  rows = math.min(rows, math.ceil(#pieces / columns))
  columns = math.min(columns, math.ceil(#pieces / rows))
  for cell = 0, math.min(columns * rows, #pieces) - 1 do
    local pile = {}
    for index = (#pieces - cell - 1) % (columns * rows) + 1, #pieces - cell, columns * rows do
      pile[#pile + 1] = pieces[index]
    end
    local x = (cell % columns - (columns - 1) / 2) * width
    local y = (math.floor(cell / columns) - (rows - 1) / 2) * depth
    addPile(found, pile, spot, Arrangement.within(pose, x, y, 0), carrier, true)
  end
end

--- Returns half the width and depth that a piece takes in its spread, with half the gap.
local function roomOf(piece, gap)
  local body, radians = piece.item.body, math.rad(piece.turn)
  local cos, sin = math.abs(math.cos(radians)), math.abs(math.sin(radians))
  return (body.width * cos + body.depth * sin + gap) / 2,
    (body.width * sin + body.depth * cos + gap) / 2
end

--- Returns the first point of a spread, in reading order, where a piece meets none of `taken`.
local function freePoint(design, piece, taken)
  local halfWidth, halfDepth = roomOf(piece, design.gap)
  local east = math.max((design.area[1] + design.gap) / 2 - halfWidth, 0)
  local south = math.max((design.area[2] + design.gap) / 2 - halfDepth, 0)
  local rows = math.floor(south / halfDepth + 0.001) + 1
  -- Rows are tried as a full spread has them, and then as one with a row fewer has them.
  for _, count in ipairs({ rows, rows - 1 }) do
    for row = 0, math.min(count, MOST_CELLS) - 1 do
      local x, y, index = -east, (row - (count - 1) / 2) * 2 * halfDepth, 1
      while taken[index] and x <= east + 0.01 do
        local box = taken[index]
        index = index + 1
        if
          math.abs(box.x - x) < box.halfWidth + halfWidth - 0.5
          and math.abs(box.y - y) < box.halfDepth + halfDepth - 0.5
        then
          x, index = box.x + box.halfWidth + halfWidth, 1
        end
      end
      if x <= east + 0.01 then
        return { x = x, y = y, halfWidth = halfWidth, halfDepth = halfDepth }
      end
    end
  end
  return nil
end

--- During play, what stays in a spread keeps its position, and what comes takes free room.
--- Returns false if there is none, and the spread must be laid out anew.
local function addToSpread(found, spot, pose, carrier)
  local design, staying, coming, taken = spot.place.design, {}, {}, {}
  local upright = { x = 0, y = 0, angle = -pose.angle }
  for _, piece in ipairs(spot.pieces) do
    if piece.record and not piece.isMoved then
      local box = Arrangement.within(upright, piece.record.x - pose.x, piece.record.y - pose.y, 0)
      box.halfWidth, box.halfDepth = roomOf(piece, design.gap)
      staying[#staying + 1], taken[#taken + 1] = piece, box
    else
      table.insert(coming, 1, piece)
    end
  end
  for _, piece in ipairs(coming) do
    local point = freePoint(design, piece, taken)
    if not point then
      return false
    end
    taken[#taken + 1] = point
  end
  for _, run in ipairs(runsOf(staying, true)) do
    local record = run[1].record
    addPile(found, run, spot, { x = record.x, y = record.y, angle = pose.angle }, carrier, false)
  end
  for index, piece in ipairs(coming) do
    local point = taken[#staying + index]
    addPile(found, { piece }, spot, Arrangement.within(pose, point.x, point.y, 0), carrier, true)
  end
  return true
end

local function addBag(found, bag, pose, below)
  bag.body, bag.height, bag.face = Game.bag, Game.bag.height, "up"
  bag.isLocked = bag.pieces[1] and bag.pieces[1].isLocked
  for _, piece in ipairs(bag.pieces) do
    found.isOut[piece] = true
  end
  -- With no weight it comes last, so that nothing is laid on it, to fall in.
  local where = bag.kept or pose
  bag.x, bag.y, bag.angle, bag.below, bag.weight = where.x, where.y, where.angle, below, 0
  found.lying[#found.lying + 1] = bag
end

local function addSupplies(found, spot, pose, below, isCarried)
  local samples, isListed = {}, {}
  local function isKept(piece)
    return not isCarried and not piece.isChanged and piece.record and piece.record.kind == "endless"
  end
  -- What returns to a supply that is there already is gone.
  for _, piece in ipairs(spot.pieces) do
    isListed[piece.item] = isListed[piece.item] or isKept(piece)
  end
  for _, piece in ipairs(Values.reverse(spot.pieces)) do
    if isKept(piece) or not isListed[piece.item] then
      isListed[piece.item] = true
      samples[#samples + 1] = piece
    end
  end
  for index, sample in ipairs(samples) do
    local x = (index - (#samples + 1) / 2) * Game.bag.width * 1.2
    local bag = { bag = "endless", pieces = { sample } }
    bag.kept = isKept(sample) and sample.record or nil
    addBag(found, bag, Arrangement.within(pose, x, 0, 0), below)
  end
end

local function addHand(found, spot)
  local pieces = Values.reverse(spot.pieces)
  for _, piece in ipairs(pieces) do
    found.isOut[piece] = true
    local record = piece.record
    if record and record.pieces[1] == piece and unchanged(record.pieces) then
      found.held[#found.held + 1] = { pieces = record.pieces, kept = record }
    elseif not record or not unchanged(record.pieces) then
      local object =
        { pieces = { piece }, seat = spot.seat, face = "down", hand = spot.place.design.zone }
      object.body = Arrangement.bodyOf(object.pieces, "down")
      found.held[#found.held + 1] = object
    end
  end
end

function addSpot(found, spot, owner)
  if spot.kind == "off_table" or (#spot.pieces == 0 and not spot.bagRecord) then
    return
  elseif spot.kind == "hand" then
    addHand(found, spot)
    return
  end
  local pose = Arrangement.poseOf(spot, owner)
  local isCarried = owner and not owner.kept
  local isOn = owner
    and math.abs(spot.x) < owner.body.width / 2
    and math.abs(spot.y) < owner.body.depth / 2
  local carrier = isOn and owner or nil
  if spot.kind == "bag" then
    local bag = { bag = "supply", pieces = spot.pieces, former = spot.bagRecord }
    bag.kept = not isCarried and not spot.isChanged and spot.bagRecord or nil
    addBag(found, bag, not isCarried and spot.bagRecord or pose, carrier)
  elseif spot.kind == "endless" then
    addSupplies(found, spot, pose, carrier, isCarried)
  elseif spot.kind == "spread" then
    if isCarried or not found.isPlay or not addToSpread(found, spot, pose, carrier) then
      addSpread(found, spot, pose, carrier)
    end
  else
    addPile(found, spot.pieces, spot, pose, carrier, isCarried)
  end
end

--- What lay on a piece that has gone to a hand, a bag or the box stays where it is.
local function addStranded(found, plan)
  for _, piece in ipairs(plan.allPieces) do
    local record, spot = piece.record, piece.spot
    if record and not found.isOut[piece] and spot.owner and unchanged(record.pieces) then
      if record.kind then
        addBag(found, { bag = record.kind, pieces = record.pieces, kept = record, former = record })
      else
        addPile(found, record.pieces, spot, record, nil, false)
      end
    end
  end
end

local function addLeftovers(found, plan)
  local pieces, former = {}, plan.leftoversRecord
  for _, piece in ipairs(plan.allPieces) do
    if piece.spot and not found.isOut[piece] and not piece.item.component.isEndless then
      pieces[#pieces + 1] = piece
    end
  end
  if #pieces > 0 or former then
    local bag = { bag = "leftovers", pieces = pieces, former = former }
    local isSame = former and #pieces == #former.pieces and (#pieces == 0 or unchanged(pieces))
    bag.kept = isSame and former or nil
    local place = plan.places.leftovers
    local spot = place and place[1] or Game.leftovers
    addBag(found, bag, former or Arrangement.poseOf(spot), nil)
    bag.isLocked = nil
  end
end

--- Cards for a hand wait face down in the air before their seat, apart, so that none merge.
local function stage(held, height)
  local counts = {}
  for _, object in ipairs(held) do
    if not object.kept then
      local count, body = counts[object.seat] or 0, object.body
      counts[object.seat] = count + 1
      local x, y = (count % 3 - 1) * body.width * 1.15, -body.outer * 1.5
      local pose = Arrangement.within(object.seat.position, x, y, 0)
      object.x, object.y, object.angle = pose.x, pose.y, pose.angle
      object.base = height + 1 + math.floor(count / 3) * (0.5 + body.height)
    end
  end
end

--- Returns the objects from the bottom up, and then those that go to hands.
function Arrangement.of(plan, isPlay)
  local found = { lying = {}, held = {}, isOut = {}, isPlay = isPlay }
  for _, place in ipairs(plan.allPlaces) do
    for _, spot in ipairs(place) do
      addSpot(found, spot, nil)
    end
  end
  if isPlay then
    addStranded(found, plan)
  end
  addLeftovers(found, plan)

  local objects, highest = Heights.assign(found.lying)
  for _, object in ipairs(objects) do
    local support = object.support
    -- What lay where a larger piece now goes is lifted on to it.
    if support and not support.kept then
      object.kept = nil
    end
    if support and support.body.isCard and object.body.isCard then
      object.isApart, support.isApart = true, true
    end
  end
  stage(found.held, math.min(highest, Game.tableTop + 4))
  for _, object in ipairs(found.held) do
    objects[#objects + 1] = object
  end
  return objects
end

return Arrangement
