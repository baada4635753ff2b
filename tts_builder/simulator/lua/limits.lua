-- Stops endless loops. Memory is capped by the allocator that Python gives this Lua state.
local limits = ...
local W, faults = require("world"), require("faults")

local sethook, clock, time = debug.sethook, os.clock, os.time
-- LuaJIT counts only the scripts' own steps, so it gives up sooner, and Lua 5.2 decides.
local STRIDE, STRIDES_A_SAMPLE = jit and 20000 or 1000, 250
local MOST_STEPS_A_FRAME = jit and 10e6 or 50e6
local MOST_SECONDS = 20
local STEPS_A_BYTE, SECONDS_A_BYTE = 30, 2e-6

local steps, deadline, looks, saveBytes, lastSecond = 0, nil, 0, 0, 0

-- Reading and writing a large save is work too, and no script's fault.
function limits.allowFor(bytes)
  saveBytes = bytes
end

local function stop(message)
  faults.raise("limit", message, "look for a loop that never ends; the game would freeze here")
end

-- One instruction can copy a huge string, so time is watched as well as steps.
-- The processor's clock is Python's, so it is read only once a second.
function limits.watchTime()
  if time() ~= lastSecond then
    deadline = deadline or clock() + MOST_SECONDS + saveBytes * SECONDS_A_BYTE
    if clock() > deadline then
      stop("the script was stopped after " .. MOST_SECONDS .. " seconds")
    end
    lastSecond = time()
  end
end

function limits.charge(count)
  steps = steps + count
  if steps > MOST_STEPS_A_FRAME then
    stop("the script was stopped: it ran over 50 million steps within one frame")
  end
end

-- Counts the lines that are at work now and then, so that a slow step can be named.
local function sample()
  local stack = faults.stack()
  if stack[1] and W.busyLines then
    for _, frame in ipairs(stack) do
      local line = frame.script == "Global" and tostring(frame.line)
      if line then
        W.busyLines[line] = (W.busyLines[line] or 0) + STRIDES_A_SAMPLE * STRIDE
      end
    end
  end
end

local function onStride()
  looks = looks + 1
  if looks % STRIDES_A_SAMPLE == 0 then
    sample()
  end
  limits.charge(STRIDE)
  limits.watchTime()
end

function limits.watch(thread)
  sethook(thread, onStride, "", STRIDE)
  return thread
end

function limits.newFrame()
  steps = -saveBytes * STEPS_A_BYTE
end

function limits.start()
  limits.newFrame()
  deadline, lastSecond = nil, time()
  sethook(onStride, "", STRIDE)
end

function limits.stop()
  sethook()
end

function limits.outOfMemory()
  local name = W.script and W.script.name
  return {
    kind = "limit",
    message = "the script was stopped: it uses too much memory",
    help = "look for a table or a string that grows without end",
    stack = { name and { script = name, line = 0 } },
  }
end

-- Passes on the results of a protected call, unless what it caught must end the run.
function limits.passOn(isDone, ...)
  if not isDone and ... == "not enough memory" then
    W.fault = W.fault or limits.outOfMemory()
  end
  if W.fault then
    error(W.fault.message, 0)
  end
  return isDone, ...
end
