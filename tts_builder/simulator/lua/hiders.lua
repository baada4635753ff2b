-- What scripts hide from players. A hidden object shows as a blank; an invisible one not at all.
local hiders = ...
local check, color, handles = require("check"), require("color"), require("handles")

local methods = handles.methods
local PLAIN = {} -- The id of what `setHiddenFrom` and `setInvisibleTo` set.

---@param seats any
---@return string[]
local function seatList(seats)
  local list = {}
  for _, seat in ipairs(check.table(seats, "the players", {})) do
    list[#list + 1] = color.seatOrSlip(seat, "each of the players")
  end
  return list
end

for key, names in pairs({
  hiders = { "setHiddenFrom", "attachHider" },
  invisibleHiders = { "setInvisibleTo", "attachInvisibleHider" },
}) do
  methods[names[1]] = function(thing, seats)
    thing[key] = thing[key] or {}
    thing[key][PLAIN] = seatList(seats)
    return true
  end
  methods[names[2]] = function(thing, id, isHidden, seats)
    id, seats = check.text(id, "the hider's id"), seatList(seats)
    thing[key] = thing[key] or {}
    thing[key][id] = check.flag(isHidden, "hidden") and (seats[1] and seats or color.NAMES) or nil
    return true
  end
end

---@param byId table<any, string[]>? a thing's `hiders` or `invisibleHiders`
---@return string[] the seats that any of them names; those of the plain one first, in its order
function hiders.seatsOf(byId)
  local seats, isListed, isNamed = {}, {}, {}
  for _, list in next, byId or {} do
    for _, seat in ipairs(list) do
      isNamed[seat] = true
    end
  end
  for _, list in ipairs({ byId and byId[PLAIN] or {}, color.NAMES }) do
    for _, seat in ipairs(list) do
      seats[#seats + 1] = isNamed[seat] and not isListed[seat] and seat or nil
      isListed[seat] = true
    end
  end
  return seats
end
