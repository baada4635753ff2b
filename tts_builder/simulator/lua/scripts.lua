-- The Global script and those of objects: starting them, calling them, telling them of events.
local scripts = ...
local W, faults, globals = require("world"), require("faults"), require("globals")
local dialect, sandbox = require("dialect"), require("sandbox")

local compiled, rewritten = {}, {}

-- The game still calls a handler by the name that it once had.
local OLD_NAMES = {
  onDrop = "onDropped",
  onFixedUpdate = "fixedUpdate",
  onLoad = "onload",
  onObjectDestroy = "onObjectDestroyed",
  onObjectDrop = "onObjectDropped",
  onObjectPickUp = "onObjectPickedUp",
  onObjectRandomize = "onObjectRandomized",
  onPickUp = "onPickedUp",
  onPlayerChangeColor = "onPlayerChangedColor",
  onSave = "onsave",
  onUpdate = "update",
}

local function restore(previous, ...)
  W.script = previous
  return ...
end

function scripts.call(script, body, ...)
  local previous = W.script
  W.script = script or previous
  return restore(previous, body(...))
end

local function handler(script, name)
  local env = script and not script.isOver and script.env
  local body = env and (rawget(env, name) or rawget(env, OLD_NAMES[name] or dialect.variable(name)))
  return type(body) == "function" and body
end
scripts.handler = handler

function scripts.tell(script, name, ...)
  local body = script and handler(script, name)
  if body then
    return scripts.call(script, body, ...)
  end
end

---@param last any the answer that ends the round, if there is one
local function askAll(last, name, ...)
  local all, oldName = W.scripts, OLD_NAMES[name] or name
  for index = 1, #all do
    local env = all[index].env
    if rawget(env, name) or rawget(env, oldName) then
      if scripts.tell(all[index], name, ...) == last and last ~= nil then
        return true
      end
    end
  end
  return false
end
scripts.askAll = askAll

function scripts.announce(name, ...)
  askAll(nil, name, ...)
end

function scripts.areListening(name)
  local oldName = OLD_NAMES[name] or name
  for _, script in ipairs(W.scripts) do
    if not script.isOver and (rawget(script.env, name) or rawget(script.env, oldName)) then
      return true
    end
  end
  return false
end

local function loaded(text, name)
  local chunk, problem = load(text, "=" .. name, "t", {})
  if not chunk then
    local line, message = string.match(problem, "^[^:]*:(%d+): (.*)$")
    local stack = { { script = name, line = tonumber(line) or 0 } }
    faults.raise("syntax", message or problem, nil, stack)
  end
  return chunk
end

local function asSingle(digits)
  local fraction, exponent = math.frexp(tonumber(digits))
  return string.format("%.0f", math.ldexp(math.floor(fraction * 2 ^ 24 + 0.5), exponent - 24))
end

-- Returns a function that takes the environment, and gives the chunk.
local function parsed(source, name)
  local text = source
  if not (W.isStrict and load(source, "=", "t", {})) then
    rewritten[source] = rewritten[source] or W.ask("lua", source)
    text = rewritten[source]
    loaded(text, name) -- What is sound alone stays in its wrapper.
  end
  if not W.facts.numbers_are_doubles then
    text = string.gsub(text, "%f[%w]%d%d%d%d%d%d%d%d+%f[%W]", asSingle)
  end
  local head = "local _ENV, " .. dialect.HELPERS .. " = ... return function(...) "
  local within = loaded(head .. text .. "\nend", name)
  if jit then
    jit.off(within, true) -- The step limit cannot stop machine code.
  end
  return function(env)
    local chunk = within(env, dialect.helpers())
    return jit and setfenv(chunk, env) or chunk
  end
end

function scripts.compile(script, source, name)
  return parsed(source, name)(script.env)
end

-- Each source is parsed once for all seeds, into a function that takes the environment.
local function chunkOf(script)
  local known = compiled[script.name]
  if not known or known.source ~= script.source then
    known = { source = script.source, within = parsed(script.source, script.name) }
    compiled[script.name] = known
  end
  return known.within(script.env)
end

---@param owner table a thing, or the stand-in for Global
function scripts.create(owner, source)
  local name = owner.isGlobal and "Global" or "object " .. string.gsub(owner.guid, "%W", "")
  while W.scripts["=" .. string.sub(name, 1, 50)] and #name < 50 do
    name = name .. "'"
  end
  local env = sandbox.newEnvironment(globals.api)
  local script = { name = string.sub(name, 1, 50), source = source, env = env, owner = owner }
  script.strings = env.string
  globals.complete(env, owner)
  owner.script, W.scripts[#W.scripts + 1], W.scripts["=" .. script.name] = script, script, script
  return script
end

function scripts.run(script)
  scripts.call(script, chunkOf(script))
end

function scripts.load(script)
  scripts.tell(script, "onLoad", script.owner.state)
end

function scripts.save(owner)
  if handler(owner.script, "onSave") then
    local state = scripts.tell(owner.script, "onSave")
    if state ~= nil and type(state) ~= "string" then
      local line = debug.getinfo(handler(owner.script, "onSave"), "S").linedefined
      local stack = { { script = owner.script.name, line = math.max(line, 0) } }
      faults.slip("onSave must return a string", "use JSON.encode", stack)
      state = type(state) == "number" and tostring(state) or nil
    end
    owner.state = state or ""
  end
  return owner.state
end
