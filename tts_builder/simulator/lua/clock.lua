-- Frames, and all that waits for a later one. Frames in which nothing can change are skipped.
local clock = ...
local W, limits, scripts = require("world"), require("limits"), require("scripts")
local things = require("things")

local min, ceil = math.min, math.ceil
local TICKS_A_SECOND = 90

-- Work belongs to an era. When waiting for rest is given up, a new era starts, so that a timer
-- that runs for ever does not hold up later waits.
function clock.reset()
  W.frame, W.due, W.polls, W.waits, W.lastWait = 0, {}, {}, {}, 0
  W.era, W.latestEra, W.pending, W.isClockRead = 1, 1, { 0 }, false
  W.startSecond = W.random(1e6)
end

function clock.framesIn(seconds)
  return math.max(ceil(seconds / W.frameSeconds - 1e-9), 1)
end

function clock.hold(era, change)
  W.pending[era] = W.pending[era] + change
end

-- Calls `action(subject)` after some frames, as part of `era`; with none, nobody waits for it.
function clock.schedule(frames, action, subject, era)
  local frame = W.frame + frames
  local due = W.due[frame]
  if not due then
    due = { count = 0 }
    W.due[frame] = due
  end
  local count = due.count
  due[count + 1], due[count + 2], due[count + 3], due.count = action, subject, era, count + 3
  if era then
    local pending = W.pending
    pending[era] = pending[era] + 1
    due.changesTable = true
  end
end

function clock.after(frames, action, subject)
  return clock.schedule(frames, action, subject, W.era)
end

local function runDue()
  local due, pending = W.due[W.frame], W.pending
  W.due[W.frame] = nil
  for index = 1, due and due.count or 0, 3 do
    local era = due[index + 2]
    if era then
      pending[era], W.era = pending[era] - 1, era
    end
    due[index](due[index + 1])
  end
  return due ~= nil
end

-- Conditions and coroutines.
local function runPolls()
  local polls, hasEnded = W.polls, false
  for index = 1, #polls do
    local poll = polls[index]
    if not poll.isOver then
      W.era = poll.era
      poll.step(poll)
    end
    hasEnded = hasEnded or poll.isOver
  end
  for index = hasEnded and #polls or 0, 1, -1 do
    if polls[index].isOver then
      table.remove(polls, index)
    end
  end
  return hasEnded
end

local function runFrame()
  things.bury()
  W.frame = W.frame + 1
  limits.newFrame()
  local hasChanged = runDue()
  hasChanged = runPolls() or hasChanged
  W.era = W.latestEra
  if scripts.areListening("onUpdate") then
    scripts.announce("onUpdate")
    hasChanged = true
  end
  if scripts.areListening("onFixedUpdate") then
    local ticks = W.frameSeconds * TICKS_A_SECOND
    for _ = ceil((W.frame - 1) * ticks - 1e-9) + 1, ceil(W.frame * ticks - 1e-9) do
      scripts.announce("onFixedUpdate")
    end
    hasChanged = true
  end
  hasChanged = hasChanged or #W.dying > 0
  things.bury()
  return hasChanged
end

local function nextBusyFrame(last)
  local soonest, willChange = last, false
  for frame, due in next, W.due do
    soonest, willChange = min(soonest, frame), willChange or due.changesTable
  end
  for _, poll in ipairs(W.polls) do
    -- A condition that waits for the table can only come true when the table changes.
    if poll.thread or W.isClockRead or not willChange then
      return W.frame + 1
    end
  end
  return soonest
end

---@return boolean whether the table came to rest before the frames ran out
function clock.run(frames, stopsAtRest)
  local last, hasChanged = W.frame + frames, true
  while W.frame < last do
    if stopsAtRest and W.pending[W.latestEra] == 0 and #W.dying == 0 then
      return true
    end
    if not hasChanged then
      W.frame = nextBusyFrame(last) - 1
    end
    hasChanged = runFrame()
  end
  return W.pending[W.latestEra] == 0
end

---@return table? a condition or coroutine that is still waiting
function clock.settle(seconds)
  if clock.run(clock.framesIn(seconds), true) then
    return nil
  end
  local era = W.latestEra
  W.era, W.latestEra, W.pending[era + 1] = era + 1, era + 1, 0
  for _, poll in ipairs(W.polls) do
    if poll.era == era and not poll.isOver then
      return poll
    end
  end
end
