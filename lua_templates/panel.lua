-- The panel. The game forgets a changed button's colours, so buttons never change:
-- a mark laid over one shows that it is chosen.
local Panel = {}

local TINT = { 1, 0.6, 0.4 }
local choices = { players = Game.players[1], options = {}, isFolded = false }
local seed = "" -- Never saved or written back, where others could read it.
local shown = {}

local function show(id, name, value)
  value = tostring(value)
  if shown[id] ~= value then
    shown[id] = value
    UI.setAttribute(id, name, value)
  end
end

local function statusMessage(status)
  if status.phase ~= "ready" then
    return { status.phase == "busy" and "panel_busy" or "panel_empty" }
  elseif status.first_player then
    return { "message_first", seat = Words.seat(status.first_player) }
  end
  return { "panel_ready" }
end

function Panel.draw()
  local status = Session.status()
  for _, count in ipairs(Game.players) do
    show(string.format("ttsb_players_%d_on", count), "active", count == choices.players)
  end
  for row, option in ipairs(Game.options) do
    local chosen = choices.options[option.name] or option.values[1]
    for column, value in ipairs(option.values) do
      show(string.format("ttsb_option_%d_%d_on", row, column), "active", value == chosen)
    end
  end
  for number, text in ipairs(Game.panel.labels) do
    show(string.format("ttsb_label_%d", number), "text", text)
  end
  -- What is folded away must not go on swallowing clicks.
  local heights = Game.panel.heights
  local unused = choices.isFolded and heights.form or 0
  unused = unused + (#status.players > 0 and 0 or heights.play)
  show("ttsb_panel", "height", string.format("%d", heights.open - unused))
  show("ttsb_form", "active", not choices.isFolded)
  show("ttsb_status", "text", Words.shown(statusMessage(status)))
  if #Game.buttons > 0 then
    show("ttsb_play", "active", #status.players > 0)
  end
end

--- Sends everything again, for a player who has just joined.
function Panel.redraw()
  shown = {}
  Panel.draw()
end

function Panel.choices()
  return choices
end

function Panel.followSeats()
  choices.players = Session.fittingCount()
  Panel.draw()
end

function Panel.restore(saved)
  if saved then
    choices.isFolded = saved.isFolded == true
    for _, option in ipairs(Game.options) do
      local value = saved.options[option.name]
      choices.options[option.name] = value and Values.within(value, option.values) and value or nil
    end
  end
  local players = #Session.status().players
  choices.players = Values.within(players, Game.players) and players or Session.fittingCount()
  Panel.draw()
end

local function tell(player, key)
  if player.seated then
    broadcastToColor(Words.shown({ key }), player.color, TINT)
  end
end

local function setUp()
  -- Two dialogs may be open at once.
  if Session.status().phase ~= "busy" then
    Session.setup({ players = choices.players, options = choices.options, seed = seed })
  end
end

local function confirmed(player, key, act)
  if Session.status().phase == "empty" then
    act()
  else
    player.showConfirmDialog(Words.shown({ key }), function()
      act()
    end)
  end
end

function Panel.click(player, id)
  local kind, first, second = string.match(id, "^ttsb_(%a+)_?(%d*)_?(%d*)$")
  if kind == "button" then
    if player.seated or player.admin then
      Session.press(Game.buttons[tonumber(first)])
    end
  elseif not player.admin then
    tell(player, "message_host_only")
  elseif kind == "fold" then
    choices.isFolded = not choices.isFolded
  elseif kind == "players" then
    choices.players = tonumber(first)
  elseif kind == "option" then
    local option = Game.options[tonumber(first)]
    choices.options[option.name] = option.values[tonumber(second)]
  elseif kind == "reset" then
    confirmed(player, "message_confirm_reset", Session.reset)
  elseif Session.status().phase == "busy" then
    tell(player, "panel_busy")
  else
    confirmed(player, "message_confirm_setup", setUp)
  end
  Panel.draw()
end

function Panel.enterSeed(player, text)
  if player.admin then
    seed = text
  end
end

return Panel
