-- The window in which a seat answers a choice. Nobody else sees it, but for the host if the seat is empty.
local Asking = {}

local Sizes = Game.panel.asking

---@type table<string, {question: Question, page: integer, marked: integer[]}> By seat.
local windows = {}
local descriptions = {}

---@param color string
---@return Question?
local function questionFor(color)
  for _, question in ipairs(Session.questions() or {}) do
    if question.player == color then
      return question
    end
  end
  return nil
end

--- Returns a piece's text, as the piece itself may not be on the table yet.
---@param key string
---@param copiesOf function
---@return string
local function descriptionOf(key, copiesOf)
  if not descriptions[key] then
    local item = Choices.itemOf(key)
    local copies = item and copiesOf(item)
    descriptions[key] = copies and string.gsub(copies[1].Description or "", "<", "<​") or ""
  end
  return descriptions[key]
end

---@param id string
---@param window table
local function fill(id, window)
  local question, copiesOf = window.question, ObjectData.masterBox()
  local pages = math.ceil(#question.keys / Sizes.rows)
  local count = question.least == question.most and question.most
    or Words.plain(question.least) .. "-" .. Words.plain(question.most)
  local title = { "panel_choose", seat = Words.seat(question.player), count = count }
  Panel.show(id .. "_title", "text", Words.shown(title))
  Panel.show(id .. "_prompt", "text", question.prompt and Words.shown(question.prompt) or "")
  Panel.show(id .. "_prompt", "active", question.prompt and true or false)
  local height = Sizes.frame + (question.prompt and Sizes.prompt or 0)
  for row = 1, Sizes.rows do
    local index, own = (window.page - 1) * Sizes.rows + row, string.format("%s_%d", id, row)
    Panel.show(own, "active", question.keys[index] ~= nil)
    if question.keys[index] then
      local text = descriptionOf(question.keys[index], copiesOf)
      Panel.show(own .. "_name", "text", Words.shown(question.labels[index]))
      -- Like pieces fill no more rows than can be picked, and may not be on the table to be counted.
      local copies = question.copies[question.keys[index]]
      local isCut = copies > question.most
      Panel.show(own .. "_copies", "text", isCut and string.format("×%d", copies) or "")
      Panel.show(own .. "_text", "text", text)
      Panel.show(own .. "_text", "active", text ~= "")
      Panel.show(own .. "_on", "active", Values.within(index, window.marked))
      height = height + Sizes.row
    end
  end
  Panel.show(id .. "_pages", "active", pages > 1)
  Panel.show(id .. "_page", "text", string.format("%d / %d", window.page, pages))
  Panel.show(id .. "_cancel", "active", Waiting.mayCancel(question.player))
  Panel.show(id, "height", string.format("%d", height + (pages > 1 and Sizes.pages or 0)))
end

function Asking.draw()
  local host = Session.questions() and Words.host()
  local isHostFree = host and not questionFor(host)
  for number, seat in ipairs(Game.seats) do
    local color, id = seat.color, string.format("ttsb_ask_%d", number)
    local question, window, audience = questionFor(color), windows[color], {}
    if question then
      -- Another seat's answer asks this one anew, and must not undo what it has marked.
      if
        not (
          window
          and window.question.step == question.step
          and Values.equal(window.question.keys, question.keys)
        )
      then
        window = { page = 1, marked = {} }
      end
      window.question = question
      fill(id, window)
      audience[1] = Player[color].seated and color or isHostFree and "Host" or nil
      isHostFree = isHostFree and Player[color].seated
    end
    windows[color] = (question or Session.isAsking()) and window or nil
    Panel.showTo(id, audience)
  end
end

---@param act fun(window: table, color: string, detail: integer?, player: userdata)
---@return function
local function forItsSeat(act)
  return function(player, number, detail)
    local color = Game.seats[number].color
    if
      questionFor(color) and (player.color == color or (player.host and not Player[color].seated))
    then
      act(windows[color], color, detail, player)
    end
  end
end

Panel.clicks.pick = forItsSeat(function(window, _, row)
  local index, kept = (window.page - 1) * Sizes.rows + row, {}
  for _, other in ipairs(window.marked) do
    kept[#kept + 1] = other ~= index and other or nil
  end
  if #kept == #window.marked and window.question.keys[index] then
    kept[#kept + 1] = index
  end
  if #kept > window.question.most then
    table.remove(kept, 1)
  end
  window.marked = kept
end)

Panel.clicks.page = forItsSeat(function(window, _, side)
  local pages = math.ceil(#window.question.keys / Sizes.rows)
  window.page = (window.page - 1 + (side == 1 and pages - 1 or 1)) % pages + 1
end)

Panel.clicks.answer = forItsSeat(function(window, color)
  local keys = Values.each(window.marked, function(index)
    return window.question.keys[index]
  end)
  if Choices.keysOf(window.question, keys) then
    windows[color] = nil
  end
  Waiting.answer(color, keys)
end)

Panel.clicks.cancel = forItsSeat(function(_, color)
  if Waiting.mayCancel(color) then
    Waiting.cancel(color)
  end
end)

return Asking
