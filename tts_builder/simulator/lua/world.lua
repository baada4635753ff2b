-- The state of one loaded table, and its seeded chance.
local W = ...

local floor = math.floor
local MODULUS = 2147483647
local FRAME_SECONDS = { 1 / 30, 1 / 60, 1 / 144 }

W.TABLE_TOP = 0.96

local state = 1

---@return integer from 1 to `count`
local function random(count)
  state = state * 48271 % MODULUS
  return floor(state * count / MODULUS) + 1
end
W.random = random

function W.shuffle(list)
  for last = #list, 2, -1 do
    local other = random(last)
    list[last], list[other] = list[other], list[last]
  end
  return list
end

function W.remove(list, value)
  for index = #list, 1, -1 do
    if list[index] == value then
      return table.remove(list, index)
    end
  end
end

function W.set(words)
  local set = {}
  for word in string.gmatch(words, "%S+") do
    set[word] = true
  end
  return set
end

-- What nobody has confirmed about the game goes one way on some seeds, the other way on the rest.
local function drawDoubts()
  return {
    conditionRunsAtOnce = random(2) == 1,
    dealServesEmptySeats = random(2) == 1,
    dealTurnsLoneCardUp = random(2) == 1,
    destroyedAreListed = random(2) == 1,
    failedAssetKeepsLoading = random(2) == 1,
    globalLoadsFirst = random(2) == 1,
    opposedCardsMerge = random(2) == 1,
    turnGoesToEmptySeats = random(2) == 1,
    mergeReach = 0.2 + random(35) / 100,
  }
end

-- Published mods wait for fixed times, and expect Global first, as on an ordinary machine.
local function beOrdinary()
  W.frameSeconds, W.slowestSpawn, W.slowestLoad, W.fallFrames = 1 / 60, 1, 10, 3
  W.doubts.globalLoadsFirst = true
end

---@param seed integer well mixed, from 1 to 2^31 - 2
function W.reset(seed)
  state = seed
  W.doubts = drawDoubts()
  W.frameSeconds = FRAME_SECONDS[random(#FRAME_SECONDS)]
  W.slowestSpawn, W.slowestLoad, W.fallFrames = 1 + random(5), 10 + random(30), 2 + random(10)
  W.scriptChance = random(MODULUS - 1)
  if not W.isStrict then
    beOrdinary()
  end
  for name, holds in next, W.facts.doubts do
    W.doubts[name] = holds
  end
  W.warnings, W.warned, W.effects, W.room, W.surface = {}, {}, {}, {}, nil
  W.timers, W.hotkeys, W.clipboard, W.choices, W.stashes = {}, {}, {}, {}, {}
  W.checkpoint, W.rewindBlockedUntil, W.gravity = nil, 0, nil
  W.musicStatus, W.playlist, W.busyLines, W.TABLE_TOP = nil, nil, {}, W.save.floor or W.facts.table_top
  W.things, W.byGuid, W.byHandle, W.serial = {}, {}, {}, 0
  W.zones, W.handZones, W.cells, W.dying = {}, {}, {}, {}
  W.scripts, W.script, W.global = {}, nil, nil
  W.messages, W.dialogs, W.loadFrames, W.classes, W.managers = {}, {}, {}, {}, {}
end
