-- Where pieces lie, and so what lies on what and within which place, however it came there.
local Lying = {}

local IS_OFF_THE_TABLE = { hand = true, off_table = true, endless = true }
local LEAST_REACH = 8 -- Millimetres by which even a small piece may miss its spot.

---@class Pose
---@field x number
---@field y number
---@field angle number
---@field body table? A piece's has its body and its face.
---@field face string?
---@field height number? Known only for a piece that lies as it was found.

---@param piece table
---@return boolean
local function isAsFound(piece)
  while piece.record and not piece.isMoved do
    if not piece.spot.owner then
      return true
    end
    piece = piece.spot.owner
  end
  return false
end

---@param thing table A piece or a spot.
---@return Pose? nil for what is not on the table
local function poseOf(thing)
  local spot = thing.is == "piece" and thing.spot or thing
  if not spot.place or IS_OFF_THE_TABLE[spot.kind] then
    return nil
  elseif spot ~= thing and isAsFound(thing) then
    return thing.record
  end
  local frame = spot.owner and poseOf(spot.owner)
  local pose = (frame or not spot.owner) and Arrangement.poseOf(spot, frame) or nil
  if pose and spot ~= thing then
    pose.angle, pose.body, pose.face = pose.angle + thing.turn, thing.item.body, thing.face
  end
  return pose
end

---@param frame Pose
---@param point Pose
---@return number, number
local function offset(frame, point)
  local radians, x, y = math.rad(frame.angle), point.x - frame.x, point.y - frame.y
  local cos, sin = math.cos(radians), math.sin(radians)
  return x * cos + y * sin, y * cos - x * sin
end

--- Whether a point is within the outline of a piece.
---@param lower Pose
---@param point Pose
---@return boolean
function Lying.covers(lower, point)
  local body = lower.body
  if (point.x - lower.x) ^ 2 + (point.y - lower.y) ^ 2 > body.outer ^ 2 then
    return false
  end
  local x, y = offset(lower, point)
  x = lower.face == "down" and -x or x
  local previous = body.outline[#body.outline]
  for _, corner in ipairs(body.outline) do
    if
      (corner[1] - previous[1]) * (y - previous[2])
      < (corner[2] - previous[2]) * (x - previous[1])
    then
      return false
    end
    previous = corner
  end
  return true
end

---@param piece table
---@return integer
local function levelOf(piece)
  for level, other in ipairs(piece.spot.pieces) do
    if other == piece then
      return level
    end
  end
  return 0
end

--- Pieces that a plan moves will lie as their pile has them, or else the smaller on the larger.
---@param upper table
---@param top Pose
---@param lower table
---@param bottom Pose
---@return boolean
local function liesOn(upper, top, lower, bottom)
  if
    upper == lower
    or upper.spot.kind == "bag"
    or lower.spot.kind == "bag"
    or not Lying.covers(bottom, top)
  then
    return false
  elseif top.height and bottom.height and top ~= bottom then
    return top.height > bottom.height and top.body.area <= bottom.body.area * 1.5
  elseif upper.spot == lower.spot then
    return (top == bottom or upper.spot.kind == "stack") and levelOf(upper) > levelOf(lower)
  end
  -- Where in a spread a piece will lie is settled only when the plan is whole.
  local isVague = (upper.spot.kind == "spread" and not top.height)
    or (lower.spot.kind == "spread" and not bottom.height)
  return top.body.area < bottom.body.area and (not isVague or upper.spot.owner == lower)
end

---@class Overview
---@field pieces table[] Those on the table, the later ones first.
---@field poses Pose[]
---@field strays table<table, table[]> By spot, as far as they have been asked for.

--- Scores and conditions ask again and again, so the answers are kept until the plan moves a piece.
---@param plan table
---@return Overview
local function overviewOf(plan)
  if not plan.overview then
    local pieces, poses = {}, {}
    for index = #plan.allPieces, 1, -1 do
      local piece = plan.allPieces[index]
      local pose = piece.spot and poseOf(piece)
      if pose then
        pieces[#pieces + 1], poses[#poses + 1] = piece, pose
      end
    end
    plan.overview = { pieces = pieces, poses = poses, strays = {} }
  end
  return plan.overview
end

---@param plan table
---@param source any
---@param isAbove boolean
---@return table[]
local function stacked(plan, source, isAbove)
  local overview, found, isFound = overviewOf(plan), {}, {}
  local pieces, poses = overview.pieces, overview.poses
  for _, piece in ipairs(Places.pieces(source)) do
    local own = poseOf(piece)
    plan:spend(#pieces / 20)
    for index = 1, own and #pieces or 0 do
      local pose = poses[index]
      local across, far = pose.x - own.x, (isAbove and own or pose).body.outer
      if across <= far and -across <= far and not isFound[index] then
        isFound[index] = isAbove and liesOn(pieces[index], pose, piece, own)
          or not isAbove and liesOn(piece, own, pieces[index], pose)
      end
    end
  end
  for index = 1, #pieces do
    found[#found + 1] = isFound[index] and pieces[index] or nil
  end
  return found
end

---@param plan table
---@param source any
---@param wanted table?
---@return table[]
function Lying.above(plan, source, wanted)
  return Places.agreeing(stacked(plan, source, true), wanted)
end

---@param plan table
---@param source any
---@param wanted table?
---@return table[]
function Lying.under(plan, source, wanted)
  return Places.agreeing(stacked(plan, source, false), wanted)
end

--- Returns the one of `spots` that is nearest to a piece or spot, or nothing.
---@param spots table[]
---@param thing any
---@return table|string
function Lying.nearest(spots, thing)
  thing = type(thing) == "table" and thing.is == "spot" and thing or Places.top(thing)
  local from, best, least = thing ~= "" and poseOf(thing), "", math.huge
  for _, spot in ipairs(from and spots or {}) do
    local pose = poseOf(spot)
    local distance = pose and (pose.x - from.x) ^ 2 + (pose.y - from.y) ^ 2
    if distance and distance < least then
      best, least = spot, distance
    end
  end
  return best
end

---@param spot table
---@param centre Pose
---@param piece table
---@param pose Pose
---@return boolean
local function isWithin(spot, centre, piece, pose)
  local design, body = spot.place.design, pose.body
  if design.area then
    local x, y = offset(centre, pose)
    return math.abs(x) <= design.area[1] / 2 and math.abs(y) <= design.area[2] / 2
  end
  local reach = math.max(math.min(body.width, body.depth) / 2, LEAST_REACH, design.reach or 0)
  local isFree = piece.spot.isLoose or piece.spot.place.design.isOpen
  return isFree and (pose.x - centre.x) ^ 2 + (pose.y - centre.y) ^ 2 <= reach ^ 2
end

--- Returns what lies at a spot, or on its pieces, though it does not belong to it. Only during play.
---@param spot table
---@return table[]
function Lying.strays(spot)
  local root, found, isCarrier = spot, {}, {}
  while root.owner do
    isCarrier[root.owner], root = true, root.owner.spot
  end
  local plan = root.place and root.place.plan
  local overview = plan and plan.isPlay and spot.kind ~= "bag" and overviewOf(plan)
  local centre = overview and not overview.strays[spot] and poseOf(spot)
  if not centre then
    return overview and overview.strays[spot] or found
  end
  local design, pieces, poses = spot.place.design, overview.pieces, overview.poses
  local area, x, y = design.area, centre.x, centre.y
  local lowest = not area and spot.pieces[1]
  local bottom = lowest and poseOf(lowest)
  local near = area and math.sqrt(area[1] ^ 2 + area[2] ^ 2) / 2
    or math.max(design.reach or 0, LEAST_REACH, bottom and 2 * bottom.body.outer or 0)
  for index = 1, #poses do
    local pose = poses[index]
    local across, down, far = pose.x - x, pose.y - y, near + pose.body.outer
    if across * across + down * down <= far * far then
      local piece = pieces[index]
      -- A board under the whole area does not lie in it.
      local isBeneath = isCarrier[piece] or area and pose.body.area > area[1] * area[2]
      local isThere = piece.spot ~= spot
        and not isBeneath
        and (isWithin(spot, centre, piece, pose) or bottom and liesOn(piece, pose, lowest, bottom))
      found[#found + 1] = isThere and piece or nil
    end
  end
  overview.strays[spot] = found
  return found
end

return Lying
