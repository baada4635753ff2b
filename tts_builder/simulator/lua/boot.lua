-- Loads the model's modules, and returns the one function that Python calls.
-- Only strings and numbers cross between the two languages.
local compiled, askHost, threadSeconds = ...

-- A run makes far more garbage than lasts, so collecting seldom is much quicker. At the memory
-- limit Lua collects in any case.
collectgarbage("setpause", 400)
collectgarbage("setstepmul", 2000)

local modules = {}

-- A module fills the table that it is given, so two modules can refer to each other.
function require(name)
  if not modules[name] then
    modules[name] = {}
    assert(load(compiled[name], name, "b"))(modules[name])
  end
  return modules[name]
end

if jit then
  require("luajit")
end

-- Scripts get an environment of their own. This is a second fence, should one ever see ours.
python, io, package, dofile, loadfile, module = nil, nil, nil, nil, nil, nil
os = { clock = threadSeconds, date = os.date, time = os.time }

local json, faults, limits = require("json"), require("faults"), require("limits")
local W = require("world")

function W.ask(question, subject)
  local isAnswered, answer = pcall(askHost, question, json.encodeData(subject))
  if not isAnswered then
    faults.raise("host", "the simulator was interrupted")
  end
  return json.decode(answer)
end

require("globals")
local requests = require("requests")

local function serve(name, arguments)
  local given = json.decode(arguments)
  local answer, extra = requests[name](table.unpack(given, 1, 5))
  if name == "table" or name == "moreRows" then
    return json.encodeData(answer), extra
  end
  return json.encodeData({ answer })
end

---@return string? fault, string? answer, any ... the table's rows
return function(name, arguments)
  W.fault, W.script = nil, nil
  if name == "open" then
    limits.allowFor(#arguments)
  end
  limits.start()
  local isDone, answer, rows = xpcall(serve, faults.record, name, arguments)
  limits.stop()
  if isDone and not W.fault then
    return nil, answer, table.unpack(rows or {})
  end
  if not W.fault then -- Lua calls no handler when memory runs out.
    W.things, W.scripts, W.global = {}, {}, nil
    W.fault = limits.outOfMemory()
  end
  return json.encodeData(W.fault), nil
end
