-- Notes which concealed pieces a plan looks at, so that what it works out gives none of them away.
local Concealment = {}

---@param plan table
---@param piece table
local function note(plan, piece)
  if plan.readsAt ~= plan.at and not plan.keepsReads then
    plan.reads, plan.readsAt = {}, plan.at
  end
  plan.reads[#plan.reads + 1] = piece
end

--- Notes a look at what only those know who see the piece.
---@param piece table
function Concealment.look(piece)
  local plan = piece.fields[1] -- Unless it is watched, there is none.
  if plan and (not plan.keepsReads or Places.isConcealed(piece)) then
    note(plan, piece)
  end
end

local WATCHED = {
  __index = function(watch, name)
    local piece, fields = watch[2], watch[3]
    local value, common = fields[name], piece.item.component.commonFields
    if value ~= nil and not (common and common[name]) then
      Concealment.look(piece)
    end
    return value
  end,
}

---@param plan table
---@param piece table
function Concealment.watch(plan, piece)
  piece.fields = setmetatable({ plan, piece, piece.fields }, WATCHED)
end

--- From now on, each look at a piece's fields is noted in `plan.reads`.
---@param plan table
function Concealment.begin(plan)
  if not plan.reads then
    plan.reads, plan.sources = {}, {}
    for _, piece in ipairs(plan.allPieces) do
      piece.wasOpen = not Places.isConcealed(piece)
      Concealment.watch(plan, piece)
    end
  end
end

--- Works a value out, with no pause. Returns it or a fault, and the concealed pieces that it rests on.
---@param plan table
---@param valueOf fun(plan: table): any
---@return any, table? fault, table[] pieces
function Concealment.judge(plan, valueOf)
  local value = nil
  Concealment.begin(plan)
  plan.reads, plan.keepsReads, plan.pauseAt, plan.work, plan.depth = {}, true, math.huge, 0, 0
  local fault = plan:attempt(function()
    value = valueOf(plan)
  end)
  return value, fault, plan.reads
end

--- Returns the pieces that the current step has looked at.
---@param plan table
---@return table[]
function Concealment.take(plan)
  local reads = plan.readsAt == plan.at and plan.reads or {}
  plan.reads = {}
  return reads
end

---@param plan table
---@param name string
---@param value any
function Concealment.remember(plan, name, value)
  local reads, first =
    Concealment.take(plan), type(value) == "table" and (value.is and value or value[1])
  -- Pieces speak for themselves, when their fields are read.
  plan.sources[name] = type(first) ~= "table" and reads or nil
end

---@param plan table
---@param name string
function Concealment.recall(plan, name)
  local isNoted = {}
  for _, piece in ipairs(plan.sources[name] or {}) do
    if not isNoted[piece] then
      isNoted[piece] = true
      note(plan, piece)
    end
  end
end

--- Returns the steps of a finished plan that tell everyone of a piece that was and stays hidden.
---@param plan table
---@return string[]?
function Concealment.leaks(plan)
  local steps = {}
  for _, said in ipairs(plan.said) do
    for _, piece in ipairs(said.told or {}) do
      local spot = piece.spot
      local isOut = spot and spot.is == "spot" and spot.kind ~= "off_table" and spot.kind ~= "bag"
      if
        isOut
        and not piece.wasOpen
        and Places.isConcealed(piece)
        and not Values.within(said.at, steps)
      then
        steps[#steps + 1] = said.at
      end
    end
  end
  return steps[1] and steps or nil
end

return Concealment
