-- A setup or a press that waits for players to choose. It has moved nothing yet.
local Waiting = {}

local state = Session.state

---@return table
function Waiting.message()
  local button, questions = Session.buttonNamed(state.request.name), Session.questions()
  if button and button.isSecret or questions.isSecret then
    return { "panel_choosing" }
  end
  local seats = Values.each(questions, function(question)
    return Words.seat(question.player)
  end)
  return { "panel_waiting", seats = { list = seats } }
end

--- Works a request out again, with the answers that it has by now.
---@param request table
---@return boolean
function Waiting.takeUp(request)
  if request.isReset then
    Setup.reset()
  elseif request.game then
    return Setup.start(request)
  elseif state.game and Session.buttonNamed(request.name) then
    return Presses.carryOut(request)
  else -- An update of the mod has removed the button.
    state.request = nil
  end
  return false
end

--- Returns whether the answer was taken, and what it leads to is not refused.
---@param color string
---@param given any
---@return boolean
function Waiting.answer(color, given)
  for _, question in ipairs(Session.questions() or {}) do
    if question.player == color then
      local keys = Choices.keysOf(question, given)
      if not keys then
        return Session.refuse(nil, { "message_bad_answer" }, color)
      end
      table.insert(state.request.answers, { step = question.step, player = color, keys = keys })
      return Waiting.takeUp(state.request)
    end
  end
  return false
end

--- A press can be taken back by the one who pressed, while it waits for them.
---@param color string
---@return boolean
function Waiting.mayCancel(color)
  local request = state.request
  return Session.questions() ~= nil and not request.game and (request.player or color) == color
end

---@param color string
function Waiting.cancel(color)
  local button = Session.buttonNamed(state.request.name)
  Session.replaceRequest(nil)
  if not button.isSecret then
    Words.tell({
      "message_cancelled",
      seat = Words.seat(color),
      button = { "button_" .. button.name },
    })
  end
  Session.onChange()
end

return Waiting
