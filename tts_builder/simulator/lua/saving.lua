-- The table as a save, and the checkpoints of Rewind.
local saving = ...
local W, check, clock = require("world"), require("check"), require("clock")
local copying, scripts, things = require("copying"), require("scripts"), require("things")

local LONGEST_BLOCK = 60 -- Seconds.

--- Most checkpoints are never loaded, so their objects are written out only when asked for.
---@return fun(): table giving the parts of the save that a run can change, as they are now
function saving.checkpoint()
  local state, snapshots, own = scripts.save(W.global), {}, W.global.data
  for _, thing in ipairs(W.things) do
    snapshots[#snapshots + 1] = not thing.isDestroyed and things.snapshot(thing) or nil
  end
  local changed = copying.shallow(W.room)
  changed.ObjectStates, changed.LuaScriptState, changed.Note = {}, state, W.note
  changed.SnapPoints, changed.Decals, changed.VectorLines =
    own.AttachedSnapPoints, own.AttachedDecals, own.AttachedVectorLines
  changed.Turns, changed.Hands = copying.deep(W.turns), copying.deep(W.hands)
  changed.Tabs = W.tabs and copying.deep(W.tabs)
  return function()
    for index, snapshot in ipairs(snapshots) do
      changed.ObjectStates[index] = things.saved(snapshot)
    end
    return changed
  end
end

---@return table
function saving.state()
  return saving.checkpoint()()
end

---@param store {script: table, andThen: function}
local function finishStoring(store)
  scripts.call(store.script, store.andThen, true, true)
end

---@param andThen function
---@param blocks boolean? whether the game is to make no checkpoints of its own for a while
---@return true
function saving.storeRewindState(andThen, blocks)
  check.callback(andThen, "storeRewindState's first argument")
  W.checkpoint = saving.checkpoint()
  if check.flag(blocks, "storeRewindState's second argument", false) then
    W.rewindBlockedUntil = W.frame + clock.framesIn(LONGEST_BLOCK)
  end
  clock.after(W.random(3), finishStoring, { script = W.script, andThen = andThen })
  return true
end

---@return true
function saving.allowRewindStore()
  W.rewindBlockedUntil = 0
  return true
end
