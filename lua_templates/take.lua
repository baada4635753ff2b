-- The step that moves pieces. What goes to one spot together, a piece or a kind, is a lot.

local AFTER_NUMBERS = 2 ^ 50

local function nameOf(thing)
  while type(thing) == "table" and not thing.is and thing[1] do
    thing = thing[1].is == "piece" and thing[1].spot or thing[1]
  end
  return type(thing) == "table" and (thing.name or (thing.fields and thing.fields.id)) or "[]"
end

--- Returns a field as a key for a table. Of equal lists, that is the first one met.
local function keyOf(piece, field, lists)
  local value = Values.field(piece, field)
  if type(value) == "table" then
    for _, list in ipairs(lists) do
      if Values.equal(list, value) then
        return list
      end
    end
    lists[#lists + 1] = value
  end
  return value
end

--- A kind is alike in what `match` names too, or only some of it would suit its spot.
local function kindsOf(step, pieces)
  local lots, tree, lists = {}, {}, {}
  local fields = Values.add({ step.by }, step.match or {})
  for _, piece in ipairs(pieces) do
    if not step.where or step.where(piece) then
      local lot = tree
      for index = 1, #fields do
        local key = keyOf(piece, fields[index], lists)
        lot[key] = lot[key] or {}
        lot = lot[key]
      end
      lot[#lot + 1] = piece
      if #lot == 1 then
        lots[#lots + 1] = lot
      end
    end
  end
  return lots
end

local function lotsOf(step, pieces)
  if step.by then
    return kindsOf(step, pieces)
  end
  local lots, count, where = {}, 0, step.where
  for index = 1, #pieces do
    if not where or where(pieces[index]) then
      count = count + 1
      lots[count] = { pieces[index] }
    end
  end
  return lots
end

local function sortLots(lots, rankings)
  for index, lot in ipairs(lots) do
    lot.keys = {}
    for level, by in ipairs(rankings) do
      local value = Values.field(lot[1], by.field)
      -- The two Luas order text differently, so the build has ranked it.
      local rank = type(value) == "string" and AFTER_NUMBERS + (Game.ranks[value] or 0)
      local key = rank or Values.number(value)
      lot.keys[level] = by.isDescending and -key or key
    end
    lot.keys[#rankings + 1] = index
  end
  table.sort(lots, function(a, b)
    local level = 1
    while level <= #rankings and a.keys[level] == b.keys[level] do
      level = level + 1
    end
    return a.keys[level] < b.keys[level]
  end)
end

local function agrees(piece, spot, names)
  for index = 1, #names do
    local ours, theirs = Values.field(piece, names[index]), Values.field(spot, names[index])
    if ours ~= theirs and not Values.equal(ours, theirs) then
      return false
    end
  end
  return true
end

--- Returns a function that gives a lot its spot, or nil if it has none.
local function allotter(spots, names, isShared)
  local free = Values.copy(spots)
  return function(lot)
    for index = 1, #free do
      local spot = free[index]
      if not names or agrees(lot[1], spot, names) then
        return isShared and spot or table.remove(free, index)
      end
    end
    return nil
  end
end

local function counted(value)
  local count = Values.whole(value)
  if count < 0 then
    Values.refuse(count, { "wanted_whole" })
  end
  return count
end

--- Returns the pieces that a lot yields. An endless supply's sample stays, and copies leave.
local function drawn(plan, step, lot, isRandom)
  if not step.by and not lot[1].isSample then
    return lot
  end
  local copies = step.copies and counted(step.copies) or #lot
  local pieces, index = {}, 1
  while #pieces < copies do
    if not lot[index] then
      local source = nameOf(step.from) .. " (" .. tostring(lot[1].fields.id) .. ")"
      Values.stop({ "message_too_few", count = copies, source = source, left = #lot })
    elseif isRandom and step.copies then
      plan.random:drawInto(lot, index)
    end
    local piece = lot[index]
    pieces[#pieces + 1] = piece.isSample and plan:addPiece(piece.item) or piece
    pieces[#pieces].origin = piece.record
    index = piece.isSample and step.copies and index or index + 1
  end
  return isRandom and step.by and plan.random:shuffle(pieces) or pieces
end

local function choose(plan, step, spots, free)
  local pieces, isMixed = Places.gather(step.from, step.namesKind)
  plan:spend(#pieces + #spots + 1)
  local isAll = step.count == "all"
  local needsFree = step.count == "fill" or (step.to ~= "box" and step.to.areFree)
  local isShared = #spots == 1 and not needsFree
  local wanted = isAll and math.huge or step.count == "fill" and #free or counted(step.count)
  local open = isShared and spots or free
  local function lackSpots(count)
    Values.stop({ "message_too_few_spots", count = count, place = nameOf(step.to), left = #free })
  end
  if not isShared and not isAll and wanted > #free then
    lackSpots(wanted)
  end

  local order = step.order or (isMixed and "random" or "top")
  if order == "bottom" then
    pieces = Values.reverse(pieces)
  end
  -- Most steps take a few from the top, and need not look at the rest.
  local isPicky = step.where or step.match or step.by
  if type(order) == "string" and order ~= "random" and not isPicky then
    for index = #pieces, wanted + 1, -1 do
      pieces[index] = nil
    end
  end
  local lots = lotsOf(step, pieces)
  if type(order) == "table" then
    sortLots(isMixed and plan.random:shuffle(lots) or lots, order)
  end
  -- Unless told otherwise, a full set of kinds or of supplies is laid out as listed.
  local isSet = isAll and not step.order and (step.by or (pieces[1] and pieces[1].isSample))

  local allot, chosen, index = allotter(open, step.match, isShared), {}, 1
  while #chosen < wanted and lots[index] do
    if order == "random" and not isSet then
      plan.random:drawInto(lots, index)
    end
    local lot = lots[index]
    local spot = allot(lot)
    if spot then
      local taken = drawn(plan, step, lot, order == "random")
      taken.spot = spot
      if #taken > 0 or step.by then
        chosen[#chosen + 1] = taken
      end
    elseif isAll and (not step.match or allotter(spots, step.match, true)(lot)) then
      lackSpots(step.match and #free + 1 or #lots)
    end
    if not (spot and lot[1].isSample and not isAll and not step.by) then
      index = index + 1
    end
  end
  if not isAll and #chosen < wanted then
    local key = (step.where or step.match) and "message_too_few_fit" or "message_too_few"
    plan.isHopeless = wanted > #plan.allPieces
    Values.stop({ key, count = wanted, source = nameOf(step.from), left = #chosen })
  end

  if step.sort and step.copies ~= 0 then
    sortLots(chosen, step.sort)
    allot = allotter(open, step.match, isShared)
    for _, lot in ipairs(chosen) do
      lot.spot = allot(lot)
    end
  end
  return chosen
end

local function lift(plan, pieces)
  local isLifted, isEmptied = {}, {}
  for index = 1, #pieces do
    isLifted[pieces[index]] = true
  end
  for _, piece in ipairs(pieces) do
    local spot = piece.spot
    if spot and not isEmptied[spot] then
      isEmptied[spot] = true
      local pile, rest, count = spot.pieces, {}, 0
      for index = 1, #pile do
        if not isLifted[pile[index]] then
          count = count + 1
          rest[count] = pile[index]
        end
      end
      plan:set(spot, "pieces", rest)
      plan:set(spot, "isChanged", true)
    end
  end
end

local SETTLED = { "spot", "isChanged", "isMoved", "face", "turn", "isLocked" }

local function settle(plan, step, piece, spot)
  local carrier = spot.owner
  while carrier do
    if carrier == piece then
      Values.stop({ "message_on_itself", piece = piece.fields.id })
    end
    carrier = carrier.spot.owner
  end
  local face = step.face or (spot.place and spot.place.design.face) or "up"
  face = type(face) == "function" and face(piece) or face
  if face == "random" then
    face = plan:pick({ "up", "down" })
  elseif face ~= "up" and face ~= "down" then
    Values.refuse(face, { "wanted_face" })
  end
  if spot.kind == "endless" then
    if not piece.item.component.isEndless then
      Values.refuse(piece, { "wanted_endless" })
    end
    plan:set(piece, "isSample", true)
  end
  local turn = step.turn and Values.number(step.turn(piece)) or 0
  for index = 1, plan.journal and #SETTLED or 0 do
    plan:set(piece, SETTLED[index], piece[SETTLED[index]])
  end
  piece.spot, piece.isChanged, piece.face, piece.turn = spot, true, face, turn
  piece.isLocked, piece.isMoved = step.lock, true
end

--- Puts `pieces` on `spot` as a block, the first of them uppermost.
local function drop(plan, step, pieces, spot)
  local pile = step.under and {} or Values.copy(spot.pieces)
  for index = #pieces, 1, -1 do
    local piece = pieces[index]
    settle(plan, step, piece, spot)
    -- What returns to an endless supply is gone.
    if spot.is == "spot" or not piece.item.component.isEndless then
      pile[#pile + 1] = piece
    end
  end
  for index = 1, step.under and #spot.pieces or 0 do
    pile[#pile + 1] = spot.pieces[index]
  end
  plan:set(spot, "pieces", pile)
  plan:set(spot, "isChanged", true)
end

local BOX = { is = "spot", name = "box", fields = {}, pieces = {} }

function Plan:take(step)
  local spots = step.to == "box" and { BOX } or Places.spots(self.players, step.to)
  local free = {}
  for _, spot in ipairs(spots) do
    if #spot.pieces == 0 then
      free[#free + 1] = spot
    end
  end
  if step.spots == "random" then
    self.random:shuffle(free)
  end

  local pieces, targets, blocks = {}, {}, {}
  for _, lot in ipairs(choose(self, step, spots, free)) do
    for _, piece in ipairs(lot) do
      local spot = lot.spot
      if spot == BOX then
        spot = self.box[piece.item.component.name] or self.foreignBox
      end
      if not blocks[spot] then
        blocks[spot] = {}
        targets[#targets + 1] = spot
      end
      local block = blocks[spot]
      block[#block + 1], pieces[#pieces + 1] = piece, piece
    end
  end

  lift(self, pieces)
  for _, spot in ipairs(targets) do
    drop(self, step, blocks[spot], spot)
  end
  if step.name then
    self:let(step.name, step.isOne and pieces[1] or pieces)
  end
  return pieces
end

--- Calls `take` for each seat, and names all that they got.
function Plan:dealAs(name, take)
  local dealt = {}
  self:each(self.seats, nil, function(seat, loopIndex)
    for _, piece in ipairs(take(seat, loopIndex)) do
      dealt[#dealt + 1] = piece
    end
  end)
  self:let(name, dealt)
end
