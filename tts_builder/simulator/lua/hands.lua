-- Hand zones, and the things that they hold.
local hands = ...
local W, faults, motion = require("world"), require("faults"), require("motion")
local catalogue = require("catalogue")
local scripts, space, things = require("scripts"), require("space"), require("things")

local PATH_SAMPLES = 40
local PUT_DOWN_HEIGHT = 0.6 -- What enters a hand lower than this was meant for the table.

function hands.zonesOf(color)
  local zones = {}
  for _, zone in ipairs(W.handZones) do
    zones[#zones + 1] = zone.data.FogColor == color and zone or nil
  end
  return zones
end

local function lack(color, index)
  return color .. " has no hand zone" .. (index == 1 and "" or " number " .. index)
end

function hands.zone(color, index)
  return hands.zonesOf(color)[index] or faults.fail(lack(color, index))
end

-- For where the game goes on without one.
function hands.zoneOrSlip(color, index)
  return hands.zonesOf(color)[index] or faults.slip(lack(color, index))
end

function hands.zoneAt(thing, x, y, z)
  local zone = catalogue.usesHands(thing.data) and W.hands.enable and space.handZoneAt(x, y, z)
  local isOff = zone
    and (W.hands.disable_unused or not W.facts.empty_seat_holds_cards)
    and not W.seated[zone.data.FogColor]
  return zone and not isOff and motion.isAdmittedBy(zone, thing) and zone or nil
end

local function fanOut(zone)
  local m, count = zone.pose.matrix, #zone.held
  for index, thing in ipairs(zone.held) do
    local spacing = math.min(2.1 * thing.pose.half[1], 0.9 * zone.sx / count)
    local along = (index - (count + 1) / 2) * spacing
    thing.x, thing.y, thing.z = zone.x + m[1] * along, zone.y + index * 0.03, zone.z + m[7] * along
    things.locate(thing)
  end
end

function hands.hold(zone, thing, isStray)
  motion.lift(thing)
  thing.hand, thing.isStray = zone, isStray
  thing.rx, thing.ry, thing.rz = 0, (zone.ry + 180) % 360, thing.pose.isDown and 180 or 0
  table.insert(zone.held, thing)
  fanOut(zone)
  scripts.announce("onObjectEnterZone", zone.handle, thing.handle)
  return true
end

function hands.release(thing)
  local zone = thing.hand
  if zone then
    thing.hand, thing.isStray = nil, nil
    W.remove(zone.held, thing)
    fanOut(zone)
    scripts.announce("onObjectLeaveZone", zone.handle, thing.handle)
  end
end

function hands.catch(thing)
  if not catalogue.usesHands(thing.data) then
    return false
  end
  local zone = hands.zoneAt(thing, thing.x, thing.y, thing.z)
  local isStray = thing.bottom < W.TABLE_TOP + PUT_DOWN_HEIGHT
  zone = zone or not isStray and hands.zoneAt(thing, thing.x, W.TABLE_TOP + 0.1, thing.z)
  return zone and hands.hold(zone, thing, isStray)
end

---@return table? a hand zone on the straight way to x, y, z that is neither its start nor its end
function hands.crossed(thing, x, y, z)
  local ends =
    { thing.hand or hands.zoneAt(thing, thing.x, thing.y, thing.z), hands.zoneAt(thing, x, y, z) }
  for sample = 1, thing.isLocked and 0 or PATH_SAMPLES do
    local part = sample / PATH_SAMPLES
    local zone = hands.zoneAt(
      thing,
      thing.x + (x - thing.x) * part,
      thing.y + (y - thing.y) * part,
      thing.z + (z - thing.z) * part
    )
    if zone and zone ~= ends[1] and zone ~= ends[2] then
      return zone
    end
  end
end

function hands.send(thing, zone, turnsUp)
  local rotation = turnsUp and { 0, zone.ry + 180, 0 } or nil
  motion.travel(
    thing,
    { position = { zone.x, zone.y, zone.z }, rotation = rotation, isDeal = true }
  )
end
