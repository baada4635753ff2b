-- All that Python can ask of the model.
local requests = ...
local W, buttons, catalogue = require("world"), require("buttons"), require("catalogue")
local clock, color, copying = require("clock"), require("color"), require("copying")
local faults, hands, motion = require("faults"), require("hands"), require("motion")
local people, players, plays = require("people"), require("players"), require("plays")
local poses, readout, saving = require("poses"), require("readout"), require("saving")
local scripts, space, things = require("scripts"), require("space"), require("things")
local ui, userdata, wait = require("ui"), require("userdata"), require("wait")

function requests.open(save, isStrict, facts)
  W.isStrict, W.facts = isStrict, facts
  for _, data in ipairs(save.ObjectStates) do
    for _, inner in ipairs(catalogue.listOf(catalogue.admit(data, false).ContainedObjects)) do
      copying.expect(inner)
    end
  end
  W.save = save
  collectgarbage()
end

local function placeSavedThings()
  for _, data in ipairs(W.save.ObjectStates) do
    things.settleGuid(things.add(data))
  end
  W.savedThings = W.serial
  for _, thing in ipairs(W.things) do
    local zone = not thing.isLocked and hands.zoneAt(thing, thing.x, thing.y, thing.z)
    if zone then
      thing.hand, zone.held[#zone.held + 1] = zone, thing
      space.unfile(thing)
    end
    if not thing.isZone then
      motion.noticeZones(thing)
    end
  end
  for _, thing in ipairs(W.things) do
    if thing.cells and not thing.isLocked then
      local support = space.highest(space.beneath(thing), thing)
      motion.restOn(thing, support)
      -- Ours may have been saved while they fell. Others rest on shapes that we may not know.
      local gap = thing.bottom - (support and support.top or W.TABLE_TOP)
      if math.abs(gap) > 1e-4 and catalogue.hasTag(thing.data, W.save.pieceTag) then
        motion.wake(thing)
      end
    end
  end
end

local function startScripts()
  local all = { scripts.create(W.global, W.save.LuaScript) }
  for _, thing in ipairs(W.things) do
    all[#all + 1] = things.createScript(thing) or nil
  end
  if not W.doubts.globalLoadsFirst then
    table.insert(all, table.remove(all, 1))
  end
  for _, script in ipairs(all) do
    scripts.run(script)
  end
  for _, script in ipairs(all) do
    scripts.load(script)
  end
end

function requests.load(seed, seats, failingAssets)
  local save = W.save
  W.reset(seed)
  clock.reset()
  W.seated, W.people, W.host, W.failingAssets = {}, {}, nil, failingAssets
  for _, seat in ipairs(seats) do
    people.sit(seat)
  end
  W.turns, W.hands, W.note, W.tabs =
    copying.deep(save.Turns), copying.deep(save.Hands), save.Note, nil
  W.global = { isGlobal = true, name = "Global", type = "Global", guid = "-1", serial = 0 }
  W.global.handle = userdata.numbered(0)
  for _, axis in ipairs({ "x", "y", "z" }) do
    W.global[axis], W.global["r" .. axis], W.global["s" .. axis] = 0, 0, 1
  end
  W.global.data = {
    LuaScript = save.LuaScript,
    XmlUI = save.XmlUI,
    AttachedSnapPoints = save.SnapPoints,
    AttachedDecals = save.Room.Decals,
    AttachedVectorLines = save.Room.VectorLines,
    CustomUIAssets = save.Room.CustomUIAssets,
  }
  W.global.state, W.byHandle[W.global.handle] = save.LuaScriptState, W.global
  placeSavedThings()
  startScripts()
end

requests.forgetPoses = poses.forget

function requests.frames(count)
  clock.run(count, false)
end

function requests.settle(seconds, mustEnd)
  local stuck = clock.settle(seconds)
  if stuck and mustEnd then
    local message = "this is still waiting after " .. seconds .. " seconds of game time"
    faults.slip(
      message,
      "what it waits for never happens; give it a time-out",
      wait.whereIs(stuck)
    )
  end
end

--- Whether there is such a function to pass one table to. One that takes more is a button's.
function requests.has(name)
  local handler = scripts.handler(W.global.script, name)
  local count = handler and debug.getinfo(handler, "u").nparams
  return count == 0 or count == 1 and not buttons.calls(name)
end

function requests.call(name, arguments, count)
  if not scripts.handler(W.global.script, name) then
    faults.refuse('the Global script has no function "' .. name .. '"')
  end
  return scripts.tell(W.global.script, name, table.unpack(arguments, 1, count))
end

function requests.run(source)
  local script = W.global.script
  W.scripts["=your code"] = { name = "your code", source = source }
  return scripts.call(script, scripts.compile(script, source, "your code"))
end

function requests.seat(seat, isSeated)
  if not isSeated then
    return people.leave(seat, players.instances[seat])
  end
  people.sit(seat)
  scripts.announce("onPlayerConnect", players.instances[seat])
  scripts.announce("onPlayerChangeColor", seat)
end

function requests.people()
  local list = {}
  for index, person in ipairs(W.people) do
    local isHost = person.seat == W.host
    list[index] = { seat = person.seat, isHost = isHost, isAdmin = isHost or person.promoted, team = person.team }
  end
  return list
end

function requests.warnings()
  local sources = {}
  for _, warning in ipairs(W.warnings) do
    for _, frame in ipairs(warning.stack) do
      sources[frame.script] = W.scripts["=" .. frame.script].source
    end
  end
  return { warnings = W.warnings, sources = sources }
end

function requests.effects()
  return W.effects
end

-- The handlers that are defined, and the number of things to click, that no run has reached.
function requests.untried(events)
  local defined = {}
  for _, event in ipairs(events) do
    defined[#defined + 1] = scripts.areListening(event) and event or nil
  end
  return { handlers = defined, controls = buttons.count() }
end

--- The text of each script that has been started, once.
function requests.startedScripts()
  local sources, isListed = {}, {}
  for _, script in ipairs(W.scripts) do
    sources[#sources + 1] = not (isListed[script.source] or script.owner.isGlobal) and script.source
      or nil
    isListed[script.source] = true
  end
  return sources
end

function requests.busyLines()
  return W.busyLines
end

-- What a generated script says of itself.
function requests.status()
  return scripts.tell(W.global.script, "setupStatus")
end

function requests.messages()
  return W.messages
end

function requests.dialog()
  return W.dialogs[1] and { text = W.dialogs[1].text, to = W.dialogs[1].seat }
end

function requests.answer(isConfirmed, text)
  local dialog = table.remove(W.dialogs, 1) or faults.refuse("no dialog is open")
  if text and dialog.options then
    dialog.answer[2] = nil
    for index, option in ipairs(dialog.options) do
      dialog.answer[2] = tostring(option) == text and index or dialog.answer[2]
    end
    if not dialog.answer[2] then
      table.insert(W.dialogs, 1, dialog)
      faults.refuse('the dialog has no option "' .. text .. '"')
    end
  end
  local isTint = type(dialog.answer[1]) == "table"
  dialog.answer[1] = text and isTint and color.new(text) or text or dialog.answer[1]
  if isConfirmed then
    scripts.call(dialog.script, dialog.onAnswer, table.unpack(dialog.answer))
  end
end

requests.press, requests.enter = buttons.press, buttons.enter
requests.play, requests.signal, requests.save = plays.withPiece, plays.signal, saving.state

for name, request in next, require("sight") do
  requests[name] = request
end

function requests.askToSave()
  saving.checkpoint()
end

function requests.checkpoint()
  return W.checkpoint and W.checkpoint()
end

function requests.isRewindBlocked()
  return W.frame < W.rewindBlockedUntil
end

local function ownerOf(guid)
  return guid == W.global.guid and W.global or W.byGuid[guid]
end

function requests.screens()
  local screens = { { owner = W.global.guid, elements = ui.tree(ui.screenOf(W.global)) } }
  for _, thing in ipairs(W.things) do
    if thing.screen or (thing.data.XmlUI or "") ~= "" then
      screens[#screens + 1] = { owner = thing.guid, elements = ui.tree(ui.screenOf(thing)) }
    end
  end
  return screens
end

function requests.resolves(guid, callback)
  return ui.resolve(ownerOf(guid), callback) and true
end

function requests.fire(guid, callback, seat, value, id)
  local script, name = ui.resolve(ownerOf(guid), callback)
  if not script then
    faults.slip('the XML UI calls "' .. callback .. '", but there is no such global function')
  end
  scripts.tell(script, name, players.instances[seat], value, id)
end

local MOST_VALUES = 6000 -- LuaJIT returns fewer than 8,000 at once.
local rows

local function rowsAfter(count)
  return #rows <= MOST_VALUES and rows or { table.unpack(rows, count + 1, math.min(count + MOST_VALUES, #rows)) }
end

function requests.table(hiddenTags, leftoversTag)
  local facts
  facts, rows = readout.read(hiddenTags, leftoversTag)
  facts.turn, facts.messages, facts.warnings = W.turns.turn_color, W.messages, #W.warnings
  facts.valueCount = #rows
  return facts, rowsAfter(0)
end

function requests.moreRows(count)
  return true, rowsAfter(count)
end
