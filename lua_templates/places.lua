-- Places, and questions about what lies in them. A place is a list of spots, and a spot's
-- `pieces` run from bottom to top.
local Places = {}

local NO_FIELDS = {}
local CENTRE = { name = "top", kind = "stack", spots = { { 0, 0, 0, { number = 1 } } } }

--- Returns an empty place on the table, before `seat`, or on the piece `owner`.
function Places.new(design, playerCount, seat, owner)
  local place = { is = "place", name = design.name, design = design }
  for index, point in ipairs(design.spots or design.spotsFor[playerCount]) do
    place[index] = {
      is = "spot",
      name = design.name,
      kind = design.kind,
      place = place,
      x = point[1],
      y = point[2],
      angle = point[3],
      fields = point[4] or NO_FIELDS,
      seat = seat,
      owner = owner,
      pieces = {},
    }
  end
  return place
end

--- Returns a place of a seat or of a piece. A piece's are made when first asked for.
function Places.of(holder, name, playerCount)
  if type(holder) ~= "table" or (holder.is ~= "piece" and holder.is ~= "seat") then
    Values.refuse(holder, { "wanted_pieces" })
  end
  if not holder.places then
    holder.places = {}
  end
  local found = holder.places
  for _, place in ipairs(found) do
    if place.name == name then
      return place
    end
  end
  local design = name == "top" and CENTRE or nil
  for _, own in ipairs(holder.item and holder.item.places or NO_FIELDS) do
    design = own.name == name and own or design
  end
  if not design then
    Values.stop({ "message_no_entry", holder = holder.color or holder.fields.id, entry = name })
  end
  found[#found + 1] = Places.new(design, playerCount, nil, holder)
  return found[#found]
end

--- Returns a piece's `face`, `spot`, `rolled`, `turn` or `state`.
function Places.state(piece, name)
  if type(piece) ~= "table" or piece.is ~= "piece" then
    Values.refuse(piece, { "wanted_pieces" })
  end
  if Concealment and (name == "rolled" and piece.rolled or name == "state" and piece.item.state) then
    Concealment.look(piece)
  end
  if name == "state" then
    return piece.item.state or 1
  end
  return name == "turn" and piece.turn % 360 or piece[name] or 0
end

local IS_STATE = { face = true, rolled = true, turn = true, state = true }

function Places.agreeing(things, wanted)
  if not wanted then
    return things
  end
  local kept = {}
  for _, thing in ipairs(things) do
    local agrees = true
    for index, name in ipairs(wanted.keys) do
      local isState = IS_STATE[name] and thing.fields[name] == nil
      local value = (isState and thing.is == "piece" and Places.state or Values.field)(thing, name)
      agrees = Values.equal(value, wanted.values[index])
      if not agrees then
        break
      end
    end
    if agrees then
      kept[#kept + 1] = thing
    end
  end
  return kept
end

local function gather(source, found)
  if source == "" then
    return
  elseif type(source) ~= "table" or source.is == "map" or source.is == "seat" then
    Values.refuse(source, { "wanted_pieces" })
  elseif source.is == "piece" then
    found.list[#found.list + 1] = source
  elseif source.pieces then
    local list, pieces = found.list, source.pieces
    local count = #list
    found.isMixed = found.isMixed or source.is == "component" or source.kind == "bag"
    for index = #pieces, 1, -1 do
      count = count + 1
      list[count] = pieces[index]
    end
    if Lying and (found.seesStrays or (source.place and source.place.design.isOpen)) then
      for _, piece in ipairs(Lying.strays(source)) do
        list[#list + 1], found.mayOverlap = piece, true
      end
    end
  else
    for index = 1, #source do
      gather(source[index], found)
    end
  end
end

--- Returns the pieces from the top, and whether they come from the box or from a bag.
--- With `seesStrays`, those count too that lie there though no step puts their kind there.
function Places.gather(source, seesStrays)
  local found = { list = {}, isMixed = false, seesStrays = seesStrays }
  gather(source, found)
  if (type(source) ~= "table" or source.is) and not found.mayOverlap then
    return found.list, found.isMixed
  end
  -- The members of a list may overlap.
  local pieces, isListed = {}, {}
  for _, piece in ipairs(found.list) do
    if not isListed[piece] then
      isListed[piece] = true
      pieces[#pieces + 1] = piece
    end
  end
  return pieces, found.isMixed
end

function Places.pieces(source, wanted)
  local pieces = Places.gather(source, wanted and wanted.namesKind)
  return Places.agreeing(pieces, wanted)
end

function Places.count(source, wanted)
  return #Places.pieces(source, wanted)
end

function Places.ids(source, wanted)
  return Values.each(Places.pieces(source, wanted), function(piece)
    return piece.fields.id
  end)
end

function Places.top(source, wanted)
  return Places.pieces(source, wanted)[1] or ""
end

function Places.split(source, partCount)
  local pieces, parts, taken = Places.pieces(source), {}, 0
  for index in ipairs(Values.range(partCount)) do
    local part = {}
    for offset = 1, math.ceil((#pieces - taken) / (partCount - index + 1)) do
      part[offset] = pieces[taken + offset]
    end
    parts[index] = part
    taken = taken + #part
  end
  return parts
end

local function gatherSpots(target, playerCount, found)
  if type(target) ~= "table" or (target.is and not target.fields and target.is ~= "place") then
    Values.refuse(target, { "wanted_place" })
  elseif target.is == "spot" then
    -- A loose spot only records where a player left something.
    if not target.isLoose then
      found[#found + 1] = target
    end
  elseif target.is == "piece" or target.is == "seat" then
    local name = target.is == "seat" and "hand" or "top"
    gatherSpots(Places.of(target, name, playerCount), playerCount, found)
  else
    for _, part in ipairs(target) do
      gatherSpots(part, playerCount, found)
    end
  end
  return found
end

function Places.spots(playerCount, target, wanted)
  return Places.agreeing(gatherSpots(target, playerCount, {}), wanted)
end

function Places.free(playerCount, target, wanted)
  local free = { areFree = true } -- Even if only one is left, it takes only one piece.
  for _, spot in ipairs(Places.spots(playerCount, target, wanted)) do
    if #spot.pieces == 0 then
      free[#free + 1] = spot
    end
  end
  return free
end

--- Returns the seat before which a piece or spot lies, or nothing.
function Places.seatOf(thing)
  local spot = type(thing) == "table" and (thing.spot or thing) or NO_FIELDS
  while spot.owner do
    spot = spot.owner.spot
  end
  return spot.seat or ""
end

--- Returns the only seats that see what lies on a spot, or nil if all do.
function Places.seenBy(spot)
  while spot and spot.place do
    local design = spot.place.design
    if design.seenBy then
      local owner = design.seenWith and Places.seatOf(spot) or ""
      local own = owner ~= ""
        and (design.seenWith == "team" and owner.position.mates or { owner.color })
      return own and Values.add(design.seenBy, own) or design.seenBy
    end
    spot = spot.owner and spot.owner.spot
  end
  return nil
end

--- Whether some player cannot tell which piece this is.
function Places.isConcealed(piece)
  local spot, item = piece.spot, piece.item
  if piece.isSample or not spot then
    return false
  elseif
    spot.is ~= "spot"
    or spot.kind == "hand"
    or spot.kind == "bag"
    or spot.kind == "off_table"
  then
    return true
  end
  return (piece.face == "down" and not item.isOpen) or Places.seenBy(spot) ~= nil
end

local function nearSpots(spot)
  if not spot.near then
    local distances, least = {}, math.huge
    for index, other in ipairs(spot.place) do
      distances[index] = math.sqrt((other.x - spot.x) ^ 2 + (other.y - spot.y) ^ 2)
      least = other ~= spot and math.min(least, distances[index]) or least
    end
    -- A grid of cards is seldom square, and its nearest spots would all lie in one row.
    local row, column = spot.fields.row, spot.fields.column
    spot.near = {}
    for index, other in ipairs(spot.place) do
      local isNear = distances[index] <= least * 1.2
      if spot.place.design.isGrid then
        isNear = math.abs(other.fields.row - row) + math.abs(other.fields.column - column) == 1
      end
      if isNear and other ~= spot then
        spot.near[#spot.near + 1] = other
      end
    end
  end
  return spot.near
end

local function neighbouringSpots(spot)
  if not spot.place then
    return {}
  elseif #spot.place > 1 or not spot.owner then
    return nearSpots(spot)
  end
  local spots = {}
  for _, carrier in ipairs(Places.pieces(neighbouringSpots(spot.owner.spot))) do
    for _, place in ipairs(carrier.places or NO_FIELDS) do
      if place.name == spot.name then
        spots[#spots + 1] = place[1]
      end
    end
  end
  return spots
end

Places.neighbouringSpots = neighbouringSpots

function Places.neighbours(source, wanted)
  local found, isListed = {}, {}
  local centres = type(source) == "table" and source.is == "spot" and { source }
  for _, centre in ipairs(centres or Places.pieces(source)) do
    for _, piece in ipairs(Places.pieces(neighbouringSpots(centre.spot or centre), wanted)) do
      if not isListed[piece] then
        isListed[piece] = true
        found[#found + 1] = piece
      end
    end
  end
  return found
end

function Places.touching(source, wanted)
  local isEarlier, count = {}, 0
  for _, piece in ipairs(Places.pieces(source, wanted)) do
    for _, other in ipairs(Places.neighbours(piece)) do
      count = count + (isEarlier[other] and 1 or 0)
    end
    isEarlier[piece] = true
  end
  return count
end

return Places
