-- Stopping a run, with the lines of the scripts that led there.
local faults = ...
local W = require("world")

local getinfo, match = debug.getinfo, string.match
local DEEPEST_STACK = 60
local MOST_WARNINGS = 200

---@return table[] frames of scripts, innermost first
function faults.stack(thread)
  local frames = {}
  for level = 0, DEEPEST_STACK do
    local frame = thread and getinfo(thread, level, "Sl") or not thread and getinfo(level, "Sl")
    if not frame then
      break
    end
    local script = W.scripts and W.scripts[frame.source]
    if script then
      frames[#frames + 1] = { script = script.name, line = frame.currentline }
    end
  end
  return frames
end

function faults.new(kind, message, help, stack)
  if #stack == 0 and W.script then
    stack = { { script = W.script.name, line = 0 } }
  end
  local sources = {}
  for _, frame in ipairs(stack) do
    sources[frame.script] = W.scripts["=" .. frame.script].source
  end
  return { kind = kind, message = message, help = help, stack = stack, sources = sources }
end

-- No pcall catches this: the game's own misses some errors of its API.
function faults.raise(kind, message, help, stack)
  W.fault = W.fault or faults.new(kind, message, help, stack or faults.stack())
  error(message, 0)
end

function faults.fail(message, help)
  faults.raise("script", message, help)
end

function faults.keep(warning)
  if not W.warned[warning.message] and #W.warnings < MOST_WARNINGS then
    warning.sources, W.warned[warning.message] = nil, true
    W.warnings[#W.warnings + 1] = warning
  end
end

function faults.warn(kind, message, help, stack)
  if not W.warned[message] then
    faults.keep(faults.new(kind, message, help, stack or faults.stack()))
  end
end

-- The game goes on after this, though its author cannot have meant it.
function faults.slip(message, help, stack)
  if W.isStrict then
    faults.raise("script", message, help, stack)
  end
  faults.warn("script", message, help, stack)
end

-- Published mods do this on purpose, against the game's documentation.
function faults.habit(message, help, stack)
  if W.isStrict then
    faults.raise("script", message, help, stack)
  end
end

-- The model goes on with a guess at where pieces end up, which is no proof.
function faults.estimate(name)
  if W.isStrict then
    faults.notModelled(name)
  end
  faults.warn("estimate", name)
end

function faults.notModelled(name)
  faults.raise("not_modelled", name)
end

-- For a request that the table cannot meet, such as moving a piece that is not there.
function faults.refuse(message, help)
  W.script = nil
  faults.raise("request", message, help, {})
end

local function absence(holder, key)
  local word = type(key) == "string" and key or type(key)
  return holder .. ' has no "' .. word .. '"', word
end

local function unknown(holder, key, ...)
  local names = {}
  for _, known in ipairs({ ... }) do
    for name in next, known do
      names[#names + 1] = name
    end
  end
  table.sort(names)
  local message, word = absence(holder, key)
  local fault = faults.new("script", message, nil, faults.stack())
  fault.word, fault.choices = word, names
  return fault
end

function faults.unknown(holder, key, ...)
  W.fault = W.fault or unknown(holder, key, ...)
  error(W.fault.message, 0)
end

-- For a name that the game passes over.
function faults.stray(holder, key, ...)
  if W.isStrict then
    faults.unknown(holder, key, ...)
  elseif not W.warned[absence(holder, key)] then
    faults.keep(unknown(holder, key, ...))
  end
end

-- Turns the fault that would end the run into a warning, if it is the script's and no limit's.
function faults.forgive(reason)
  local fault = W.fault
  if fault and fault.kind == "script" and not W.isStrict then
    W.fault, fault.message, fault.help = nil, fault.message .. reason, nil
    faults.keep(fault)
  end
end

-- The message handler for Lua's own errors.
function faults.record(problem, thread)
  if W.fault then
    return problem
  end
  local text = type(problem) == "string" and problem or "an error that is a " .. type(problem)
  local stack = faults.stack(thread)
  local place, line, rest = match(text, "^([^:\n]+):(%d+): (.*)$")
  if place and W.scripts and W.scripts["=" .. place] then
    text = rest
    if not stack[1] or stack[1].line ~= tonumber(line) then
      table.insert(stack, 1, { script = place, line = tonumber(line) })
    end
  elseif place and match(place, "^%[model%]") then
    text = rest
  end
  W.fault = faults.new(W.script and "script" or "save", text, nil, stack)
  W.fault.word = match(text, "^attempt to %a+ global '([%w_]+)'")
  if W.fault.word and W.script then
    W.fault.choices = {}
    local isCalled = match(text, "^attempt to call")
    for name, value in next, W.script.env do
      local fits = type(name) == "string" and (not isCalled or type(value) == "function")
      table.insert(W.fault.choices, fits and name or "")
    end
  end
  return problem
end
