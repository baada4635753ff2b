-- Works a plan out a slice a frame, so that one with many retries never freezes the host.
local Planning = {}

---@type integer? The wait for the next slice.
local waiting = nil

function Planning.cancel()
  if waiting then
    Wait.stop(waiting)
    waiting = nil
  end
end

---@return boolean
function Planning.isUnderWay()
  return waiting ~= nil
end

--- Does the first slice at once. Returns what `done` does if that was all, and else true.
---@param plan table
---@param steps function Changes the plan, and never the table.
---@param done fun(fault: table?, isLate: boolean): boolean
---@return boolean
function Planning.run(plan, steps, done)
  local isOver, fault = false, nil
  local resume = coroutine.wrap(function()
    fault = plan:attempt(steps)
    isOver = true
  end)
  local function slice(isLate)
    waiting = nil
    resume()
    if isOver then
      return done(fault, isLate)
    end
    waiting = Wait.frames(function()
      slice(true)
    end, 1)
    return true
  end
  Planning.cancel()
  return slice(false)
end

return Planning
