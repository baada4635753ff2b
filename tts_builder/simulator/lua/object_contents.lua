-- What scripts do with decks, bags, stacks and zones.
local W, check = require("world"), require("check")
local color, containers, copying = require("color"), require("containers"), require("copying")
local faults, handles, hands = require("faults"), require("handles"), require("hands")
local motion, players, poses = require("motion"), require("players"), require("poses")
local forces, scripts = require("forces"), require("scripts")
local space, things = require("space"), require("things")

local methods, get, fail = handles.methods, handles.get, faults.fail
local TAKE_KEYS = W.set([[position rotation flip guid index top smooth callback_function callback
  callback_owner params]])
local CLONE_KEYS = W.set("position rotation scale snap_to_grid sound")
local LAST_CARD = "a deck's last card is a Card: test `type` first"

local function refuse(thing, name, wanted)
  fail(
    name .. " needs " .. wanted .. ", but this is a " .. thing.name,
    thing.type == "Card" and LAST_CARD or nil
  )
end

-- To published mods a deck that has just ended still holds its last card, until the frame is over.
local function lastOf(thing)
  local last = not W.isStrict and thing.isDestroyed and thing.remainder
  return last and not last.isDestroyed and not last.isTaken and last
end

function methods.getQuantity(thing)
  return lastOf(thing) and 1 or containers.quantity(thing)
end

function get.remainder(thing)
  return thing.remainder and thing.remainder.handle
end

local function isIn(zone, thing, ignoresTags)
  if zone.type == "Hand" then
    return thing.hand == zone
  end
  local isThere = not (thing.isZone or thing.isSpawning or thing.isDestroyed)
    and space.isInZone(zone, thing)
  return isThere and (ignoresTags or motion.isAdmittedBy(zone, thing))
end

function methods.getObjects(thing, ignoresTags)
  local found = {}
  if thing.isZone then
    local all, x, reach = W.things, thing.x, thing.type == "Hand" and math.huge or thing.pose.halfX
    for index = 1, #all do -- Some scripts ask every zone in every frame.
      local other = all[index]
      local offset, furthest = other.x + other.pose.x - x, reach + other.pose.halfX
      if offset < furthest and -offset < furthest and isIn(thing, other, ignoresTags) then
        found[#found + 1] = other.handle
      end
    end
    return found
  end
  if lastOf(thing) then
    return handles.recordsOf({ things.dataOf(thing.remainder) })
  end
  return handles.recordsOf(thing.contents or refuse(thing, "getObjects", "a deck, a bag or a zone"))
end

function methods.getZones(thing)
  local found = {}
  for _, zone in ipairs(W.things) do
    found[#found + 1] = zone.isZone and isIn(zone, thing) and zone.handle or nil
  end
  return found
end

local function wantedIndex(thing, given)
  if given.guid ~= nil and given.index ~= nil then
    faults.slip("takeObject takes an index or a guid, not both")
  end
  if given.guid == nil and given.index ~= nil then
    local index = check.numberEntry(given.index, "takeObject's index") + 1
    return thing.contents[index] and index
      or fail(
        "there is no index " .. given.index .. " among " .. #thing.contents,
        "indexes start at 0"
      )
  elseif given.guid == nil then
    return containers.topIndex(thing, check.flagEntry(given.top, "takeObject's top", true))
  end
  for index, data in ipairs(thing.contents) do
    if data.GUID == given.guid then
      return index
    end
  end
  fail("this " .. thing.name .. " holds nothing with the GUID " .. check.described(given.guid))
end

-- The old form names a global function, which also gets `params`.
local function callbackOf(given)
  if given.callback == nil or given.callback == "" or given.callback_function then
    return check.callback(given.callback_function, "callback_function", true)
  end
  local name, parameters = check.text(given.callback, "callback"), given.params
  local owner = given.callback_owner and check.thing(given.callback_owner, "callback_owner")
  return function(object)
    return handles.callNamed(owner or W.global, name, object, parameters)
  end
end
handles.callbackOf = callbackOf

function handles.callNamed(owner, name, ...)
  if not scripts.handler(owner.script, name) then
    return faults.slip('there is no global function "' .. name .. '" to call back')
  end
  return scripts.tell(owner.script, name, ...)
end

local function takeLast(last, place, onSpawned)
  local t = things.transformOf(last)
  place(t)
  last.isTaken, last.onSpawned, last.spawner = true, onSpawned, W.script
  motion.turn(last, t.rotX, t.rotY, t.rotZ)
  motion.put(last, t.posX, t.posY, t.posZ)
  return last
end

function methods.takeObject(thing, given)
  given = check.parameters(given or {}, "takeObject", TAKE_KEYS)
  if not thing.contents and containers.quantity(thing) < 0 then
    refuse(thing, "takeObject", "a deck, a bag or a stack")
  elseif not (containers.canGive(thing) or thing.isDestroyed) then
    return nil
  elseif thing.remainder and not W.isStrict and not lastOf(thing) then
    return nil
  end
  local position =
    { check.vector(given.position or { thing.x + 2, thing.top + 0.5, thing.z }, "the position") }
  local isSmooth = check.flagEntry(given.smooth, "takeObject's smooth", true)
  local function place(transform)
    if given.rotation then
      transform.rotX, transform.rotY, transform.rotZ = check.vector(given.rotation, "the rotation")
    elseif check.flagEntry(given.flip, "takeObject's flip", false) and thing.type == "Deck" then
      transform.rotZ = transform.rotZ + 180
    end
    if not isSmooth then
      transform.posX, transform.posY, transform.posZ = table.unpack(position)
    end
  end
  local index = thing.contents and not thing.isDestroyed and wantedIndex(thing, given)
  local taken = lastOf(thing) and takeLast(thing.remainder, place, callbackOf(given))
    or containers.take(thing, index, place, callbackOf(given))
  if isSmooth then
    motion.travel(taken, { position = position })
  end
  return taken.handle
end

function methods.putObject(thing, other, index)
  other = check.thing(other, "putObject's argument")
  if thing.type == "Deck" and thing.isLocked then
    faults.slip("a locked deck refuses what is put into it", "unlock it first")
    return nil
  end
  index = index and check.number(index, "putObject's index")
  local container = containers.put(thing, other, index, true)
  return container and container.handle
end

function methods.shuffle(thing)
  if thing.type == "Card" then
    faults.slip("shuffle needs a deck or a bag, but this is a " .. thing.name, LAST_CARD)
  end
  return thing.contents and W.shuffle(thing.contents) and true or methods.roll(thing)
end

function methods.randomize(thing, seat)
  local isDone = thing.contents and methods.shuffle(thing) or methods.roll(thing)
  if seat ~= nil and seat ~= "" then
    scripts.announce("onObjectRandomize", thing.handle, seat)
    scripts.tell(thing.script, "onRandomize", seat)
  end
  return isDone
end

local function wasGivenBy(deck, card)
  return (deck.given or {})[tostring(card.GUID) .. " " .. tostring((card.CardID or 0) % 100)]
end

-- A bag is emptied. A deck calls back the cards that it gave, also out of other decks.
function methods.reset(thing)
  if thing.type ~= "Deck" then
    thing.contents = thing.contents and {}
    return thing.contents ~= nil
  end
  for _, other in ipairs(copying.shallow(W.things)) do
    for index = other.type == "Deck" and other ~= thing and #other.contents or 0, 1, -1 do
      if not other.isDestroyed and wasGivenBy(thing, other.contents[index]) then
        containers.put(thing, containers.take(other, index, function() end), nil, true)
      end
    end
  end
  for _, other in ipairs(copying.shallow(W.things)) do
    if other.type == "Card" and wasGivenBy(thing, other.data) then
      other.isLocked = false
      containers.put(thing, other, nil, true)
    end
  end
  return true
end

local function dealOne(source, zone, isFromBottom)
  if not zone then
    return source
  elseif containers.canGive(source) then
    hands.send(containers.takeTop(source, not isFromBottom), zone, true)
    return source.remainder or source
  elseif not source.contents then
    hands.send(source, zone, source.wasInDeck or W.doubts.dealTurnsLoneCardUp)
  end
end

function methods.deal(thing, count, seat, index, isFromBottom)
  count, index = check.number(count, "deal's number"), check.number(index, "deal's hand", 1)
  local seats = (seat == nil or seat == "") and players.seatedInOrder()
    or { color.seat(seat, "deal's colour") }
  local source = lastOf(thing) or thing
  for _ = 1, count do
    for _, receiver in ipairs(seats) do
      if
        source
        and receiver ~= "Black"
        and (W.seated[receiver] or W.doubts.dealServesEmptySeats)
      then
        source.wasInDeck = source ~= thing
        source = dealOne(
          source,
          hands.zoneOrSlip(receiver, index),
          check.flag(isFromBottom, "deal_from_bottom", false)
        )
      end
    end
  end
  return true
end

function methods.dealToColorWithOffset(thing, offset, flips, seat)
  local zone = hands.zone(color.seat(seat, "the colour"), 1)
  local x, y, z = poses.turn(zone.pose.matrix, check.vector(offset, "the offset"))
  local rotation = { 0, zone.ry + 180, thing.rz + (check.flag(flips, "flip") and 180 or 0) }
  return methods.takeObject(
    thing,
    { position = { zone.x + x, zone.y + y, zone.z + z }, rotation = rotation }
  )
end

local function deckSize(thing, name)
  return thing.type == "Deck" and #thing.contents or refuse(thing, name, "a deck")
end

function methods.cut(thing, count)
  local size = deckSize(thing, "cut")
  count = math.floor(check.number(count, "cut's count", size / 2))
  if count < 2 or count > size - 2 then
    fail("cut must leave two cards or more in each part, but cuts " .. count .. " from " .. size)
  end
  return { thing.handle, containers.cutOff(thing, count, 1).handle }
end

function methods.split(thing, count)
  local size, piles = deckSize(thing, "split"), { thing.handle }
  count = math.floor(check.number(count, "split's piles", 2))
  if count < 2 or count > size / 2 then
    fail("split cannot make " .. count .. " decks of two cards or more from " .. size)
  end
  for pile = 2, count do
    local cards = math.floor(size / count) + (pile <= size % count and 1 or 0)
    piles[pile] = containers.cutOff(thing, cards, pile - 1).handle
  end
  return piles
end

function methods.spread(thing, distance)
  local size, cards = deckSize(thing, "spread"), {}
  distance = check.number(distance, "spread's distance", 0.6)
  for index = 1, size - 1 do
    cards[index] = containers.takeTop(thing, true, function(transform)
      transform.posX = thing.x + (size - index) * distance
    end).handle
  end
  cards[size] = thing.remainder.handle
  return cards
end

function methods.clone(thing, given)
  given = check.parameters(given or {}, "clone", CLONE_KEYS)
  local data = things.dataOf(thing)
  local transform = data.Transform
  transform.posX, transform.posY, transform.posZ =
    check.vector(given.position or { 0, 3, 0 }, "the position")
  if given.rotation then
    transform.rotX, transform.rotY, transform.rotZ = check.vector(given.rotation, "the rotation")
  end
  if given.scale then
    transform.scaleX, transform.scaleY, transform.scaleZ = check.vector(given.scale, "the scale")
  end
  local copy = things.spawn(data)
  if given.snap_to_grid then
    forces.noteSnapping(copy)
  end
  return copy.handle
end
