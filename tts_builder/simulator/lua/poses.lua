-- The room that a thing takes, for its shape, scale and rotation. Python measures the shapes.
local poses = ...
local W = require("world")

local abs, cos, sin, rad = math.abs, math.cos, math.sin, math.rad
local MOST_KEPT = 5000

local shapes, kept, lastId = {}, 0, 0

---@return number[] the rows of the turn: about Z, then X, then Y
function poses.matrix(rx, ry, rz)
  local sx, sy, sz = sin(rad(rx)), sin(rad(ry)), sin(rad(rz))
  local cx, cy, cz = cos(rad(rx)), cos(rad(ry)), cos(rad(rz))
  -- stylua: ignore
  return {
    cy * cz + sy * sx * sz, sy * sx * cz - cy * sz, sy * cx,
    cx * sz, cx * cz, -sx,
    cy * sx * sz - sy * cz, sy * sz + cy * sx * cz, cy * cx,
  }
end

function poses.turn(m, x, y, z)
  return m[1] * x + m[2] * y + m[3] * z,
    m[4] * x + m[5] * y + m[6] * z,
    m[7] * x + m[8] * y + m[9] * z
end

function poses.turnBack(m, x, y, z)
  return m[1] * x + m[4] * y + m[7] * z,
    m[2] * x + m[5] * y + m[8] * z,
    m[3] * x + m[6] * y + m[9] * z
end

local function text(value)
  return type(value) == "string" and value or ""
end

local function part(value)
  return type(value) == "table" and value or nil
end

function poses.sheetOf(data)
  local id = data.CardID or part(data.DeckIDs) and data.DeckIDs[1]
  local sheets = part(data.CustomDeck)
  return sheets and tonumber(id) and part(sheets[math.floor(id / 100)])
end

-- Shapes are filed under their main asset and then under the few values that change them.
local function shapeFor(asset, form, first, second, third, description)
  local alike = shapes[asset] or {}
  shapes[asset] = alike
  for _, shape in ipairs(alike) do
    local key = shape.key
    if key[1] == form and key[2] == first and key[3] == second and key[4] == third then
      return shape
    end
  end
  local shape = W.ask("shape", { form = form, data = description })
  shape.key, shape.asset, shape.poses = { form, first, second, third }, asset, {}
  alike[#alike + 1] = shape
  return shape
end

function poses.shapeOf(data, kind)
  if kind == "Card" or kind == "Deck" then
    local sheet = poses.sheetOf(data) or {}
    return shapeFor(text(sheet.FaceURL), "Card", sheet.NumWidth, sheet.NumHeight, sheet.Type, sheet)
  end
  local mesh, image = part(data.CustomMesh), part(data.CustomImage)
  if mesh and text(mesh.MeshURL) ~= "" then
    return shapeFor(text(mesh.MeshURL), "Model", mesh.ColliderURL, mesh.Convex, nil, mesh)
  elseif image then
    local own = part(image.CustomTile) or part(image.CustomToken) or part(image.CustomDice) or {}
    return shapeFor(
      text(image.ImageURL),
      text(data.Name),
      own.Type,
      own.Thickness,
      own.Stretch,
      image
    )
  end
  return shapeFor("", text(data.Name))
end

---@return table the corners of a convex polygon, and for each side its normal and its reach
local function withSides(corners)
  local sides, count, middleX, middleZ = {}, #corners, 0, 0
  for index = 1, count, 2 do
    middleX, middleZ =
      middleX + 2 * corners[index] / count, middleZ + 2 * corners[index + 1] / count
  end
  for index = 1, count, 2 do
    local x, z = corners[index], corners[index + 1]
    local normalX, normalZ =
      corners[(index + 2) % count + 1] - z, x - corners[(index + 1) % count + 1]
    local length = math.sqrt(normalX ^ 2 + normalZ ^ 2)
    if length > 1e-9 then
      length = normalX * (x - middleX) + normalZ * (z - middleZ) < 0 and -length or length
      normalX, normalZ = normalX / length, normalZ / length
      local at = #sides
      sides[at + 1], sides[at + 2], sides[at + 3] = normalX, normalZ, normalX * x + normalZ * z
    end
  end
  corners.sides = sides
  return corners
end

-- A thing that lies on its side stands on a face of its box.
local function sideways(shape, m)
  local across, low, high = abs(m[4]) > abs(m[6]) and 3 or 1, shape.low, shape.high
  local corners = {}
  for index, pick in ipairs({ { low, low }, { high, low }, { high, high }, { low, high } }) do
    corners[index] = { (low[1] + high[1]) / 2, pick[1][2], (low[3] + high[3]) / 2 }
    corners[index][across] = pick[2][across]
  end
  return { corners }
end

local function footprint(shape, m, sx, sy, sz)
  local parts = {}
  for index, polygon in ipairs(abs(m[5]) > 0.7 and shape.colliders or sideways(shape, m)) do
    local corners = {}
    for _, corner in ipairs(polygon) do
      local x, _, z = poses.turn(m, corner[1] * sx, corner[2] * sy, corner[3] * sz)
      corners[#corners + 1] = x
      corners[#corners + 1] = z
    end
    parts[index] = withSides(corners)
  end
  return parts
end

local function newPose(shape, rx, ry, rz, sx, sy, sz)
  local m, low, high = poses.matrix(rx, ry, rz), shape.low, shape.high
  lastId, kept = lastId + 1, kept + 1
  local pose = { id = lastId, shape = shape, matrix = m, isDown = m[5] < 0 }
  pose.transform = { rx, ry, rz, sx, sy, sz }
  local centre, half = {}, {}
  for axis, scale in ipairs({ sx, sy, sz }) do
    centre[axis], half[axis] =
      (low[axis] + high[axis]) / 2 * scale, abs((high[axis] - low[axis]) / 2 * scale)
  end
  pose.half = half
  pose.x, pose.y, pose.z = poses.turn(m, centre[1], centre[2], centre[3])
  pose.halfX = abs(m[1]) * half[1] + abs(m[2]) * half[2] + abs(m[3]) * half[3]
  pose.halfY = abs(m[4]) * half[1] + abs(m[5]) * half[2] + abs(m[6]) * half[3]
  pose.halfZ = abs(m[7]) * half[1] + abs(m[8]) * half[2] + abs(m[9]) * half[3]
  pose.parts = footprint(shape, m, sx, sy, sz)
  return pose
end

-- Only between runs: no thing may hold a pose that Python has forgotten.
function poses.forget()
  for _, alike in next, shapes do
    for _, shape in ipairs(alike) do
      shape.poses = {}
    end
  end
  kept = 0
end

function poses.of(shape, rx, ry, rz, sx, sy, sz)
  local key = rx * 0.7548776662
    + ry
    + rz * 1.3247179572
    + sx * 577.2156649
    + sy * 618.0339887
    + sz * 707.1067812
  local pose = shape.poses[key]
  local was = pose and pose.transform
  if
    not (
      was
      and was[1] == rx
      and was[2] == ry
      and was[3] == rz
      and was[4] == sx
      and was[5] == sy
      and was[6] == sz
    )
  then
    pose = newPose(shape, rx, ry, rz, sx, sy, sz)
    if kept < MOST_KEPT then
      shape.poses[key] = pose
    end
  end
  return pose
end
