-- The functions and classes that every script finds as globals.
local globals = ...
local W, catalogue, check = require("world"), require("catalogue"), require("check")
local color, containers = require("color"), require("containers")
local copying, faults, handles = require("copying"), require("faults"), require("handles")
local json, physics, players = require("json"), require("physics"), require("players")
local things, ui = require("things"), require("ui")
local userdata, vector, wait = require("userdata"), require("vector"), require("wait")

local clipboard, effects, forces = require("clipboard"), require("effects"), require("forces")
local people, room, stock = require("people"), require("room"), require("stock")
local saving, timers, web = require("saving"), require("timers"), require("web")

local api = {}
globals.api = api

local SPAWN_KEYS = 
  "position rotation scale callback_function callback callback_owner params sound snap_to_grid "
local DATA_KEYS, JSON_KEYS, TYPE_KEYS =
  W.set(SPAWN_KEYS .. "data"), W.set(SPAWN_KEYS .. "json"), W.set(SPAWN_KEYS .. "type")
local TAB_KEYS = W.set("index title body color")

local function listed(isWanted, wanted)
  local list, count = {}, 0
  for _, thing in ipairs(W.things) do
    if isWanted(thing, wanted) and things.isListed(thing) then
      count = count + 1
      list[count] = thing.handle
    end
  end
  return list
end

function api.getObjects()
  return listed(things.isListed)
end

function api.getAllObjects()
  return listed(function(thing)
    return thing.type ~= "Hand"
  end)
end

local function hasTag(thing, tag)
  return catalogue.hasTag(thing.data, tag)
end

function api.getObjectsWithTag(tag)
  return listed(hasTag, check.text(tag, "getObjectsWithTag's argument"))
end

for name, needsAll in pairs({ getObjectsWithAnyTags = false, getObjectsWithAllTags = true }) do
  api[name] = function(tags)
    check.table(tags, name .. "'s argument")
    return listed(function(thing)
      for _, tag in ipairs(tags) do
        if hasTag(thing, check.text(tag, "a tag")) ~= needsAll then
          return not needsAll
        end
      end
      return needsAll
    end)
  end
end

function api.getObjectFromGUID(guid)
  if guid == nil and not W.isStrict then
    return nil
  end
  local thing = W.byGuid[check.text(guid, "getObjectFromGUID's argument")]
  return thing and things.isListed(thing) and thing.handle or nil
end

function api.destroyObject(object)
  return handles.methods.destruct(check.thing(object, "destroyObject's argument"))
end

local function spawn(data, transform, given, isUnjudged)
  transform = check.table(transform, "the data's Transform", {})
  if given.position or given.rotation or given.scale then
    transform = copying.shallow(transform)
  end
  if given.position then
    transform.posX, transform.posY, transform.posZ = check.vector(given.position, "the position")
  end
  if given.rotation then
    transform.rotX, transform.rotY, transform.rotZ = check.vector(given.rotation, "the rotation")
  end
  if given.scale then
    transform.scaleX, transform.scaleY, transform.scaleZ = check.vector(given.scale, "the scale")
  end
  if not catalogue.isWhole(transform) then -- The game gives the scale no default.
    for index, key in ipairs(catalogue.TRANSFORM) do
      if W.isStrict or not tonumber(transform[key] or 1) then
        check.number(transform[key], "Transform." .. key, index <= 6 and 0 or nil)
      end
    end
  end
  local thing = things.spawn(catalogue.admit(data, not isUnjudged), transform, handles.callbackOf(given))
  if given.snap_to_grid then
    forces.noteSnapping(thing)
  end
  return thing.handle
end

function api.spawnObjectData(given)
  check.parameters(given, "spawnObjectData", DATA_KEYS)
  local data = check.table(given.data, "spawnObjectData's data")
  return spawn(copying.toSpawn(data), rawget(data, "Transform"), given)
end

function api.spawnObjectJSON(given)
  check.parameters(given, "spawnObjectJSON", JSON_KEYS)
  local data = check.table(json.decode(check.text(given.json, "spawnObjectJSON's json")), "the JSON")
  return spawn(data, data.Transform, given)
end

function api.spawnObject(given)
  local name = check.text(check.table(given, "spawnObject's argument").type, "spawnObject's type")
  local data = { Name = stock.nameOf(name), Transform = { scaleX = 1, scaleY = 1, scaleZ = 1 } }
  local kind = catalogue.typeOf(data)
  if not kind then
    faults.notModelled('spawnObject with the type "' .. name .. '"')
  elseif data.Name == "Deck" then
    data.DeckIDs = {}
    for id = 0, 51 do
      data.DeckIDs[id + 1] = id
    end
  end
  data.Locked, data.CardID = catalogue.ZONES[kind] or kind == "3D Text" or nil, kind == "Card" and 0 or nil
  local object = spawn(data, data.Transform, check.parameters(given, "spawnObject", TYPE_KEYS), true)
  W.byHandle[object].lacksAssets = string.find(data.Name, "Custom") and faults.stack()
  return object
end

function api.group(objects)
  local groups = {}
  for _, object in ipairs(check.table(objects, "group's argument")) do
    local thing, joined = check.thing(object, "each thing to group"), nil
    for index, other in ipairs(groups) do
      joined = not joined and other.type ~= "Bag" and containers.put(other, thing, nil, true)
      groups[index] = joined or other
      if joined then
        break
      end
    end
    groups[#groups + 1] = not joined and thing or nil
  end
  return handles.listOf(groups)
end

function api.getSeatedPlayers()
  return W.shuffle(players.seatedInOrder())
end

for _, verb in ipairs({ "broadcast", "print" }) do
  api[verb .. "ToAll"] = function(text, tint)
    return players.say(text, nil, tint, verb .. "ToAll")
  end
  api[verb .. "ToColor"] = function(text, seat, tint)
    return players.sayTo(text, seat, tint, verb .. "ToColor")
  end
end

function api.print(...)
  local words = table.pack(...)
  for index = 1, words.n do
    words[index] = tostring(words[index])
  end
  players.say(table.concat(words, "\t"), W.host or "Host", nil, "print")
end

-- The host's console is no part of the table.
function api.log()
  return true
end
api.logStyle = api.log

function api.logString(value)
  return type(value) == "table" and json.encodeData(value, "  ") or tostring(value)
end

function api.addHotkey(label, action, tellsOfRelease)
  W.hotkeys[check.text(label, "a hotkey's label")] = {
    action = check.callback(action, "a hotkey's function"),
    tellsOfRelease = tellsOfRelease == true,
    script = W.script,
  }
  return true
end

function api.clearHotkeys()
  W.hotkeys = {}
  return true
end

api.storeRewindState, api.allowRewindStore = saving.storeRewindState, saving.allowRewindStore
api.copy, api.paste, api.flipTable = clipboard.copy, clipboard.paste, forces.flipTable

function api.startLuaCoroutine(owner, name)
  owner = owner or not W.isStrict and W.global.handle or nil
  local script = check.thing(owner, "startLuaCoroutine's owner").script
  return wait.startCoroutine(script, check.text(name, "startLuaCoroutine's function name"))
end

function api.stringColorToRGB(seat)
  return color.new(color.seat(seat, "stringColorToRGB's argument"))
end

function api.addContextMenuItem(...)
  return handles.methods.addContextMenuItem(W.global, ...)
end

function api.clearContextMenu()
  return handles.methods.clearContextMenu(W.global)
end

local notes = {}

function notes.getNotes()
  return W.note
end

function notes.setNotes(text)
  W.note = check.text(text, "setNotes's argument")
  return true
end

local function tabs()
  W.tabs = W.tabs or copying.deep(W.save.Tabs)
  return W.tabs
end

function notes.getNotebookTabs()
  local records = {}
  for index, tab in ipairs(tabs()) do
    records[index] = { index = index - 1, title = tab.title, body = tab.body, color = tab.color }
  end
  return records
end

local function writeTab(tab, given)
  tab.title, tab.body =
    check.text(given.title, "title", tab.title), check.text(given.body, "body", tab.body)
  tab.color = color.seat(given.color or tab.color, "a tab's color")
  return tab
end

function notes.addNotebookTab(given)
  check.parameters(given, "addNotebookTab", TAB_KEYS)
  table.insert(tabs(), writeTab({ title = "", body = "", color = "Grey" }, given))
  return #tabs() - 1
end

function notes.editNotebookTab(given)
  local tab =
    tabs()[check.number(check.parameters(given, "editNotebookTab", TAB_KEYS).index, "index") + 1]
  return tab ~= nil and writeTab(tab, given) and true
end

function notes.removeNotebookTab(index)
  return W.remove(tabs(), tabs()[check.number(index, "the tab's index") + 1]) ~= nil
end

for name, member in pairs(notes) do
  api[name] = member
end
api.Notes = userdata.manager("Notes", { members = notes })
api.Hands, api.Player, api.Turns = players.Hands, players.Player, players.Turns
api.Physics, api.Time, api.Wait = physics.Physics, wait.Time, wait.Wait

api.Timer, api.WebRequest = timers.Timer, web.WebRequest
api.dynamic = userdata.manager("dynamic", { isUnmodelled = true })

for name in next, W.set("sendExternalMessage setLookingForPlayers showHotkeyConfig") do
  api[name] = effects.recorder(name)
end

for _, part in ipairs({ people.globals, room.managers }) do
  for name, member in pairs(part) do
    api[name] = member
  end
end

local function encode(value)
  return json.encode(value)
end

local function encodePretty(value)
  return json.encode(value, "  ")
end

local function decode(text)
  return json.decode(check.text(text, "JSON.decode's argument"))
end

-- Adds what belongs to one script or one loaded table.
function globals.complete(env, owner)
  env.self, env.Global, env.UI = owner.handle, W.global.handle, ui.apiOf(W.global)
  env.Vector, env.Color = vector.class(), color.class()
  env.vector, env.color = env.Vector, env.Color
  env.JSON = { decode = decode, encode = encode, encode_pretty = encodePretty }
  env.json = { parse = decode, serialize = encode }
  for name, member in next, not W.isStrict and require("old_names").globals or {} do
    env[name] = member
  end
end

for part in
  string.gmatch(
    [[object_data object_motion object_contents buttons attachments behaviours components
    custom_objects hiders markings]],
    "%S+"
  )
do
  require(part)
end
people.addObjectMethods(handles.methods)
