-- Buttons and counters on the table, on pieces, in menus and on hotkeys. The game saves none of them.
local Controls = {}

local PREFIX = "ttsbControl"
local DOTS_A_UNIT = 500 -- A button's width and height are measured in these.
local HEIGHT, LETTER, LEAST_WIDTH = 300, 95, 300 -- In dots, with the font size below.
local FONT_SIZE = 170
local ON_THE_TABLE_MM, ON_A_PIECE_MM = 16, 13 -- How tall a button is.
local INK, PAPER, GOLD = { 0.11, 0.125, 0.19 }, { 0.957, 0.937, 0.894 }, { 0.914, 0.741, 0.361 }

---@type Offer[]
local offers = {}
---@type table<string, {thing: userdata, buttons: string, menu: string}> What each object has, by GUID.
local fitted = {}
---@type string[]
local fittedGuids = {}
---@type table[] The buttons that stand on the table.
local standing = {}
---@type userdata?
local stamp = nil

--- A button names a global function.
---@param name string
---@param act fun(thing: userdata, color: string, isAlt: boolean)
---@return string
local function callback(name, act)
  _G[PREFIX .. name] = act
  return PREFIX .. name
end

---@param label string
---@param letters integer
---@return table
local function faceOf(label, letters)
  local width = math.max(LEAST_WIDTH, (letters + 2) * LETTER)
  return {
    label = label,
    width = width,
    height = HEIGHT,
    font_size = FONT_SIZE,
    color = GOLD,
    font_color = INK,
  }
end

--- Returns what is to stand on the table, `across` millimetres to the right of an anchor.
---@param face table
---@param anchor table
---@param game table
---@param across number
---@return table
local function standingAt(face, anchor, game, across)
  face.pose = Arrangement.within(anchor.pose or anchor.poses[#game.players], across, 0, 0)
  return face
end

---@param counter table
---@param seat string?
---@param color string
---@param valueOf fun(before: integer): integer
local function count(counter, seat, color, valueOf)
  local game = Session.game()
  if game and not Session.mayPlay(color) then
    Words.tell({ "message_not_playing" }, color, Words.PROBLEM_TINT)
  elseif game and not Planning.isUnderWay() and not Rewind.isWaiting() then
    Counters.change(counter, seat, valueOf(Counters.valueOf(game, counter, seat)), color)
  end
end

for number, counter in ipairs(Game.counters) do
  for index, anchor in ipairs(counter.anchors or {}) do
    anchor.callbacks = {}
    for side, step in ipairs({ -1, 1 }) do
      anchor.callbacks[side] = callback(
        string.format("Count%d_%d_%d", number, index, side),
        function(_, color)
          count(counter, anchor.seat, color, function(before)
            return before + step
          end)
        end
      )
    end
    anchor.callbacks[3] = callback(string.format("Count%d_%d", number, index), function(_, color)
      if Session.game() and Session.mayPlay(color) then
        local now = Words.plain(Counters.valueOf(Session.game(), counter, anchor.seat))
        Player[color].showInputDialog(
          Words.untagged({ "counter_" .. counter.name }),
          now,
          function(text)
            count(counter, anchor.seat, color, function(before)
              return string.match(text, "^[%-+]?[0-9]+$") and tonumber(text) or before
            end)
          end
        )
      end
    end)
  end
end

--- A piece in an empty seat's area or hand may be pressed for that seat.
---@param button table
---@param color string
---@param thing userdata?
local function pressOn(button, color, thing)
  local seat = nil
  for _, offer in ipairs(offers) do
    local isIt = offer.button == button and offer.piece and offer.piece.thing == thing
    if isIt and #offer.seats == 1 and not Player[offer.seats[1]].seated then
      seat = offer.seats[1]
    end
  end
  Offers.click(button, color, seat, button.hasPiece and thing or nil)
end

for number, button in ipairs(Game.buttons) do
  button.callback = callback(string.format("%d", number), function(thing, color)
    pressOn(button, color, thing)
  end)
  for index, anchor in ipairs(button.anchors or {}) do
    anchor.callback = callback(string.format("%d_%d", number, index), function(_, color)
      Offers.click(button, color, anchor.seat)
    end)
  end
end

---@param button table
---@return string
local function labelOf(button)
  button.label = button.label or Words.untagged({ "button_" .. button.name })
  return button.label
end

---@param name string
---@param anchor table
---@return string
local function tooltipOf(name, anchor)
  local seat = anchor.seat
  anchor.tooltip = anchor.tooltip
    or Words.untagged(seat and { "message_of", what = name, which = Words.seat(seat) } or name)
  return anchor.tooltip
end

---@param faces table[]
---@param counter table
---@param anchor table
---@param game table
local function addCounter(faces, counter, anchor, game)
  local name, mm = Words.untagged({ "counter_" .. counter.name }), ON_THE_TABLE_MM / HEIGHT
  local middle = faceOf(
    name .. "  " .. Words.plain(Counters.valueOf(game, counter, anchor.seat)),
    counter.letters + 4
  )
  middle.color, middle.font_color, middle.tooltip = INK, PAPER, tooltipOf(name, anchor)
  middle.click_function = anchor.callbacks[3]
  faces[#faces + 1] = standingAt(middle, anchor, game, 0)
  for side, sign in ipairs({ "-", "+" }) do
    local face = faceOf(sign, 0)
    face.click_function, face.tooltip = anchor.callbacks[side], middle.tooltip .. " " .. sign .. "1"
    faces[#faces + 1] =
      standingAt(face, anchor, game, (2 * side - 3) * (middle.width + face.width) / 2 * mm)
  end
end

---@param game table
---@return table[]
local function facesFor(game)
  local faces = {}
  for _, counter in ipairs(Game.counters) do
    for _, anchor in ipairs(counter.anchors or {}) do
      if not anchor.seat or Values.within(anchor.seat, game.players) then
        addCounter(faces, counter, anchor, game)
      end
    end
  end
  for _, offer in ipairs(offers) do
    local button = offer.button
    for _, anchor in ipairs(button.shows.table and button.anchors or {}) do
      if not anchor.seat or Values.within(anchor.seat, offer.seats) then
        local face = faceOf(labelOf(button), button.letters)
        face.click_function, face.tooltip =
          anchor.callback, anchor.seat and tooltipOf(face.label, anchor)
        faces[#faces + 1] = standingAt(face, anchor, game, 0)
      end
    end
  end
  return faces
end

--- Puts a button that is `height` units tall on an object, whatever that object's scale.
---@param thing userdata
---@param face table
---@param position table In the object's own frame.
---@param height number
local function attach(thing, face, position, height)
  local scale, size = thing.getScale(), height * DOTS_A_UNIT / HEIGHT
  -- For buttons, the game mirrors x.
  face.position = { -position.x, position.y, position.z }
  face.scale, face.function_owner = { size / scale.x, size / scale.y, size / scale.z }, Global
  thing.createButton(face)
end

--- The buttons of the table hang on the stamp, which every save has, and no player can move.
function Controls.draw()
  local game = Session.game()
  local faces = game and facesFor(game) or {}
  if not (faces[1] or standing[1]) then
    return
  elseif not Executor.exists(stamp) then
    stamp = getObjectsWithTag(Game.tags.stamp)[1]
  end
  local isSame = #faces == #standing
  for index, face in ipairs(isSame and faces or {}) do
    local old = standing[index]
    isSame = isSame and face.click_function == old.click_function and old.count == #game.players
  end
  if stamp and not isSame then
    stamp.clearButtons()
  end
  for index, face in ipairs(stamp and faces or {}) do
    local pose = face.pose
    if not isSame then
      local point = { pose.x * Game.unitsPerMm, Game.tableTop + 0.05, -pose.y * Game.unitsPerMm }
      face.pose, face.rotation = nil, { 0, (pose.angle + 180 - stamp.getRotation().y) % 360, 0 }
      attach(stamp, face, stamp.positionToLocal(point), ON_THE_TABLE_MM * Game.unitsPerMm)
    elseif face.label ~= standing[index].label then
      stamp.editButton({ index = index - 1, label = face.label })
    end
    face.count = #game.players
  end
  standing = faces
end

--- Takes our buttons off an object, and leaves those of other scripts.
---@param thing userdata
local function strip(thing)
  local buttons = thing.getButtons() or {}
  for index = #buttons, 1, -1 do
    if string.find(buttons[index].click_function, PREFIX, 1, true) == 1 then
      thing.removeButton(buttons[index].index)
    end
  end
end

--- Buttons stand on the side that is up: at their point, or else in rows from the lower edge.
---@param piece table
---@param buttons table[]
local function addButtons(piece, buttons)
  local thing, body, isDown = piece.thing, piece.item.body, piece.face == "down"
  local scale, cards = thing.getScale(), thing.getQuantity()
  local top = cards > 1 and (Game.deckBase + cards * body.height) / 2
    or body.height - (isDown and body.restDown or body.restUp)
  local lying = body.portrait or body
  for row, button in ipairs(buttons) do
    local face = faceOf(labelOf(button), button.letters)
    local tall =
      math.max(math.min(ON_A_PIECE_MM, 0.9 * lying.width * HEIGHT / face.width), ON_A_PIECE_MM / 2)
    local anchor = button.anchors and button.anchors[1]
    local point = anchor and (anchor.pose or anchor.poses[#Session.game().players])
      or { x = 0, y = lying.depth / 2 - (row - 0.5) * ON_A_PIECE_MM * 1.1 }
    face.click_function, face.rotation = button.callback, { 0, 0, isDown and 180 or 0 }
    local side = isDown and -1 or 1
    local position = {
      x = -side * point.x * Game.unitsPerMm / scale.x,
      y = side * (top + 0.05) / scale.y,
      z = point.y * Game.unitsPerMm / scale.z,
    }
    attach(thing, face, position, tall * Game.unitsPerMm)
  end
end

--- A menu can only be cleared whole, so an object with a script of its own keeps each item that it got.
---@param entry table
---@param buttons table[]
local function fitMenu(entry, buttons)
  local thing, isWanted = entry.thing, {}
  for _, button in ipairs(buttons) do
    isWanted[button] = true
  end
  for _, button in ipairs(entry.menu) do
    if not isWanted[button] and entry.menu[1] and thing.getLuaScript() == "" then
      thing.clearContextMenu()
      entry.menu = {}
    end
  end
  for _, button in ipairs(buttons) do
    local isThere = false
    for _, other in ipairs(entry.menu) do
      isThere = isThere or other == button
    end
    if not isThere then
      entry.menu[#entry.menu + 1] = button
      thing.addContextMenuItem(labelOf(button), function(color)
        pressOn(button, color, thing)
      end)
    end
  end
end

---@param given Offer[]
function Controls.offer(given)
  local wanted, things = {}, {}
  local function want(thing, piece)
    if not wanted[thing] and Executor.exists(thing) then
      wanted[thing], things[#things + 1] =
        { piece = piece, buttons = {}, menu = {}, look = "" }, thing
    end
    return wanted[thing]
  end
  offers = given
  for _, offer in ipairs(offers) do
    local piece, shows = offer.piece, offer.button.shows
    local own = piece and want(piece.thing, piece)
    -- A die has no side that stays up.
    if own and shows.piece and not piece.item.body.sides then
      table.insert(own.buttons, offer.button)
      own.look = string.format(
        "%s %s %s %d",
        own.look,
        offer.button.callback,
        piece.face,
        piece.thing.getQuantity()
      )
    end
    if own and (shows.menu or (shows.piece and piece.item.body.sides)) then
      table.insert(own.menu, offer.button)
    end
  end
  for _, guid in ipairs(fittedGuids) do
    want(fitted[guid].thing)
  end
  local before = fitted
  fitted, fittedGuids = {}, {}
  for _, thing in ipairs(things) do
    local own, entry = wanted[thing], before[thing.guid]
    entry = entry and entry.thing == thing and entry or { thing = thing, look = "", menu = {} }
    if entry.look ~= own.look then
      if entry.look ~= "" then
        strip(thing)
      end
      if own.piece then
        addButtons(own.piece, own.buttons)
      end
      entry.look = own.look
    end
    fitMenu(entry, own.menu)
    if entry.look ~= "" or entry.menu[1] then
      fitted[thing.guid], fittedGuids[#fittedGuids + 1] = entry, thing.guid
    end
  end
end

function Controls.register()
  for _, button in ipairs(Game.buttons) do
    if button.shows.hotkey then
      addHotkey(labelOf(button), function(color, thing)
        pressOn(button, color, thing)
      end)
    end
    if button.shows.menu and not button.hasPiece then
      addContextMenuItem(labelOf(button), function(color)
        Offers.click(button, color)
      end)
    end
  end
end

return Controls
