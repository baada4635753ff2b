-- Answers to the module tts_builder about the game in play.
-- luacheck: globals Answers
local About, lastPress, listeners = Answers.about, nil, {}

---@param design table
---@param name string
---@return boolean
local function hasPlace(design, name)
  for _, place in ipairs(design.places or {}) do
    if place.name == name then
      return true
    end
  end
  return false
end

---@param plan table
---@param thing userdata
---@return table?
local function topPieceOf(plan, thing)
  local found = nil
  for _, piece in ipairs(plan.allPieces) do
    found = piece.record and piece.record.guid == thing.guid and piece or found
  end
  return found
end

---@param question table
---@return table?, string?
local function placeOf(question)
  local name, owner = question.name, question.owner
  local isOfSeat = type(owner) == "string"
  if owner == nil and hasPlace(Game.seats[1], name) then
    return nil, 'each seat has its own "' .. name .. '", so name a seat'
  elseif (owner == nil or isOfSeat) and not hasPlace(isOfSeat and Game.seats[1] or Game, name) then
    return Answers.unknown(isOfSeat and "place of a seat" or "place", name)
  end
  local plan = Session.survey()
  if not plan or owner == nil then
    return plan and plan.places[name]
  end
  local holder = isOfSeat and plan:seatOf(owner) or not isOfSeat and topPieceOf(plan, owner)
  if not isOfSeat and not (holder and (name == "top" or hasPlace(holder.item, name))) then
    return nil, 'this piece has no place "' .. tostring(name) .. '"'
  end
  return holder and plan:placeOf(holder, name) or nil
end

---@param question table
function About.pieces(question)
  local place, problem = placeOf(question)
  local found = {}
  for _, piece in ipairs(place and Places.gather(place, true) or {}) do
    local item = piece.record and About.item({ piece = piece.item.key })
    found[#found + 1] = item
      and {
        item = item,
        object = piece.record.object,
        guid = piece.data and piece.data.GUID or piece.record.guid,
        face = piece.face,
      }
  end
  return found, problem
end

function About.players()
  return Values.copy((Session.game() or {}).players or {})
end

---@param question table
function About.counter(question)
  local counter, game = Counters and Counters.named(question.name), Session.game()
  if not counter then
    return Answers.unknown("counter", question.name)
  elseif counter.isPerSeat and not question.seat then
    return nil, 'each seat has its own "' .. question.name .. '", so name a seat'
  elseif not game or (counter.isPerSeat and not Values.within(question.seat, game.players)) then
    return nil
  end
  return Counters.valueOf(game, counter, question.seat)
end

---@param question table
function About.setCounter(question)
  local before, problem = About.counter(question)
  if type(question.value) ~= "number" or question.value ~= question.value then
    return nil, "a counter's value must be a number"
  elseif not before then
    return nil, problem
  end
  local counter = Counters.named(question.name)
  Counters.change(counter, counter.isPerSeat and question.seat or nil, question.value, question.by)
  return About.counter(question)
end

function About.lastPress()
  return lastPress and { button = lastPress.button, player = lastPress.player, piece = lastPress.piece }
end

---@param question table
function About.afterButton(question)
  local owner = question.owner and question.owner.guid
  for _, listener in ipairs(listeners) do
    if listener.owner == owner and listener.name == question.name then
      return nil
    end
  end
  listeners[#listeners + 1] = { owner = owner, name = question.name }
  return nil
end

-- Before the mod's own hooks, which may ask for the press.
table.insert(Guests.hooks, 1, {
  after_setup = function()
    lastPress = nil
  end,
  after_reset = function()
    lastPress = nil
  end,
  after_button = function(_, name, press)
    lastPress = { button = name, player = (press or {}).player, piece = (press or {}).piece }
    for _, listener in ipairs(listeners) do
      -- An object that is in a deck or a bag by now runs no script.
      local owner = not listener.owner and Global or getObjectFromGUID(listener.owner)
      if owner then
        owner.call(listener.name, About.lastPress())
      end
    end
  end,
})

return About
