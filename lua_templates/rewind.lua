-- Has the game make a checkpoint before pieces move, so that one Rewind undoes the move.
local Rewind = {}

local LONGEST_WAIT = 3 -- Seconds.

---@type integer? The wait for the checkpoint.
local waiting = nil
local isBlocking, isSaveDue = false, false

---@return boolean
function Rewind.isWaiting()
  return waiting ~= nil
end

--- Call once for each save. The first after a checkpoint was asked for is that checkpoint.
---@return boolean
function Rewind.isCheckpoint()
  local isDue = isSaveDue
  isSaveDue = false
  return isDue
end

function Rewind.cancel()
  if waiting then
    Wait.stop(waiting)
    waiting, isSaveDue = nil, false
  end
end

--- Calls `proceed` once the checkpoint is made. Until `allow`, the game makes none of its own.
---@param proceed function
function Rewind.before(proceed)
  Rewind.cancel()
  if not storeRewindState then -- Before version 14.
    proceed()
    return
  end
  local function finish()
    waiting, isSaveDue = nil, false
    proceed()
  end
  local timeOut = Wait.time(finish, LONGEST_WAIT)
  waiting, isBlocking, isSaveDue = timeOut, true, true
  storeRewindState(function()
    if waiting == timeOut then
      Wait.stop(timeOut)
      finish()
    end
  end, true)
end

function Rewind.allow()
  if isBlocking then
    isBlocking = false
    allowRewindStore()
  end
end

return Rewind
