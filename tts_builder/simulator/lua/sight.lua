-- What there is to see and to click, for a table that is played by hand. Each is a request of live.py.
local sight = ...
local W, buttons, catalogue = require("world"), require("buttons"), require("catalogue")
local color, containers, faults = require("color"), require("containers"), require("faults")
local forces, things = require("forces"), require("things")

local KEYS_OF_A_LOOK = W.set([[Name Nickname Description ColorDiffuse CardID CustomDeck CustomMesh
  CustomImage Number Text Counter ChildObjects FogColor FogReverseHiding]])

---@param thing table
---@return table the keys of a save that a picture needs: a bag's contents would only be slow
local function lookOf(thing)
  local look = { GUID = thing.guid, Transform = things.transformOf(thing) }
  for key in next, KEYS_OF_A_LOOK do
    look[key] = thing.data[key]
  end
  if thing.type == "Deck" then
    look.ContainedObjects = {}
    for index, card in ipairs(thing.contents) do
      local isOutermost = index == 1 or index == #thing.contents
      look.ContainedObjects[index] = { CardID = card.CardID or 0, CustomDeck = isOutermost and card.CustomDeck or nil }
    end
  elseif thing.type == "Dice" then
    look.RotationValues = things.rotationValues(thing.data)
  end
  return look
end

---@param list table[]? buttons or inputs
---@return table[]
local function controlsOf(list)
  local controls = {}
  for index, control in ipairs(list or {}) do
    controls[index] = {
      label = control.label,
      tooltip = control.tooltip,
      value = control.value,
      position = control.position,
      rotation = control.rotation,
      scale = control.scale,
      size = { control.width, control.height, control.font_size },
      color = color.tint(control.color, "a colour"),
      fontColor = color.tint(control.font_color, "a colour"),
    }
  end
  return controls
end

---@param thing table
---@return string[]
local function menuOf(thing)
  local labels = {}
  for index, item in ipairs(thing.menu or {}) do
    labels[index] = item.label
  end
  return labels
end

---@param thing table
---@return string what it is, which outlasts an edit of the game as its GUID may not
local function identityOf(thing)
  return tostring(thing.data.Memo or thing.name)
end

---@param thing table
---@return table
local function described(thing)
  local states = {}
  for number in next, catalogue.listOf(thing.data.States) do
    states[#states + 1] = tonumber(number)
  end
  return {
    look = lookOf(thing),
    type = thing.type,
    identity = identityOf(thing),
    canBeTouched = thing.interactable ~= false,
    canGive = containers.canGive(thing) and true or false,
    fitsHand = catalogue.usesHands(thing.data) and true or false,
    states = states,
    menu = menuOf(thing),
    buttons = controlsOf(thing.buttons),
    inputs = controlsOf(thing.inputs),
  }
end

---@return table
function sight.sight()
  local objects, dialogs, hotkeys, choosing = {}, {}, {}, {}
  for _, thing in ipairs(W.things) do
    objects[#objects + 1] = not thing.isDestroyed and described(thing) or nil
  end
  for index, dialog in ipairs(W.dialogs) do
    -- The script's callback gets an answer before the seat, unless it only asks to confirm.
    local answer = #dialog.answer > 1 and dialog.answer[1] or nil
    answer = type(answer) == "table" and "White" or answer
    dialogs[index] = { seat = dialog.seat, text = dialog.text, answer = answer, options = dialog.options }
  end
  for label in next, W.hotkeys do
    hotkeys[#hotkeys + 1] = label
  end
  for seat, labels in next, W.choices do
    choosing[#choosing + 1] = labels[1] and { seat, labels[1] } or nil
  end
  return {
    objects = objects,
    dialogs = dialogs,
    hotkeys = hotkeys,
    choosing = choosing,
    menu = menuOf(W.global),
    hiding = W.hands.hiding,
    turn = W.turns.enable and W.turns.turn_color or "",
  }
end

---@param guid string
---@return table
local function ownerOf(guid)
  local thing = guid == W.global.guid and W.global or W.byGuid[guid]
  return thing and not thing.isDestroyed and thing or faults.refuse("that piece has gone")
end

---@param guid string
---@return string
function sight.identity(guid)
  return identityOf(ownerOf(guid))
end

---@param guid string Global's, for the table's own menu
---@param list "buttons"|"inputs"|"menu"
---@param index integer from 0
---@param seat string
---@param detail boolean|string whether it is a right click, or the text that was typed
function sight.use(guid, list, index, seat, detail)
  local thing = ownerOf(guid)
  buttons.use(thing, list, (thing[list] or {})[index + 1] or faults.refuse("that control has gone"), seat, detail)
end

---Makes a seat's dialog the one that is answered next.
---@param seat string
function sight.raiseDialog(seat)
  for index, dialog in ipairs(W.dialogs) do
    if dialog.seat == seat then
      return table.insert(W.dialogs, 1, table.remove(W.dialogs, index))
    end
  end
  faults.refuse(seat .. " has no dialog open")
end

---@param guid string
---@param x number
---@param z number
---@param takesTop boolean
---@return number[] where a piece that is let go at x and z comes to lie
function sight.snapped(guid, x, z, takesTop)
  local thing = ownerOf(guid)
  local given = takesTop and thing.contents and thing.contents[containers.topIndex(thing, true)]
  return forces.snapPointNear(given and { data = given } or thing, x, z) or { x, z }
end
