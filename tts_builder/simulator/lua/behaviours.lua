-- What only some objects have: `Counter`, `TextTool`, `Clock`, `Book` and the like.
local W, catalogue, check = require("world"), require("catalogue"), require("check")
local color, containers, copying = require("color"), require("containers"), require("copying")
local effects, faults, handles = require("effects"), require("faults"), require("handles")
local scripts, things, userdata = require("scripts"), require("things"), require("userdata")
local layoutZones = require("layout_zones")

local listOf = catalogue.listOf

---Returns a function that reads one value of a block of the thing's data, and one that sets it.
---@param thing table
---@param block string
---@param key string
---@param default any
---@param checked fun(value: any, what: string): any
---@return fun(): any, fun(value: any): true
local function saved(thing, block, key, default, checked)
  local function read()
    local value = listOf(thing.data[block])[key]
    return value == nil and default or value or false
  end
  return read, function(value)
    local changed = copying.shallow(listOf(thing.data[block]))
    changed[key] = checked(value, "the " .. key .. " of a " .. thing.name)
    return things.change(thing, block, changed)
  end
end

---@type table<string, fun(thing: table): table?> the parts of a manager, for a thing that has it
local BEHAVIOURS = {}

---@param thing table
---@return table?
function BEHAVIOURS.Counter(thing)
  local getValue, setValue = saved(thing, "Counter", "value", 0, check.numberEntry)
  local members = { getValue = getValue, setValue = setValue }
  for name, step in pairs({ increment = 1, decrement = -1, clear = false }) do
    members[name] = function()
      return setValue(step and getValue() + step or 0)
    end
  end
  return thing.type == "Counter" and { members = members } or nil
end

---@param thing table
---@return table?
function BEHAVIOURS.TextTool(thing)
  local members = {}
  members.getValue, members.setValue = saved(thing, "Text", "Text", "", check.text)
  members.getFontSize, members.setFontSize = saved(thing, "Text", "fontSize", 64, check.number)
  local getTint, setTint = saved(thing, "Text", "colorstate", "White", color.tint)
  members.setFontColor = setTint
  function members.getFontColor()
    return color.new(getTint())
  end
  return thing.type == "3D Text" and { members = members } or nil
end

local TIME_OF_DAY, TIMER, STOPWATCH = 0, 1, 2

---@param thing table
---@return table?
function BEHAVIOURS.Clock(thing)
  local getMode, setMode = saved(thing, "Clock", "ClockState", TIME_OF_DAY, check.number)
  local getSeconds, setSeconds = saved(thing, "Clock", "SecondsPassed", 0, check.number)
  local isPaused, setPaused = saved(thing, "Clock", "Paused", false, check.flag)
  local function getValue()
    W.isClockRead = true
    local passed = isPaused() and 0 or math.floor((W.frame - (thing.clockStart or 0)) * W.frameSeconds)
    local mode = getMode()
    return mode == TIMER and math.max(getSeconds() - passed, 0) or mode == STOPWATCH and getSeconds() + passed or 0
  end
  local function restart(mode, seconds, pauses)
    thing.clockStart = W.frame
    return setMode(mode) and setSeconds(seconds) and setPaused(pauses)
  end
  local function pause(pauses)
    return restart(getMode(), getValue(), pauses)
  end
  local members = { getValue = getValue }
  function members.setValue(seconds)
    return restart(TIMER, seconds, true)
  end
  function members.pauseStart()
    return pause(not isPaused())
  end
  function members.startStopwatch()
    return restart(STOPWATCH, 0, false)
  end
  function members.showCurrentTime()
    return restart(TIME_OF_DAY, 0, false)
  end
  return thing.type == "Clock" and { members = members, get = { paused = isPaused }, set = { paused = pause } } or nil
end

---@param thing table
---@return table?
function BEHAVIOURS.Book(thing)
  local getPage, setPage = saved(thing, "CustomPDF", "PDFPage", 0, check.number)
  local getOffset, setOffset = saved(thing, "CustomPDF", "PDFPageOffset", 0, check.number)
  local members = {
    setHighlight = effects.recorder("Book.setHighlight", thing),
    clearHighlight = effects.recorder("Book.clearHighlight", thing),
  }
  function members.getPage(isOffset)
    return getPage() + (isOffset and getOffset() or 0)
  end
  function members.setPage(page, isOffset)
    page = check.number(page, "the page") - (isOffset and getOffset() or 0)
    if page >= 0 and page ~= getPage() then
      setPage(page)
      scripts.announce("onObjectPageChange", thing.handle)
      scripts.tell(thing.script, "onPageChange")
    end
    return page >= 0
  end
  local parts = { members = members, get = { page_offset = getOffset }, set = { page_offset = setOffset } }
  return thing.name == "Custom_PDF" and parts or nil
end

---@param thing table
---@return table?
function BEHAVIOURS.Browser(thing)
  local get, set = {}, {}
  get.url, set.url = saved(thing, "Tablet", "PageURL", "", check.text)
  function get.pixel_width()
    return thing.pixelWidth or 1280
  end
  function set.pixel_width(width)
    thing.pixelWidth = check.number(width, "pixel_width")
  end
  return thing.type == "Tablet" and { get = get, set = set } or nil
end

---@param thing table
---@return table?
function BEHAVIOURS.AssetBundle(thing)
  local getLoop, setLoop = saved(thing, "CustomAssetbundle", "LoopingEffectIndex", 0, check.number)
  local members = { getLoopingEffectIndex = getLoop }
  for _, kind in ipairs({ "Looping", "Trigger" }) do
    members["get" .. kind .. "Effects"] = function()
      faults.warn("unknown", "the effects inside an asset bundle", "it lists none")
      return {}
    end
    members["play" .. kind .. "Effect"] = function(index)
      index = check.number(index, "the effect's index")
      effects.record("AssetBundle.play" .. kind .. "Effect", thing)
      if kind == "Looping" then
        setLoop(index)
      end
      scripts.announce("onObject" .. kind .. "Effect", thing.handle, index)
    end
  end
  return string.find(thing.name, "^Custom_Assetbundle") and { members = members } or nil
end

---@param thing table
---@return table?
function BEHAVIOURS.RPGFigurine(thing)
  local members, set = {}, {}
  for _, name in ipairs({ "attack", "changeMode", "die" }) do
    members[name] = effects.recorder("RPGFigurine." .. name, thing)
  end
  for _, name in ipairs({ "onAttack", "onHit" }) do
    set[name] = function(handler)
      members[name] = check.callback(handler, name, true)
    end
  end
  function members.attack()
    local _ = members.onAttack and members.onAttack({})
    return effects.record("RPGFigurine.attack", thing)
  end
  return thing.type == "rpgFigurine" and { members = members, set = set } or nil
end

---@param thing table
---@return table?
function BEHAVIOURS.LayoutZone(thing)
  return thing.type == "Layout" and { members = layoutZones.membersOf(thing) } or nil
end

---@param thing table
---@return table?
function BEHAVIOURS.Container(thing)
  local members = { search = effects.recorder("Container.search", thing) }
  return (thing.contents or containers.quantity(thing) > 0) and { members = members } or nil
end

for name, partsOf in pairs(BEHAVIOURS) do
  handles.get[name] = function(thing)
    if not thing[name] then
      local parts = partsOf(thing)
      thing[name] = parts and userdata.manager(name, parts, true)
    end
    return thing[name]
  end
end
