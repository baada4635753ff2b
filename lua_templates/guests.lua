-- The mod's own Lua. It runs first, and the handlers that it defines are called from ours.
local Guests = { handlers = {}, hooks = {}, functions = {} }

-- The events that the generated script handles too, each with any older name.
local EVENTS = {
  { "onLoad", "onload" },
  { "onSave", "onsave" },
  { "onPlayerConnect" },
  { "onPlayerChangeColor", "onPlayerChangedColor" },
  { "tryObjectEnterContainer", "filterObjectEnterContainer" },
}

-- In the game's Lua, a function that returns nothing gives a value that `type` refuses.
local function answerOf(call, ...)
  local answer = call(...)
  if answer == nil then
    return nil
  end
  return answer
end

--- Runs a script, and takes its handlers and hooks into safe keeping.
function Guests.run(source)
  local result = answerOf(source)
  if type(result) == "table" then
    table.insert(Guests.hooks, result)
  end
  for _, names in ipairs(EVENTS) do
    local event = names[1]
    local defined = _G[event] and event or names[2]
    if defined and type(_G[defined]) == "function" then
      Guests.handlers[event] = Guests.handlers[event] or {}
      table.insert(Guests.handlers[event], _G[defined])
      _G[defined] = nil
    end
  end
end

--- Calls each handler of an event, and returns the first answer.
function Guests.tell(event, ...)
  local answer = nil
  for _, handler in ipairs(Guests.handlers[event] or {}) do
    local result = answerOf(handler, ...)
    if answer == nil or result == false then
      answer = result
    end
  end
  return answer
end

--- Calls each hook of a name, until one returns text.
function Guests.hook(name, ...)
  for _, hooks in ipairs(Guests.hooks) do
    local result = hooks[name] and answerOf(hooks[name], ...)
    if type(result) == "string" then
      return result
    end
  end
  return nil
end

return Guests
