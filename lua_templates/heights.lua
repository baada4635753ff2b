-- What rests on what. Outlines are convex, in millimetres; heights are in the game's units.
local Heights = {}

local CELL = 100
local LEAST_OVERLAP = 0.5 -- Pieces that abut do not lie on one another.
local LIFT = 0.02 -- A loose piece starts this far above its support, and settles.

local function cornersOf(object)
  if not object.corners then
    local radians = math.rad(object.angle)
    local cos, sin = math.cos(radians), math.sin(radians)
    local mirror = object.face == "down" and -1 or 1
    local corners = {}
    for index, point in ipairs(object.body.outline) do
      local x, y = point[1] * mirror, point[2]
      corners[index] = { object.x + x * cos - y * sin, object.y + x * sin + y * cos }
    end
    object.corners, object.mirror = corners, mirror
  end
  return object.corners
end

local function hasSeparatingEdge(corners, others, mirror)
  local previous, count = corners[#corners], #others
  for index = 1, #corners do
    local corner = corners[index]
    local x, y = (corner[2] - previous[2]) * mirror, (previous[1] - corner[1]) * mirror
    local edge = corner[1] * x + corner[2] * y - LEAST_OVERLAP * (x * x + y * y) ^ 0.5
    local beyond = 1
    while beyond <= count and others[beyond][1] * x + others[beyond][2] * y > edge do
      beyond = beyond + 1
    end
    if beyond > count then
      return true
    end
    previous = corner
  end
  return false
end

local function overlap(a, b)
  local distance = math.sqrt((a.x - b.x) ^ 2 + (a.y - b.y) ^ 2)
  if distance >= a.body.outer + b.body.outer - LEAST_OVERLAP then
    return false
  elseif distance < a.body.inner + b.body.inner - LEAST_OVERLAP then
    return true
  end
  local first, second = cornersOf(a), cornersOf(b)
  return not hasSeparatingEdge(first, second, a.mirror)
    and not hasSeparatingEdge(second, first, b.mirror)
end

--- Returns half the width and depth of the upright box round an object.
local function halfBox(object)
  local body, angle = object.body, object.angle % 180
  if angle == 0 then
    return body.width / 2, body.depth / 2
  end
  local cos, sin = math.abs(math.cos(math.rad(angle))), math.sin(math.rad(angle))
  return math.min((body.width * cos + body.depth * sin) / 2, body.outer),
    math.min((body.width * sin + body.depth * cos) / 2, body.outer)
end

--- Finds what `object` rests on among those in `grid`, which lists them by the cells they touch.
local function rest(object, grid)
  local halfWidth, halfDepth = halfBox(object)
  local west, east = object.x - halfWidth + LEAST_OVERLAP, object.x + halfWidth
  local north, south = object.y - halfDepth + LEAST_OVERLAP, object.y + halfDepth
  local support = object.below
  local base = support and support.top or Game.tableTop
  local entry = { west, east, north, south, 0, object }
  for column = math.floor(west / CELL), east / CELL do
    for row = math.floor(north / CELL), south / CELL do
      local key = column * 4096 + row
      local cell = grid[key] or {}
      local count = #cell
      -- On top of the tallest stack, nothing else can be in the way.
      for index = base < grid.top and count or 0, 1, -1 do
        local box = cell[index]
        if
          box[5] > base
          and box[1] < east
          and west < box[2]
          and box[3] < south
          and north < box[4]
          and overlap(object, box[6])
        then
          base, support = box[5], box[6]
        end
      end
      cell[count + 1] = entry
      grid[key] = cell
    end
  end
  object.support = support
  object.isLifted = not (object.isLocked or object.kept)
  -- A stack is lifted once, or its top piece would fall by the sum.
  local isStacked = support and support.isLifted and support.body == object.body
  object.base = base + (object.isLifted and not isStacked and LIFT or 0)
  object.top = object.base + object.height
  entry[5] = object.top
end

--- Returns `objects` from the bottom up, each with `base` and `support`, and the greatest height.
function Heights.assign(objects)
  local weights, byWeight = {}, {}
  for _, object in ipairs(objects) do
    local alike = byWeight[object.weight]
    if not alike then
      alike = {}
      byWeight[object.weight], weights[#weights + 1] = alike, object.weight
    end
    alike[#alike + 1] = object
  end
  table.sort(weights)
  local sorted, grid = {}, { top = Game.tableTop }
  for index = #weights, 1, -1 do
    for _, object in ipairs(byWeight[weights[index]]) do
      rest(object, grid)
      grid.top = object.top > grid.top and object.top or grid.top
      sorted[#sorted + 1] = object
    end
  end
  return sorted, grid.top
end

return Heights
