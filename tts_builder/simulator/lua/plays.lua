-- What players do with pieces, and the events that tell scripts of it.
local plays = ...
local W, check, clock = require("world"), require("check"), require("clock")
local containers, faults, forces = require("containers"), require("faults"), require("forces")
local handles, hands, motion = require("handles"), require("hands"), require("motion")
local players, scripts, things = require("players"), require("scripts"), require("things")
local userdata, vector = require("userdata"), require("vector")

local methods = handles.methods
local CARRY_HEIGHT = 6

---@param guid string
---@return table? container, integer? index
local function holderOf(guid)
  for _, thing in ipairs(W.things) do
    for index, data in ipairs(thing.contents or {}) do
      if data.GUID == guid and thing.interactable ~= false and thing.top > W.TABLE_TOP then
        return thing, index
      end
    end
  end
end

---@param thing table?
---@param guid string
---@return table
local function inReach(thing, guid)
  if not thing or thing.isDestroyed then
    faults.refuse("nothing that a player can reach has the GUID " .. check.described(guid))
  end
  return thing.interactable ~= false and thing or faults.refuse("players cannot touch " .. guid)
end

---Finds a piece, and takes it out of its deck or bag if need be.
---@param guid string
---@param containerGuid string?
---@return table
local function reach(guid, containerGuid)
  local container, index = W.byGuid[containerGuid or guid], nil
  if container and not containerGuid then
    return inReach(container, guid)
  elseif container and not container.contents and containers.canGive(container) then
    return containers.takeTop(container, true)
  end
  for at, data in ipairs(container and container.contents or {}) do
    index = (data.GUID or "") == guid and at or index
  end
  if not index then -- The table has changed since the piece was read.
    container, index = holderOf(guid)
  end
  if not container then
    return inReach(W.byGuid[guid], guid)
  end
  return containers.take(container, index, function() end)
end

---@param action string one of `Player.Action`
---@param thing table
---@param seat string?
---@return boolean whether no script forbids it
local function mayDo(action, thing, seat)
  local player, number = players.instances[seat], players.actions()[action]
  return not (player and scripts.askAll(false, "onPlayerAction", player, number, { thing.handle }))
end

---@param event string such as "Rotate"
---@param thing table
---@param ... any
---@return boolean whether neither Global's `tryObject...` nor the thing's `try...` forbids it
local function mayTry(event, thing, ...)
  return scripts.tell(W.global.script, "tryObject" .. event, thing.handle, ...) ~= false
    and scripts.tell(thing.script, "try" .. event, ...) ~= false
end

---@param event string
---@param thing table
---@param ... any
local function tell(event, thing, ...)
  scripts.announce("onObject" .. event, thing.handle, ...)
  scripts.tell(thing.script, "on" .. event, ...)
end

---These name the player first.
---@param event string
---@param thing table
---@param seat string?
local function tellOfHand(event, thing, seat)
  scripts.announce("onObject" .. event, seat, thing.handle)
  scripts.tell(thing.script, "on" .. event, seat)
end

---@param thing table
---@param x number
---@param z number
---@param seat string?
---@return boolean whether the player still had it to drop
local function carry(thing, x, z, seat)
  if not mayDo("PickUp", thing, seat) then
    return false
  end
  local person = W.seated[seat] or {}
  thing.isLocked, thing.holder, person.holding = false, seat or "Grey", thing
  thing.pick_up_position = { x = thing.x, y = thing.y, z = thing.z }
  thing.pick_up_rotation = { x = thing.rx, y = thing.ry, z = thing.rz }
  tellOfHand("PickUp", thing, seat)
  local isHeld = thing.holder and not thing.isDestroyed
  if isHeld then
    motion.put(thing, x - thing.pose.x, W.TABLE_TOP + CARRY_HEIGHT, z - thing.pose.z)
    forces.noteSnapping(thing)
  end
  person.holding, person.pointer = nil, { x, W.TABLE_TOP, z }
  methods.drop(thing)
  if not thing.isDestroyed then
    tellOfHand("Drop", thing, seat)
  end
  return isHeld or false
end

---@param thing table
---@param spin number
---@param flip number
---@param seat string?
local function turn(thing, spin, flip, seat)
  local event = { spin % 360, flip % 360, seat, thing.ry, thing.rz }
  if mayTry("Rotate", thing, table.unpack(event, 1, 5)) then
    thing.isLocked = false
    motion.travel(thing, { rotation = { thing.rx, spin, flip } })
    tell("Rotate", thing, table.unpack(event, 1, 5))
  end
end

---@type table<string, fun(thing: table, detail: any, seat: string?): table?> what came of it, if another thing
local PLAYS = {
  move = function(thing, position, seat)
    carry(thing, position[1], position[2], seat)
  end,
  merge = function(thing, guid, seat)
    local target = inReach(W.byGuid[guid] or holderOf(guid), guid)
    if carry(thing, target.x + target.pose.x, target.z + target.pose.z, seat) then
      target.isLocked = target.isLocked and target.type == "Bag"
      return containers.put(target, thing) or faults.refuse("these two do not go together")
    end
  end,
  flip = function(thing, _, seat)
    if mayDo("FlipOver", thing, seat) then
      turn(thing, thing.ry, thing.rz + 180, seat)
    end
  end,
  rotate = function(thing, degrees, seat)
    if mayDo(degrees < 0 and "RotateIncrementalLeft" or "RotateIncrementalRight", thing, seat) then
      turn(thing, thing.ry + degrees, thing.rz, seat)
    end
  end,
  draw = function(thing, seat)
    thing.isLocked = false
    hands.send(thing, hands.zone(seat, 1), true)
  end,
  delete = function(thing, _, seat)
    if mayDo("Delete", thing, seat) then
      things.destroy(thing, "a player deleted it")
    end
  end,
  randomize = function(thing, _, seat)
    if mayDo("Randomize", thing, seat) and mayTry("Randomize", thing, seat) then
      methods.randomize(thing, seat)
    end
  end,
  state = function(thing, id, seat)
    if not (thing.data.States or {})[id] then
      faults.refuse("this " .. thing.name .. " has no other state " .. id)
    end
    return mayTry("StateChange", thing, id, seat) and W.byHandle[methods.setState(thing, id)] or nil
  end,
  hover = function(thing, _, seat)
    W.seated[seat].hover, W.seated[seat].pointer = thing, { thing.x, thing.top, thing.z }
    tellOfHand("Hover", thing, seat)
  end,
  number = function(thing, number, seat)
    local isHandled = scripts.askAll(true, "onObjectNumberTyped", thing.handle, seat, number, false)
      or scripts.tell(thing.script, "onNumberTyped", seat, number, false) == true
    if not isHandled and thing.contents then
      methods.deal(thing, number, seat)
    elseif not isHandled and things.rotationValues(thing.data)[number] then
      methods.setValue(thing, number)
    end
  end,
  peek = function(thing, _, seat)
    tell("Peek", thing, seat)
  end,
  search = function(thing, _, seat)
    tell("SearchStart", thing, seat)
    tell("SearchEnd", thing, seat)
  end,
  flick = function(thing, impulse, seat)
    local push = vector.new(impulse[1], 0, impulse[2])
    tell("Flick", thing, seat, push)
    methods.addForce(thing, push)
  end,
}

---@param name string one of `PLAYS`
---@param piece {guid: string, container: string?, takesTop: boolean}
---@param detail any
---@param seat string?
---@param seconds number how long the table may take to rest
---@return userdata what was moved or made
function plays.withPiece(name, piece, detail, seat, seconds)
  local thing = reach(piece.guid, piece.container)
  if piece.takesTop and containers.canGive(thing) then
    thing = containers.takeTop(thing, true)
  end
  thing = PLAYS[name](thing, detail, seat) or thing
  clock.settle(seconds)
  return thing.handle
end

---@type table<string, fun(seat: string, detail: any)>
local SIGNALS = {
  chat = function(seat, text)
    local player = players.instances[seat]
    scripts.announce("onPlayerChatTyping", player, true)
    scripts.announce("onPlayerChatTyping", player, false)
    if not scripts.askAll(false, "onChat", text, player) then
      players.say(W.seated[seat].steam_name .. ": " .. text, nil, nil, "chat")
    end
  end,
  key = function(seat, index)
    scripts.announce("onScriptingButtonDown", index, seat)
    scripts.announce("onScriptingButtonUp", index, seat)
  end,
  ping = function(seat, position)
    scripts.announce("onPlayerPing", players.instances[seat], vector.new(position[1], W.TABLE_TOP, position[2]))
  end,
  promote = function(seat, isPromoted)
    userdata.write(players.instances[seat], "promoted", isPromoted)
  end,
  choose = function(seat, guids)
    local label, chosen = table.remove(W.choices[seat] or {}, 1), {}
    if not label then
      faults.refuse(seat .. " has not been asked to choose")
    end
    for index, guid in ipairs(guids) do
      chosen[index] = inReach(W.byGuid[guid], guid).handle
    end
    scripts.announce("onPlayerHandChoice", seat, label, chosen, true)
  end,
}

---@param name string one of `SIGNALS`
---@param seat string
---@param detail any
function plays.signal(name, seat, detail)
  SIGNALS[name](seat, detail)
end
