-- `Player`, `Turns` and `Hands`, messages and dialogs.
local players = ...
local W, check, clock = require("world"), require("check"), require("clock")
local color, copying, faults = require("color"), require("copying"), require("faults")
local handles, hands, scripts = require("handles"), require("hands"), require("scripts")
local effects, people = require("effects"), require("people")
local userdata, vector = require("userdata"), require("vector")

local ASK_FIRST = "test Player[colour].seated first"
local instances = {}
players.instances = instances

function players.seatedInOrder()
  local seats = {}
  for _, seat in ipairs(color.NAMES) do
    seats[#seats + 1] = W.seated[seat] and seat ~= "Grey" and seat or nil
  end
  return seats
end

local function needSeated(seat, what)
  if not W.seated[color.seat(seat, "the player")] then
    faults.fail(what .. " goes to " .. seat .. ", but nobody sits there", ASK_FIRST)
  end
  return seat
end

---@param seat string? nil for everyone
function players.say(text, seat, tint, name)
  if tint ~= nil then
    color.tint(tint, name .. "'s tint")
  end
  W.messages[#W.messages + 1] = { text = check.text(text, name .. "'s message"), to = seat }
  return true
end

function players.sayTo(text, seat, tint, name)
  return players.say(text, needSeated(seat, "a message"), tint, name)
end

local function ask(seat, text, answer, onAnswer)
  text = check.text(text, "a dialog's text")
  local dialog =
    { seat = needSeated(seat, "a dialog"), text = text, answer = answer, script = W.script }
  dialog.onAnswer = check.callback(onAnswer, "a dialog's callback")
  W.dialogs[#W.dialogs + 1] = dialog
  return true
end

local function handMembers(seat, members)
  local function zoneAt(index)
    return hands.zoneOrSlip(seat, check.number(index, "the hand's index", 1))
  end
  function members.getHandCount()
    return #hands.zonesOf(seat)
  end
  function members.getHandObjects(index)
    return handles.listOf((zoneAt(index) or { held = {} }).held)
  end
  function members.getHandTransform(index)
    local zone = hands.zonesOf(seat)[check.number(index, "the hand's index", 1)]
    local methods = handles.methods
    return zone
      and {
        position = methods.getPosition(zone),
        rotation = methods.getRotation(zone),
        scale = methods.getScale(zone),
        forward = methods.getTransformForward(zone),
        right = methods.getTransformRight(zone),
        up = methods.getTransformUp(zone),
      }
  end
end

local function newInstance(seat)
  local members = { color = seat }
  handMembers(seat, members)
  function members.broadcast(text, tint)
    return players.sayTo(text, seat, tint, "broadcast")
  end
  members.print = members.broadcast
  function members.showInfoDialog(text)
    return players.sayTo(text, seat, nil, "showInfoDialog")
  end
  function members.showConfirmDialog(text, onAnswer)
    return ask(seat, text, { seat }, onAnswer)
  end
  function members.showInputDialog(text, default, onAnswer)
    return ask(seat, text, { onAnswer and default or "", seat }, onAnswer or default)
  end
  members.showMemoDialog = members.showInputDialog
  function members.showOptionsDialog(text, options, default, onAnswer)
    if onAnswer == nil then
      default, onAnswer = 1, default
    end
    local index = tonumber(default) or 1
    for at, option in ipairs(check.table(options, "a dialog's options")) do
      index = option == default and at or index
    end
    ask(seat, text, { options[index], index, seat }, onAnswer)
    W.dialogs[#W.dialogs].options = copying.shallow(options)
    return true
  end
  function members.showColorDialog(default, onAnswer)
    return ask(seat, "", { color.new(onAnswer and default or "White"), seat }, onAnswer or default)
  end
  function members.pingTable(position)
    check.vector(position, "pingTable's position")
    return effects.record("Player.pingTable")
  end
  function members.lookAt(given)
    return check.table(given, "lookAt's argument") and effects.record("Player.lookAt")
  end
  local parts = { members = members, get = {}, set = {}, old = {} }
  function parts.get.seated()
    return W.seated[seat] ~= nil
  end
  function parts.get.host()
    return W.host == seat
  end
  people.complete(seat, parts, instances)
  return userdata.manager("Player." .. seat, parts)
end

local manager = {}
for _, seat in ipairs(color.NAMES) do
  instances[seat] = newInstance(seat)
  manager[seat], manager[string.lower(seat)] = instances[seat], instances[seat]
end

function manager.getColors()
  return { table.unpack(color.NAMES) }
end

function manager.getAvailableColors()
  local seats = {}
  for _, seat in ipairs(color.NAMES) do
    seats[#seats + 1] = hands.zonesOf(seat)[1] and seat or nil
  end
  return seats
end

function manager.getPlayers()
  local list = W.shuffle(players.seatedInOrder())
  for index, seat in ipairs(list) do
    list[index] = instances[seat]
  end
  return list
end

function manager.getSpectators()
  return { W.seated.Grey and instances.Grey }
end

players.ACTIONS = {}
for name in
  string.gmatch(
    [[Copy Cut Delete FlipIncrementalLeft FlipIncrementalRight FlipOver Group Paste PickUp Randomize
    RotateIncrementalLeft RotateIncrementalRight RotateOver Select Under]],
    "%S+"
  )
do
  players.ACTIONS[#players.ACTIONS + 1] = name
end

local function actions()
  local numbers = {}
  for index, name in ipairs(players.ACTIONS) do
    numbers[name] = index - 1
  end
  return numbers
end
players.actions = actions

players.Player = userdata.manager("Player", { members = manager, get = { Action = actions } })

local function turnOrder()
  local order = {}
  for _, seat in ipairs(W.turns.type == 2 and W.turns.order or color.NAMES) do
    order[#order + 1] = W.seated[seat] and seat ~= "Grey" and seat ~= "Black" and seat or nil
  end
  return order
end

local function neighbour(step)
  local order = turnOrder()
  for index, seat in ipairs(order) do
    if seat == W.turns.turn_color then
      return order[(index - 1 + (W.turns.reverse_order and -step or step)) % #order + 1]
    end
  end
  return order[1]
end

local function announceTurn(change)
  if instances[change.from] then
    scripts.announce("onPlayerTurnEnd", change.from, change.to)
  end
  scripts.announce("onPlayerTurnStart", change.to, change.from)
  scripts.announce("onPlayerTurn", instances[change.to], instances[change.from])
end

local function giveTurn(seat)
  if seat and (W.seated[seat] or W.doubts.turnGoesToEmptySeats) then
    if W.turns.enable then
      clock.after(1, announceTurn, { from = W.turns.turn_color, to = seat })
    end
    W.turns.turn_color = seat
  end
  return true
end

local function settings(name, holder, flags)
  local get, set = {}, {}
  for key in next, W.set(flags) do
    get[key] = function()
      return W[holder][key]
    end
    set[key] = function(value)
      W[holder][key] = check.flag(value, name .. "." .. key)
    end
  end
  return get, set
end

local get, set = settings(
  "Turns",
  "turns",
  [[enable type turn_color reverse_order skip_empty_hands
  disable_interactations pass_turns]]
)

-- Published mods switch turns on, and then ask whose turn it is.
function set.enable(isOn)
  local isNew = check.flag(isOn, "Turns.enable") and not W.turns.enable
  W.turns.enable = isOn
  if isNew and not W.isStrict and not W.seated[W.turns.turn_color] then
    giveTurn(turnOrder()[1])
  end
end

function set.type(kind)
  W.turns.type = (kind == 1 or kind == 2) and kind or check.wrong("Turns.type", "1 or 2", kind)
end

function set.turn_color(seat)
  giveTurn(color.seatOrSlip(seat, "Turns.turn_color"))
end

function get.order()
  return copying.shallow(W.turns.order)
end

function set.order(seats)
  local order = {}
  for _, seat in ipairs(check.table(seats, "Turns.order")) do
    order[#order + 1] = color.seatOrSlip(seat, "each of Turns.order")
  end
  W.turns.order = order
end

players.Turns = userdata.manager("Turns", {
  get = get,
  set = set,
  members = {
    getTurnOrder = turnOrder,
    endTurn = function()
      return giveTurn(neighbour(1))
    end,
    getNextTurnColor = function()
      return neighbour(1)
    end,
    getPreviousTurnColor = function()
      return neighbour(-1)
    end,
  },
})

get, set = settings("Hands", "hands", "enable disable_unused hiding")

function set.hiding(mode)
  W.hands.hiding = (mode == 1 or mode == 2 or mode == 3) and mode
    or check.wrong("Hands.hiding", "1, 2 or 3", mode)
end

players.Hands = userdata.manager("Hands", {
  get = get,
  set = set,
  members = {
    getHands = function()
      return handles.listOf(W.handZones)
    end,
  },
})
