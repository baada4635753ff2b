-- `Wait`, `Time` and the game's coroutines.
local wait = ...
local W, check, clock = require("world"), require("check"), require("clock")
local faults, limits, scripts = require("faults"), require("limits"), require("scripts")
local userdata = require("userdata")

local function begin(task)
  W.lastWait = W.lastWait + 1
  task.id, task.era, task.script = W.lastWait, W.era, W.script
  W.waits[task.id] = task
  clock.hold(task.era, 1)
  return task
end

local function finish(task)
  if not task.isOver then
    task.isOver, W.waits[task.id] = true, nil
    clock.hold(task.era, -1)
  end
end

local function ring(timer)
  if timer.isOver then
    return
  end
  timer.left, W.era = timer.left - 1, timer.era
  if timer.left == 0 then
    finish(timer)
  else
    clock.schedule(timer.frames, ring, timer, false)
  end
  if timer.action then
    scripts.call(timer.script, timer.action)
  end
end

local function startTimer(action, frames, repeats)
  local timer = begin({ action = action, frames = frames, left = repeats })
  clock.schedule(frames, ring, timer, false)
  return timer.id
end

local function test(condition)
  if scripts.call(condition.script, condition.isMet) and not condition.isOver then
    finish(condition)
    scripts.call(condition.script, condition.onMet)
  end
end

local function timeOut(condition)
  if not condition.isOver then
    W.era = condition.era
    finish(condition)
    if condition.onTimeout then
      scripts.call(condition.script, condition.onTimeout)
    end
  end
end

local members = { COLLECT_DUPLICATE = 1, COLLECT_UNKNOWN = 2 }
wait.members = members

function members.frames(action, count)
  count = math.max(math.floor(check.number(count, "Wait.frames's count", 1)), 1)
  return startTimer(check.callback(action, "Wait.frames's first argument"), count, 1)
end

function members.time(action, seconds, repeats)
  check.callback(action, "Wait.time's first argument")
  local frames = clock.framesIn(check.number(seconds, "Wait.time's seconds"))
  repeats = math.floor(check.number(repeats, "Wait.time's repetitions", 1))
  return startTimer(action, frames, repeats == 0 and 1 or repeats)
end

function members.condition(action, isMet, seconds, onTimeout)
  local condition = begin({
    onMet = check.callback(action, "Wait.condition's first argument"),
    isMet = check.callback(isMet, "Wait.condition's condition"),
    onTimeout = check.callback(onTimeout, "Wait.condition's last argument", true),
    step = test,
  })
  W.polls[#W.polls + 1] = condition
  if seconds ~= nil then
    local frames = clock.framesIn(check.number(seconds, "Wait.condition's time-out"))
    clock.schedule(frames, timeOut, condition, false)
  end
  if W.doubts.conditionRunsAtOnce then
    test(condition)
  end
  return condition.id
end

function members.stop(id)
  local task = W.waits[check.number(id, "Wait.stop's id")]
  if task and not task.thread then
    finish(task)
  end
  return task ~= nil
end

function members.stopAll()
  for id in next, W.waits do
    members.stop(id)
  end
end

function members.collect(ids, onFinished, onAdd, onError)
  check.table(ids, "Wait.collect's ids")
  check.callback(onFinished, "Wait.collect's second argument")
  local collector, isAwaited, left = {}, {}, 0
  function collector:reset()
    self.results, left = {}, #ids
    for _, id in ipairs(ids) do
      isAwaited[id] = true
    end
  end
  function collector:add(id, ...)
    if not isAwaited[id] then
      local problem = isAwaited[id] == nil and members.COLLECT_UNKNOWN or members.COLLECT_DUPLICATE
      return onError and onError(problem, id, ...)
    end
    isAwaited[id], left = false, left - 1
    self.results[id] = select("#", ...) > 1 and { ... } or (...)
    if onAdd then
      onAdd(id, ...)
    end
    if left == 0 then
      onFinished(self.results)
    end
  end
  collector:reset()
  return collector
end

wait.Wait = userdata.manager("Wait", { members = members })

local function seconds()
  W.isClockRead = true
  return W.frame * W.frameSeconds
end

wait.Time = userdata.manager("Time", {
  members = { fixed_delta_time = 1 / 90 },
  get = {
    time = seconds,
    delta_time = function()
      return W.frameSeconds
    end,
  },
})

local function resume(routine)
  local isFine, result =
    limits.passOn(scripts.call(routine.script, coroutine.resume, routine.thread))
  if not isFine then
    faults.record(result, routine.thread)
    W.fault.kind = "script"
    error(result, 0)
  elseif coroutine.status(routine.thread) == "dead" then
    finish(routine)
    if result ~= 1 then
      local message = 'the coroutine "' .. routine.name .. '" must return 1'
      local tell = result and faults.habit or faults.slip
      tell(message, "end it with `return 1`", wait.whereIs(routine))
    end
  end
end

function wait.startCoroutine(script, name)
  local body = scripts.handler(script, name)
  if type(body) ~= "function" then
    faults.fail('there is no global function "' .. name .. '" to run as a coroutine')
  end
  local thread = limits.watch(coroutine.create(body))
  local routine = begin({ thread = thread, body = body, name = name, step = resume })
  routine.script = script
  W.polls[#W.polls + 1] = routine
  resume(routine)
  return true
end

function wait.whereIs(poll)
  local stack = poll.thread and faults.stack(poll.thread) or {}
  local line = debug.getinfo(poll.body or poll.isMet, "S").linedefined
  return stack[1] and stack or { { script = poll.script.name, line = math.max(line, 0) } }
end

-- An object's waits end with it.
function wait.stopThoseOf(script)
  for _, task in next, W.waits do
    if task.script == script then
      finish(task)
    end
  end
end
