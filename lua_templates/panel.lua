-- The panel. The game forgets a changed button's colours, so buttons never change:
-- a mark laid over one shows that it is chosen.
local Panel = { clicks = {}, offered = {} }

local choices = { players = Game.players[1], options = {}, isFolded = false }
local seed = "" -- Never saved or written back, where others could read it.
local shown = {}

local function show(id, name, value)
  local values = shown[name] or {}
  if values[id] ~= value then
    shown[name], values[id] = values, value
    UI.setAttribute(id, name, tostring(value))
  end
end
Panel.show = show

--- Shows an element to these seats alone. To the game, no seats would mean all.
function Panel.showTo(id, colors)
  if #colors > 0 then
    show(id, "visibility", table.concat(colors, "|"))
  end
  show(id, "active", #colors > 0)
end

local function chosenOf(option)
  return choices.options[option.name] or option.values[option.default or 1]
end

local function labelOf(option, value)
  return { "option_" .. (option.group or option.name) .. "_" .. value }
end

local function drawOption(row, option)
  if option.isList then
    show(
      string.format("ttsb_list_%d_text", row),
      "text",
      Words.shown(labelOf(option, chosenOf(option)))
    )
  elseif option.member then
    show(string.format("ttsb_toggle_%d_on", row), "active", chosenOf(option) == "yes")
  else
    for column, value in ipairs(option.values) do
      show(string.format("ttsb_option_%d_%d_on", row, column), "active", value == chosenOf(option))
    end
  end
end

--- Shows the buttons of play that are on offer, and returns the height of those that are not.
local function drawButtons()
  local unused = 0
  for number, button in ipairs(Game.buttons) do
    if button.shows.panel and button.hasCondition then
      local offer, id = Panel.offered[button.name] or {}, string.format("ttsb_offer_%d", number)
      if button.asksPlayer then
        Panel.showTo(id, offer)
      else
        show(id, "active", #offer > 0)
      end
      unused = unused + (#offer > 0 and 0 or Game.panel.heights.button)
    end
  end
  return unused
end

local function statusMessage(status)
  if status.choices then
    return Waiting.message()
  elseif status.phase ~= "ready" then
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
  local heights, seats, absent = Game.panel.heights, nil, 0
  for row, option in ipairs(Game.options) do
    drawOption(row, option)
    if option.seat then
      seats = seats or Wishes.seatsFor(choices.players)
      show(string.format("ttsb_row_%d", row), "active", Values.within(option.seat, seats))
      absent = absent + (Values.within(option.seat, seats) and 0 or heights.line)
    end
  end
  if seats then
    show("ttsb_form", "preferredHeight", string.format("%d", heights.form - absent))
  end
  for number, text in ipairs(Game.panel.labels) do
    show(string.format("ttsb_label_%d", number), "text", text)
  end
  -- What is folded away must not go on swallowing clicks.
  local unused, withheld = choices.isFolded and heights.form or absent, drawButtons()
  unused = unused + (#status.players > 0 and withheld or heights.play)
  show("ttsb_panel", "height", string.format("%d", heights.open - unused))
  show("ttsb_form", "active", not choices.isFolded)
  show("ttsb_status", "text", Words.shown(statusMessage(status)))
  if heights.play > 0 then
    show("ttsb_play", "active", #status.players > 0)
    show("ttsb_play", "preferredHeight", string.format("%d", heights.play - withheld))
  end
  if Asking then
    Asking.draw()
  end
  if Sheet then
    Sheet.draw()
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
  choices.players = Wishes.fittingCount()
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
  choices.players = Values.within(players, Game.players) and players or Wishes.fittingCount()
  Panel.draw()
end

function Panel.tell(player, key)
  if player.seated then
    Words.tell({ key }, player.color, Words.PROBLEM_TINT)
  end
end

--- Steps through a long list of values, or with no `step` offers them all in a dialog.
local function browse(player, option, step)
  local now, labels = 1, {}
  for index, value in ipairs(option.values) do
    now, labels[index] =
      value == chosenOf(option) and index or now, Words.untagged(labelOf(option, value))
  end
  if step then
    choices.options[option.name] = option.values[(now - 1 + step + #labels) % #labels + 1]
    return
  end
  local title = Words.untagged({ "option_" .. (option.group or option.name) })
  player.showOptionsDialog(title, labels, now, function(_, index)
    choices.options[option.name] = option.values[index]
    Panel.draw()
  end)
end

local function setUp()
  -- Two dialogs may be open at once.
  if not Session.isMoving() then
    Setup.run({ players = choices.players, options = choices.options, seed = seed })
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
  local option = (kind == "option" or kind == "list" or kind == "toggle")
    and Game.options[tonumber(first)]
  if Panel.clicks[kind] then
    Panel.clicks[kind](player, tonumber(first), tonumber(second))
  elseif not player.admin and not (option and option.seat == player.color) then
    Panel.tell(player, "message_host_only")
  elseif kind == "fold" then
    choices.isFolded = not choices.isFolded
  elseif kind == "players" then
    choices.players = tonumber(first)
  elseif kind == "option" then
    choices.options[option.name] = option.values[tonumber(second)]
  elseif kind == "toggle" then
    choices.options[option.name] = chosenOf(option) == "yes" and "no" or "yes"
  elseif kind == "list" then
    browse(player, option, ({ -1, 1 })[tonumber(second) or 0])
  elseif kind == "reset" then
    confirmed(player, "message_confirm_reset", Setup.reset)
  elseif Session.isMoving() then
    Panel.tell(player, "panel_busy")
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
