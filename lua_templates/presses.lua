-- A press of one of the game's buttons: whether it may be made, its plan, and the start of its moves.
local Presses = {}

local state = Session.state

--- Returns the piece that a GUID names: an object, the top of a deck, or a card within one.
---@param records table[]
---@param guid string?
---@return table?
local function pieceOf(records, guid)
  local within = nil
  for _, record in ipairs(records) do
    if record.guid == guid and not record.kind then
      return record.pieces[#record.pieces]
    end
    for _, piece in ipairs(record.listed and not record.kind and record.pieces or {}) do
      within = piece.data.GUID == guid and piece or within
    end
  end
  return within
end

--- Says who pressed what. A piece is named only if all could see it, before or after.
---@param button table
---@param request table
---@param piece table|string
---@param wasOpen boolean
local function announcePress(button, request, piece, wasOpen)
  local label = { "button_" .. button.name }
  if piece ~= "" and not button.isSecret and (wasOpen or not Places.isConcealed(piece)) then
    label = { "message_of", what = label, which = Words.value(piece) }
  end
  local seat = not button.isSecret and request.player and Words.seat(request.player)
  Words.tell(seat and { "message_pressed", seat = seat, button = label } or label)
end

---@param request table
---@return boolean
function Presses.carryOut(request)
  local button, game = Session.buttonNamed(request.name), state.game
  local plan = Plan.new(game, game.presses + 1)
  local records, objects, tasks = Survey.fill(plan), nil, nil
  plan.player = plan:seatOf(request.player) or ""
  plan.piece = button.hasPiece and pieceOf(records, request.piece) or ""
  local wasOpen = plan.piece ~= "" and not Places.isConcealed(plan.piece)
  local function fail(reason, isPlanned)
    state.request = nil
    return Session.refuse("message_button_failed", reason, request.player, isPlanned and plan)
  end
  return Session.planned(request, plan, function()
    local objection = button.hasPiece and plan.piece == "" and { "message_wrong_piece" }
      or Offers.objection(plan, button)
    plan:need(not objection, objection and objection[1])
    Steps.buttons[button.name](plan)
    objects = Arrangement.of(plan, true)
    tasks = Moves.plan(objects)
  end, function(fault, isLate)
    if fault then
      return fail(fault, true)
    end
    fault = isLate and not Survey.isUnchanged(records, game) and { "message_busy" }
      or ObjectData.attach(tasks, true)
    if fault then
      return fail(fault)
    end
    Session.afterCheckpoint(function()
      if not Moves.canStart(records) then
        fail({ "message_busy" })
        return
      end
      Session.begin("button", plan)
      local first = plan.firstPlayer ~= "" and plan.firstPlayer.color or nil
      local isFirstNew = first ~= game.first_player
      state.button, game.presses, game.first_player = button.name, game.presses + 1, first
      if Counters then
        Counters.commit(plan, game)
      end
      announcePress(button, request, plan.piece, wasOpen)
      Session.announce(plan)
      Session.onChange()
      local press = { player = request.player, piece = request.piece }
      Moves.start(records, objects, tasks, Session.finisher(plan, tasks, isFirstNew, press))
    end)
    return true
  end)
end

--- `press` has the button's `name`, and may have the `player`'s colour and the `piece`'s GUID.
---@param press table
---@return boolean whether it has begun
function Presses.press(press)
  local button, game, color = Session.buttonNamed(press.name), state.game, press.player
  local isColor = Values.within(color or "", Player.getColors())
  local reason = nil
  if not button then
    reason = { "message_no_entry", holder = "buttons", entry = '"' .. tostring(press.name) .. '"' }
  elseif Session.questions() then
    reason = Waiting.message()
  elseif Session.isMoving() then
    reason = { "message_busy" }
  elseif not game then
    reason = { "message_no_game" }
  elseif
    (color and not Session.mayPlay(color))
    or (button.usesPlayer and not Values.within(color or "", game.players))
  then
    reason = { "message_not_playing" }
  end
  if reason then
    return Session.refuse("message_button_failed", reason, isColor and color or nil)
  end
  return Presses.carryOut({ name = press.name, player = color, piece = press.piece, answers = {} })
end

return Presses
