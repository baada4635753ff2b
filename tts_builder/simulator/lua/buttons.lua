-- Buttons and inputs on objects, items in context menus, and hotkeys. None survives a load.
local buttons = ...
local W, check, color = require("world"), require("check"), require("color")
local copying, faults, handles = require("copying"), require("faults"), require("handles")
local scripts, vector = require("scripts"), require("vector")

local methods = handles.methods
local number = check.numberEntry

local function owner(value, what)
  if not W.byHandle[value] and not W.isStrict then
    return faults.slip(what .. " must be an object, not " .. check.described(value))
  end
  return check.thing(value, what)
end

local SHARED = {
  alignment = number,
  color = color.tint,
  font_color = color.tint,
  font_size = number,
  function_owner = owner,
  height = number,
  index = number,
  label = check.text,
  position = check.vector,
  rotation = check.vector,
  scale = check.vector,
  tooltip = check.text,
  width = number,
}
local KINDS = {
  Button = {
    noun = "button",
    list = "buttons",
    callback = "click_function",
    own = { click_function = check.text, hover_color = color.tint, press_color = color.tint },
  },
  Input = {
    noun = "input",
    list = "inputs",
    callback = "input_function",
    own = { input_function = check.text, tab = number, validation = number, value = check.text },
  },
}

local function defaults()
  return {
    label = "",
    tooltip = "",
    function_owner = W.global.handle,
    position = { 0, 0, 0 },
    rotation = { 0, 0, 0 },
    scale = { 1, 1, 1 },
    width = 100,
    height = 100,
    font_size = 100,
    color = "White",
    font_color = { 0, 0, 0 },
  }
end

local function apply(control, given, kind, name)
  for key, value in next, check.parameters(given, name, kind.checks) do
    local checked = kind.checks[key]
    if checked == check.vector then
      control[key] = { checked(value, "a " .. kind.noun .. "'s " .. key) }
    elseif checked then
      local read = checked(value, "a " .. kind.noun .. "'s " .. key)
      control[key] = checked ~= owner and read or read and value or control[key]
    end
  end
  return control
end

local function controlAt(thing, kind, index)
  if index == nil then
    faults.slip("a " .. kind.noun .. "'s index must be a number, not nil", "TTS takes the first")
  end
  return (thing[kind.list] or {})[number(index, "a " .. kind.noun .. "'s index", 0) + 1]
    or faults.slip("this object has no " .. kind.noun .. " " .. (index or 0), "indexes start at 0")
end

local function recordOf(control, kind, index)
  local record = copying.shallow(control)
  for key, checked in next, kind.checks do
    if record[key] and checked == check.vector then
      record[key] = vector.new(table.unpack(record[key]))
    elseif record[key] and checked == color.tint then
      record[key] = color.new(record[key])
    end
  end
  record.index = index - 1
  return record
end

for name, kind in pairs(KINDS) do
  kind.checks = copying.shallow(SHARED)
  for key, checked in next, kind.own do
    kind.checks[key] = checked
  end
  methods["create" .. name] = function(thing, given)
    if given == nil then
      faults.slip("create" .. name .. "'s argument must be a table, not nil")
      return false
    end
    local control = apply(defaults(), given, kind, "create" .. name)
    control[kind.callback] = check.text(control[kind.callback], "a " .. kind.noun .. "'s " .. kind.callback)
    control.value = kind.own.value and (control.value or "")
    thing[kind.list] = thing[kind.list] or {}
    table.insert(thing[kind.list], control)
    return true
  end
  methods["edit" .. name] = function(thing, given)
    local control = controlAt(thing, kind, check.table(given, "edit" .. name .. "'s argument").index)
    return control ~= nil and apply(control, given, kind, "edit" .. name) ~= nil
  end
  methods["remove" .. name] = function(thing, index)
    return W.remove(thing[kind.list] or {}, controlAt(thing, kind, index)) ~= nil
  end
  methods["get" .. name .. "s"] = function(thing)
    local records = {}
    for index, control in ipairs(thing[kind.list] or {}) do
      records[index] = recordOf(control, kind, index)
    end
    return records[1] and records
  end
  methods["clear" .. name .. "s"] = function(thing)
    thing[kind.list] = nil
    return true
  end
end

function methods.addContextMenuItem(thing, label, action)
  thing.menu = thing.menu or {}
  table.insert(thing.menu, {
    label = check.text(label, "a menu item's label"),
    action = check.callback(action, "a menu item's function"),
    script = W.script,
  })
  return true
end

function methods.clearContextMenu(thing)
  thing.menu = nil
  return true
end

local function callOwner(control, kind, thing, ...)
  local holder, name = check.alive(W.byHandle[control.function_owner]), control[kind.callback]
  if not scripts.handler(holder.script, name) then
    local message = "the " .. kind.noun .. ' "' .. control.label .. '" calls "' .. name .. '"'
    faults.slip(message .. ", but its function_owner has no such global function")
  end
  scripts.tell(holder.script, name, thing.handle, ...)
  return true
end

-- A control without words of its own is found by its tooltip or by its function.
local function find(kind, label)
  for _, key in ipairs({ "label", "tooltip", kind.callback }) do
    for _, thing in ipairs(W.things) do
      for _, control in ipairs(not thing.isDestroyed and thing[kind.list] or {}) do
        if control[key] == label then
          return control, thing
        end
      end
    end
  end
end

-- `control` is one of the thing's `list`. `detail` is the typed text, or whether it is a right click.
function buttons.use(thing, list, control, seat, detail)
  if list == "menu" then
    local position = vector.new(thing.x, thing.isGlobal and W.TABLE_TOP or thing.y, thing.z)
    local object = not thing.isGlobal and thing.handle or nil
    scripts.call(control.script, control.action, seat, position, object)
  elseif list == "buttons" then
    callOwner(control, KINDS.Button, thing, seat, detail)
  else
    control.value = detail
    callOwner(control, KINDS.Input, thing, seat, control.value, true)
    callOwner(control, KINDS.Input, thing, seat, control.value, false)
  end
end

local function choose(thing, label, seat)
  for _, item in ipairs(thing.menu or {}) do
    if item.label == label then
      buttons.use(thing, "menu", item, seat)
      return true
    end
  end
end

local function pressHotkey(label, seat)
  local hotkey, person = W.hotkeys[label], W.seated[seat]
  local hover = person.hover and not person.hover.isDestroyed and person.hover.handle or nil
  for _, isUp in ipairs(hotkey and { false, hotkey.tellsOfRelease or nil } or {}) do
    local position = vector.new(table.unpack(person.pointer or { 0, W.TABLE_TOP, 0 }))
    scripts.call(hotkey.script, hotkey.action, seat, hover, position, isUp)
  end
  return hotkey
end

function buttons.press(label, seat, isAlt)
  local button, holder = find(KINDS.Button, label)
  if button then
    callOwner(button, KINDS.Button, holder, seat, isAlt)
    return
  end
  for _, thing in ipairs(W.things) do
    if choose(thing, label, seat) then
      return
    end
  end
  if not (choose(W.global, label, seat) or pressHotkey(label, seat)) then
    faults.refuse('no button or menu item is labelled "' .. label .. '"')
  end
end

---@return boolean whether there is such an input
function buttons.enter(label, text, seat)
  local input, holder = find(KINDS.Input, label)
  if input then
    buttons.use(holder, "inputs", input, seat, text)
  end
  return input ~= nil
end

function buttons.calls(name)
  for _, thing in ipairs(W.things) do
    for _, button in ipairs(thing.buttons or {}) do
      if button.click_function == name then
        return true
      end
    end
  end
  return false
end

-- How many things there are to click or choose, for `check` to say that it did not.
function buttons.count()
  local count = #(W.global.menu or {})
  for _, thing in ipairs(W.things) do
    for _, button in ipairs(thing.buttons or {}) do
      count = count + (button.width ~= 0 and button.height ~= 0 and 1 or 0)
    end
    count = count + #(thing.inputs or {}) + #(thing.menu or {})
  end
  for _ in next, W.hotkeys do
    count = count + 1
  end
  return count
end
