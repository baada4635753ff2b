-- Which buttons are on offer, to whom, and on which pieces.
local Offers = {}

---@class Offer
---@field button table
---@field seats string[] Those who may press it.
---@field piece table?

--- Returns what a press is refused with, if the button is not on offer for the plan's player and piece.
---@param plan table
---@param button table
---@return table?
function Offers.objection(plan, button)
  local piecesOf, holds, piece =
    Steps.pieces[button.name], Steps.conditions[button.name], plan.piece
  if piecesOf then
    local holder = piece.spot.kind == "hand" and piece.spot.seat
    if
      (holder and plan.player ~= "" and holder ~= plan.player)
      or not Values.within(piece, piecesOf(plan))
    then
      return { "message_wrong_piece" }
    end
  end
  return holds and not holds(plan) and { "message_not_now" } or nil
end

--- Whether a condition holds. One that fails with a fault, or rests on a secret, is left to the press.
---@param plan table
---@param holds function?
---@param isPrivate boolean?
---@return boolean
local function mayHold(plan, holds, isPrivate)
  if not holds then
    return true
  end
  local isTrue, fault, secrets = Concealment.judge(plan, holds)
  return isTrue or fault ~= nil or (#secrets > 0 and not isPrivate)
end

---@param plan table
---@param button table
---@return table[] the pieces that the plan's player may see the button on
local function piecesFor(plan, button)
  -- Were it only on those hidden pieces that pass a test, it would tell which they are.
  local pieces, _, secrets = Concealment.judge(plan, Steps.pieces[button.name])
  local found, isListed = {}, {}
  for _, piece in ipairs(Values.add(pieces or {}, secrets)) do
    if piece.thing and not piece.isCovered and not isListed[piece] then
      isListed[piece], plan.piece = true, piece
      found[#found + 1] = mayHold(plan, Steps.conditions[button.name]) and piece or nil
    end
  end
  return found
end

---@param plan table
---@param button table
---@param isPrivate boolean? Whether each seat sees only its own offers.
---@return Offer[]
local function offersOf(plan, button, isPrivate)
  local offers, byPiece = {}, {}
  for _, seat in ipairs(button.asksPlayer and plan.seats or { "" }) do
    plan.player, plan.piece = seat, ""
    local isOffered = not button.hasPiece
      and mayHold(plan, Steps.conditions[button.name], isPrivate and seat ~= "")
    for _, piece in
      ipairs(button.hasPiece and piecesFor(plan, button) or { isOffered and "" or nil })
    do
      local holder = piece ~= "" and piece.spot.kind == "hand" and piece.spot.seat
      for _, each in ipairs(seat ~= "" and { seat } or plan.seats) do
        if not holder or holder == each then
          if not byPiece[piece] then
            byPiece[piece] = { button = button, seats = {}, piece = piece ~= "" and piece or nil }
            offers[#offers + 1] = byPiece[piece]
          end
          table.insert(byPiece[piece].seats, each.color)
        end
      end
    end
  end
  plan.player, plan.piece = "", ""
  return offers
end

---@param plan table? nil if no game is set up
function Offers.review(plan)
  local offers = {}
  for _, button in ipairs(plan and Game.buttons or {}) do
    if button.shows.panel and button.hasCondition then
      Panel.offered[button.name] = (offersOf(plan, button, true)[1] or {}).seats
    end
    if button.shows.table or button.hasPiece then
      offers = Values.add(offers, offersOf(plan, button))
    end
  end
  if Controls then
    Controls.offer(offers)
  end
end

--- Returns each press that is on offer, as `playButton` takes it.
---@return {name: string, player: string, piece: string?}[]
function Offers.list()
  local plan, presses = Session.survey(), {}
  for _, button in ipairs(plan and Game.buttons or {}) do
    for _, offer in ipairs(offersOf(plan, button, true)) do
      local piece = offer.piece
      for _, color in ipairs(offer.seats) do
        presses[#presses + 1] = {
          name = button.name,
          player = color,
          piece = piece and piece.thing.guid,
          item = piece and piece.item.key,
        }
      end
    end
  end
  return presses
end

--- Presses a button for whoever clicked. The host and promoted players act for an empty seat.
---@param button table
---@param color string
---@param seat string? The seat whose button it is.
---@param thing userdata? The object that it is on.
function Offers.click(button, color, seat, thing)
  local isStandIn = seat and not Player[seat].seated and color ~= "Grey" and Player[color].admin
  if seat and seat ~= color and not isStandIn then
    Words.tell({ "message_not_yours", seat = Words.seat(seat) }, color, Words.PROBLEM_TINT)
  else
    Presses.press({ name = button.name, player = seat or color, piece = thing and thing.guid })
  end
end

---@param player userdata
---@param number integer
function Panel.clicks.button(player, number)
  Offers.click(Game.buttons[number], player.color)
end

return Offers
