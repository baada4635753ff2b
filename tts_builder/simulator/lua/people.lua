-- The people at the table: who sits where, what each has selected, and their hands' stashes.
local people = ...
local W, catalogue, check = require("world"), require("catalogue"), require("check")
local clipboard, color, effects = require("clipboard"), require("color"), require("effects")
local hands, motion = require("hands"), require("motion")
local scripts, things, vector = require("scripts"), require("things"), require("vector")

local TEAMS = W.set("None Clubs Diamonds Hearts Spades Jokers")

---@param seat string
function people.sit(seat)
  if not W.seated[seat] then
    local person = { seat = seat, steam_name = seat .. " player", steam_id = "id-" .. seat, selection = {} }
    person.team, person.lift_height, person.promoted, person.blindfolded = "None", 0.1, false, false
    W.seated[seat], W.host = person, W.host or seat
    W.people[#W.people + 1] = person
  end
end

---@param seat string
---@param instance userdata
function people.leave(seat, instance)
  scripts.announce("onPlayerDisconnect", instance)
  W.remove(W.people, W.seated[seat])
  W.seated[seat] = nil
  scripts.announce("onPlayerChangeColor", "Grey")
end

---@param seat string
---@param other string
---@return boolean
function people.changeSeat(seat, other)
  local person = W.seated[seat]
  if not person or W.seated[other] and other ~= "Grey" then
    return false
  end
  W.seated[seat], W.seated[other], person.seat = nil, person, other
  W.host = W.host == seat and other or W.host
  scripts.announce("onPlayerChangeColor", other)
  return true
end

---@param list table[]
---@return userdata[]
local function living(list)
  local found = {}
  for _, thing in ipairs(list) do
    found[#found + 1] = not thing.isDestroyed and thing.handle or nil
  end
  return found
end

---@param seat string
---@param parts {members: table, get: table, set: table}
---@param instances table<string, userdata>
local function addVariables(seat, parts, instances)
  local EMPTY = { team = "None", lift_height = 0.1, promoted = false, blindfolded = false }
  for _, name in ipairs({ "steam_name", "steam_id", "team", "lift_height", "promoted", "blindfolded" }) do
    parts.get[name] = function()
      return (W.seated[seat] or EMPTY)[name]
    end
  end
  local function setter(name, checked, onChange)
    parts.set[name] = function(value)
      local person = W.seated[seat]
      value = checked(value, "a player's " .. name)
      if person and person[name] ~= value then
        person[name] = value
        local _ = onChange and onChange(value)
      end
    end
  end
  setter("promoted", check.flag)
  setter("lift_height", check.number)
  setter("blindfolded", check.flag, function(isOn)
    scripts.announce("onBlindfold", instances[seat], isOn)
  end)
  setter("team", function(team, what)
    return TEAMS[team] and team or check.wrong(what, "None or a suit, such as Hearts", team)
  end, function(team)
    scripts.announce("onPlayerChangeTeam", seat, team == "None" and "" or team)
  end)
  function parts.get.admin()
    return W.host == seat or parts.get.promoted()
  end
  for name, isOn in pairs({ blind = true, unblind = false }) do
    parts.old[name] = function()
      parts.set.blindfolded(isOn)
      return true
    end
  end
  function parts.members.promote()
    parts.set.promoted(not parts.get.promoted())
    return true
  end
end

---@param seat string
---@param members table
local function addPointer(seat, members)
  local function own(key)
    return (W.seated[seat] or {})[key]
  end
  function members.getPointerPosition()
    return W.seated[seat] and vector.new(table.unpack(own("pointer") or { 0, W.TABLE_TOP, 0 }))
  end
  function members.getPointerRotation()
    local zone = hands.zonesOf(seat)[1]
    return W.seated[seat] and (zone and zone.ry or 0)
  end
  function members.getHoverObject()
    return living({ own("hover") })[1]
  end
  function members.getHoldingObjects()
    return living({ own("holding") })
  end
  function members.getSelectedObjects()
    return living(own("selection") or {})
  end
  function members.clearSelectedObjects()
    (W.seated[seat] or {}).selection = {}
    return true
  end
end

---Adds to one of `Player.White` and the others.
---@param seat string
---@param parts {members: table, get: table, set: table, old: table}
---@param instances table<string, userdata>
function people.complete(seat, parts, instances)
  local members = parts.members
  addVariables(seat, parts, instances)
  addPointer(seat, members)
  for name in string.gmatch("attachCameraToObject mute setCameraMode setHandStashLocation setUITheme", "%S+") do
    members[name] = effects.recorder("Player." .. name)
  end
  function members.changeColor(other)
    return people.changeSeat(seat, color.seat(other, "changeColor's colour"))
  end
  function members.kick()
    local canLeave = W.seated[seat] ~= nil and W.host ~= seat
    local _ = canLeave and people.leave(seat, instances[seat])
    return canLeave
  end
  members.copy = clipboard.copy
  function members.paste(position)
    return clipboard.paste({ position = position }) and true
  end
  function members.drawHandStash()
    for _, data in ipairs(W.stashes[seat] or {}) do
      hands.send(things.spawn(data), hands.zone(seat, 1), true)
    end
    W.stashes[seat] = nil
    return true
  end
  function members.setHandTransform(given, index)
    local zone = hands.zonesOf(seat)[check.number(index, "the hand's index", 1)]
    check.table(given, "setHandTransform's argument")
    if zone then
      zone.x, zone.y, zone.z = check.vector(given.position or { zone.x, zone.y, zone.z }, "the position")
      zone.sx, zone.sy, zone.sz = check.vector(given.scale or { zone.sx, zone.sy, zone.sz }, "the scale")
      motion.turn(zone, check.vector(given.rotation or { zone.rx, zone.ry, zone.rz }, "the rotation"))
    end
    return zone ~= nil
  end
  function parts.old.getPlayerHand()
    local hand = members.getHandTransform(1)
    local flat = hand and {}
    for key, name in pairs(hand and { pos = "position", rot = "rotation", trigger_forward = "forward",
      trigger_right = "right", trigger_up = "up" } or {}) do
      flat[key .. "_x"], flat[key .. "_y"], flat[key .. "_z"] = hand[name]:get()
    end
    return flat
  end
end

---@param thing table
---@param seat string
---@return true
local function addToSelection(thing, seat)
  local person = W.seated[color.seat(seat, "the player")]
  if person then
    W.remove(person.selection, thing)
    table.insert(person.selection, thing)
  end
  return true
end

---@param methods table those of objects
function people.addObjectMethods(methods)
  methods.addToPlayerSelection = addToSelection
  function methods.removeFromPlayerSelection(thing, seat)
    local person = W.seated[color.seat(seat, "the player")]
    return person ~= nil and W.remove(person.selection, thing) ~= nil
  end
  function methods.getSelectingPlayers(thing)
    local seats = {}
    for _, person in ipairs(W.people) do
      for _, selected in ipairs(person.selection) do
        seats[#seats + 1] = selected == thing and person.seat or nil
      end
    end
    return seats
  end
  function methods.moveToHandStash(thing)
    local seat = thing.hand and thing.hand.data.FogColor
    if seat then
      W.stashes[seat] = catalogue.listOf(W.stashes[seat])
      table.insert(W.stashes[seat], things.dataOf(thing))
      things.destroy(thing, "it went into the hand's stash")
    end
    return seat ~= nil
  end
end

---@param label string
---@param _ integer the least that a player must choose
---@param _ integer the most
---@param _ string the prompt
---@param seats string[]?
---@return string[]
local function chooseInHand(label, _, _, _, seats)
  local asked = {}
  for _, person in ipairs(seats and {} or W.people) do
    asked[#asked + 1] = person.seat
  end
  for index, seat in ipairs(check.table(seats, "the players", asked)) do
    asked[index] = color.seat(seat, "each of the players")
    W.choices[seat] = W.choices[seat] or {}
    table.insert(W.choices[seat], check.text(label, "the choice's label"))
  end
  return asked
end

people.globals = {
  chooseInHand = chooseInHand,
  chooseInHandOrCancel = chooseInHand,
  currentChooseInHand = function(seat)
    return (W.choices[color.seat(seat, "the player")] or {})[1]
  end,
  clearChooseInHand = function(seats)
    local cleared = {}
    for _, seat in ipairs(check.table(seats, "the players", color.NAMES)) do
      cleared[#cleared + 1] = table.remove(W.choices[seat] or {}, 1) and seat or nil
    end
    return cleared
  end,
}
