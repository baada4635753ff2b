-- Things on the table: their birth, their data and their end. Scripts hold handles to them.
-- A thing's `data` is shared and never changed in place: `things.change` copies it first.
local things = ...
local W, catalogue, clock = require("world"), require("catalogue"), require("clock")
local copying, motion, poses = require("copying"), require("motion"), require("poses")
local scripts, space, userdata = require("scripts"), require("space"), require("userdata")
local faults, stock, wait = require("faults"), require("stock"), require("wait")

local random, type = W.random, type
local NO_FILES = "call setCustomObject at once, or the game opens its import dialog"
local THICKEST_DECK, TALLEST_STACK = 1.02, 100

function things.newGuid()
  local guid
  repeat
    guid = string.format("%06x", random(0xffffff))
  until not W.byGuid[guid]
  return guid
end

function things.setHeight(thing, y)
  local pose = thing.pose
  local half = pose.halfY
  if thing.type == "Deck" then
    half = 0.021 + W.facts.deck_rest_a_card * #thing.contents
    half = math.min(half, THICKEST_DECK) * math.abs(thing.sy)
  end
  local bottom, top = y + pose.y - half, y + pose.y + half
  thing.y, thing.bottom, thing.top, thing.leastBottom, thing.leastTop = y, bottom, top, bottom, top
  local count = thing.data.Number
  if type(count) == "number" and count > 1 and string.find(thing.name, "Stack$") then
    thing.top = top + (math.min(count, TALLEST_STACK) - 1) * 2 * half
  end
end

-- Call after a change of position, rotation or scale.
function things.locate(thing)
  thing.pose = poses.of(thing.shape, thing.rx, thing.ry, thing.rz, thing.sx, thing.sy, thing.sz)
  things.setHeight(thing, thing.y)
  if thing.cells then
    space.unfile(thing)
  end
  if not (thing.isZone or thing.hand or thing.isDestroyed or thing.top < W.TABLE_TOP) then
    space.file(thing)
  end
end

local function number(value, default)
  return type(value) == "number" and value or tonumber(value) or default
end

local function completed(transform)
  local whole = {}
  for index, key in ipairs(catalogue.TRANSFORM) do
    whole[key] = number(transform[key], index <= 6 and 0 or 1)
  end
  return whole
end
things.completed = completed

---@param transform table? in place of the data's own
function things.add(data, transform)
  local given = transform or data.Transform
  given = catalogue.isWhole(given) and given or completed(catalogue.listOf(given))
  local kind = catalogue.typeOf(data) or "Generic"
  local shape, guid = poses.shapeOf(data, kind), data.GUID
  W.serial = W.serial + 1
  -- stylua: ignore
  local thing = {
    data = data,
    name = type(data.Name) == "string" and data.Name or "",
    type = kind,
    serial = W.serial,
    guid = type(guid) == "string" and guid ~= "" and guid or things.newGuid(),
    handle = userdata.numbered(W.serial),
    shape = shape,
    x = given.posX + 0, y = given.posY + 0, z = given.posZ + 0,
    rx = given.rotX % 360, ry = given.rotY % 360, rz = given.rotZ % 360,
    sx = given.scaleX + 0, sy = given.scaleY + 0, sz = given.scaleZ + 0,
    isLocked = data.Locked == true,
    needsAsset = shape.asset ~= "" and kind ~= "Card" and kind ~= "Deck",
    state = type(data.LuaScriptState) == "string" and data.LuaScriptState or "",
    isLoading = false,
    isSpawning = false,
    -- Named here so that the table is made at its full size, which doubles beyond 32 keys.
    pose = false, bottom = 0, top = 0, leastBottom = 0, leastTop = 0,
    cells = false, isFalling = false, visit = 0, support = nil, load = nil,
  }
  if kind == "Deck" or kind == "Bag" or kind == "Infinite" then
    thing.contents = copying.shallow(catalogue.listOf(data.ContainedObjects))
  elseif catalogue.ZONES[kind] then
    thing.isZone = true
  elseif kind == "3D Text" then
    thing.isGhost = true -- It has no collider.
  end
  things.locate(thing)
  W.things[#W.things + 1], W.byHandle[thing.handle] = thing, thing
  W.byGuid[thing.guid] = W.byGuid[thing.guid] or thing
  if thing.isZone then
    thing.held = {}
    table.insert(kind == "Hand" and W.handZones or W.zones, thing)
  end
  return thing
end

-- For a thing whose custom data was set while it spawned.
function things.reshape(thing)
  local kind = catalogue.typeOf(thing.data) or "Generic"
  thing.type, thing.shape = kind, poses.shapeOf(thing.data, kind)
  thing.needsAsset = thing.shape.asset ~= "" and kind ~= "Card" and kind ~= "Deck"
  if kind == "Bag" or kind == "Infinite" then
    thing.contents = thing.contents or {}
  end
  things.locate(thing)
  things.startLoading(thing)
end

-- The table itself is an object that casts hit and pieces collide with, but no list holds it.
function things.surface()
  if not W.surface then
    local data = { Name = W.room.Table or W.save.Room.Table or "Table_None", Locked = true }
    data.GUID = "table"
    W.surface = things.add(data, { posY = -9 })
    W.surface.type, W.surface.interactable = "Surface", false
    W.things[#W.things], W.byGuid.table = nil, nil
  end
  return W.surface
end

function things.settleGuid(thing)
  local holder = W.byGuid[thing.guid]
  if holder and holder ~= thing or thing.hadClash then
    thing.guid = things.newGuid()
  end
  W.byGuid[thing.guid] = thing
end

function things.createScript(thing)
  local source = thing.data.LuaScript
  return type(source) == "string" and source ~= "" and scripts.create(thing, source)
end

function things.startScript(thing)
  if not (thing.script or thing.isDestroyed) and things.createScript(thing) then
    for name, value in next, thing.variables or {} do
      thing.script.env[name] = value
    end
    scripts.run(thing.script)
    scripts.load(thing.script)
  end
end

local function finishLoading(thing)
  thing.isLoading = false
  motion.wake(thing)
end

local function finishSpawning(thing)
  if thing.isDestroyed then
    return
  end
  thing.isSpawning = false
  things.settleGuid(thing)
  if thing.lacksAssets then
    faults.warn("script", "a " .. thing.name .. " is spawned without its files", NO_FILES, thing.lacksAssets)
  end
  things.startScript(thing)
  scripts.announce("onObjectSpawn", thing.handle)
  if thing.formerGuid then
    scripts.announce("onObjectStateChange", thing.handle, thing.formerGuid)
    scripts.tell(thing.script, "onStateChange", thing.formerGuid)
  end
  if thing.onSpawned then
    scripts.call(thing.spawner, thing.onSpawned, thing.handle)
  end
  motion.noticeZones(thing)
  motion.wake(thing)
end

local function isFailing(data)
  for _, value in next, data do
    for _, part in ipairs(type(value) == "string" and W.failingAssets or {}) do
      if string.find(value, "/", 1, true) and string.find(value, part, 1, true) then
        return true
      end
    end
  end
end

local function startLoading(thing)
  local asset, data = thing.shape.asset, thing.data
  thing.isLoading = true
  W.loadFrames[asset] = W.loadFrames[asset] or random(W.slowestLoad)
  local own = W.failingAssets[1] and (data.CustomMesh or data.CustomImage or poses.sheetOf(data))
  if not ((own and isFailing(own) or thing.shape.isUnread) and W.doubts.failedAssetKeepsLoading) then
    clock.after(W.loadFrames[asset] + random(3) - 1, finishLoading, thing)
  end
end
things.startLoading = startLoading

---@param data table admitted, and no longer in any script's hands
function things.spawn(data, transform, onSpawned)
  local thing = things.add(data, transform)
  thing.isSpawning = true
  if W.byGuid[thing.guid] ~= thing then
    thing.hadClash = true
  end
  if onSpawned then
    thing.onSpawned, thing.spawner = onSpawned, W.script
  end
  clock.after(random(W.slowestSpawn), finishSpawning, thing)
  if thing.shape.asset ~= "" then
    startLoading(thing)
  end
  return thing
end

---@param fate string what to tell a script that still uses it
function things.destroy(thing, fate)
  if thing.isDestroyed then
    return
  end
  thing.isDestroyed, thing.fate = true, fate
  W.dying[#W.dying + 1] = thing
  scripts.announce("onObjectDestroy", thing.handle)
  scripts.tell(thing.script, "onDestroy")
  motion.lift(thing)
  space.unfile(thing)
end

-- References to destroyed things work until the frame ends.
function things.bury()
  if #W.dying == 0 then
    return
  end
  for _, thing in ipairs(W.dying) do
    thing.isGone = true
    if W.byGuid[thing.guid] == thing then
      W.byGuid[thing.guid] = nil
    end
    if thing.isZone then
      W.remove(thing.type == "Hand" and W.handZones or W.zones, thing)
    end
    if thing.script then
      thing.script.isOver = true
      wait.stopThoseOf(thing.script)
    end
  end
  local living = {}
  for _, thing in ipairs(W.things) do
    living[#living + 1] = not thing.isGone and thing or nil
  end
  W.things, W.dying = living, {}
end

function things.change(thing, key, value)
  if not thing.ownsData then
    thing.data, thing.ownsData = copying.shallow(thing.data), true
  end
  thing.data[key] = value
  return true
end

function things.transformOf(thing)
  return {
    posX = thing.x,
    posY = thing.y,
    posZ = thing.z,
    rotX = thing.rx,
    rotY = thing.ry,
    rotZ = thing.rz,
    scaleX = thing.sx,
    scaleY = thing.sy,
    scaleZ = thing.sz,
  }
end

---@return table what a save would hold of the thing now, for `things.saved`
function things.snapshot(thing)
  thing.ownsData = false
  return {
    data = thing.data,
    type = thing.type,
    guid = thing.guid,
    transform = things.transformOf(thing),
    isLocked = thing.isLocked,
    state = (thing.script or thing.data.LuaScriptState) and scripts.save(thing) or nil,
    contents = thing.contents and copying.shallow(thing.contents),
  }
end

---@return table a snapshot in save format; its inner tables are shared
function things.saved(snapshot)
  local data, contents = copying.shallow(snapshot.data), snapshot.contents
  data.GUID, data.Transform = snapshot.guid, snapshot.transform
  data.Locked, data.LuaScriptState = snapshot.isLocked, snapshot.state
  if contents then
    data.ContainedObjects = contents[1] and contents or nil
  end
  if snapshot.type == "Deck" and data.ContainedObjects then
    catalogue.listCards(data)
  elseif snapshot.type == "Dice" and not data.RotationValues then
    data.RotationValues = stock.rotationValues(data)[1] and stock.rotationValues(data)
  end
  return data
end

function things.dataOf(thing)
  return things.saved(things.snapshot(thing))
end

function things.rotationValues(data)
  return type(data.RotationValues) == "table" and data.RotationValues or stock.rotationValues(data)
end

---@return string|number|nil the rotation value that is nearest to up
function things.valueOf(thing)
  local own, best, value = thing.pose.matrix, -2, nil
  for _, entry in ipairs(things.rotationValues(thing.data)) do
    local turn = catalogue.listOf(entry.Rotation)
    local m = poses.matrix(number(turn.x, 0), number(turn.y, 0), number(turn.z, 0))
    local nearness = m[4] * own[4] + m[5] * own[5] + m[6] * own[6]
    if nearness > best then
      best, value = nearness, tonumber(entry.Value) or entry.Value
    end
  end
  return value
end

function things.isListed(thing)
  return not thing.isDestroyed or W.doubts.destroyedAreListed
end
