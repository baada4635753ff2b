-- The score sheet on the screen. Each player opens and closes it for themselves.
local Sheet = {}

---@type string[]
local viewers = {}
---@type Count?
local count = nil

---@return boolean
local function isFinal()
  return Session.game().isCounted == true
end

---@return table?
local function verdict()
  if count.fault then
    return { "panel_no_score" }
  elseif count.isSecret and not isFinal() then
    return { "panel_partial_score" }
  end
  local seats = { list = Values.each(count.winners, Words.seat) }
  return {
    not isFinal() and "panel_leading" or #count.winners > 1 and "message_tie" or "message_winner",
    seats = seats,
  }
end

function Sheet.draw()
  local game = Session.game()
  if not game or (count and count.game ~= game) then
    viewers, count = {}, nil
  end
  for column, seat in ipairs(count and viewers[1] and Game.seats or {}) do
    local id, total = string.format("ttsb_column_%d", column), 0
    Panel.show(id, "active", count.totals[seat.color] ~= nil)
    for number, row in ipairs(count.rows) do
      local points = (isFinal() or not row.isSecret) and row.points[seat.color] or nil
      total = total + (points or 0)
      Panel.show(string.format("%s_%d", id, number), "text", points and Words.plain(points) or "?")
    end
    Panel.show(id .. "_total", "text", Words.plain(total))
  end
  if count and viewers[1] then
    local sizes = Game.panel.sheet
    Panel.show(
      "ttsb_sheet",
      "width",
      string.format("%d", sizes.frame + sizes.column * #game.players)
    )
    Panel.show("ttsb_verdict", "text", Words.shown(verdict()))
  end
  Panel.showTo("ttsb_sheet", viewers)
end

--- Brings an open sheet up to date.
---@param plan table
function Sheet.review(plan)
  if viewers[1] then
    count = Scores.count(plan)
    count.game = Session.game()
  end
end

--- Shows the sheet to everyone. After the final count, no row is secret any more.
---@param isFinalCount boolean
function Sheet.present(isFinalCount)
  local game = Session.game()
  game.isCounted, viewers = game.isCounted or isFinalCount or nil, Player.getColors()
  Sheet.review(Session.survey())
  if isFinalCount then
    Words.tell(verdict())
  end
  Sheet.draw()
end

---@param player userdata
function Panel.clicks.score(player)
  local others = {}
  for _, color in ipairs(viewers) do
    others[#others + 1] = color ~= player.color and color or nil
  end
  if #others == #viewers and Session.game() then
    viewers[#viewers + 1] = player.color
    Sheet.review(Session.survey())
  else
    viewers = others
  end
end
Panel.clicks.close = Panel.clicks.score

---@param player userdata
function Panel.clicks.final(player)
  if not player.admin then
    Panel.tell(player, "message_host_only")
    return
  end
  player.showConfirmDialog(Words.shown({ "message_confirm_count" }), function()
    if Session.game() then
      Sheet.present(true)
    end
  end)
end

return Sheet
