-- The players, options and seed that a setup is asked for: checked, and with defaults for the rest.
local Wishes = {}

local LARGEST_SEED = 999999999999999

---@param given any A count, a list of colours, or nil.
---@return string[]?, table? fault
function Wishes.players(given)
  if type(given) ~= "table" then
    local count = given or Wishes.fittingCount()
    if not Values.within(count, Game.players) then
      return nil, { "message_player_count", allowed = Game.playersText, count = tostring(count) }
    end
    given = Wishes.seatsFor(count)
  end
  if not Values.within(#given, Game.players) then
    return nil, { "message_player_count", allowed = Game.playersText, count = #given }
  end
  local players = {}
  for _, seat in ipairs(Game.seats) do
    if Values.within(seat.color, given) then
      players[#players + 1] = seat.color
    end
  end
  local isGiven = {}
  for _, color in ipairs(given) do
    if not Values.within(color, players) or isGiven[color] then
      return nil, { "message_no_seat", seat = tostring(color) }
    end
    isGiven[color] = true
  end
  return players, nil
end

--- A set may also be given as a list of its members, and an option of the seats as a table by seat.
---@param given table
---@return table<string, string>?, table? fault
function Wishes.options(given)
  local options, sizes = {}, {}
  for _, option in ipairs(Game.options) do
    local wanted, group = given[option.name], option.group and given[option.group]
    if wanted == nil and type(group) == "table" then
      if option.seat then
        wanted = group[option.seat]
      else
        wanted = Values.within(option.member, group)
      end
      sizes[option.group] = (sizes[option.group] or 0)
        + ((option.seat and wanted ~= nil or wanted) and 1 or 0)
    end
    for index, value in ipairs(option.values) do
      local meaning = (option.meanings or option.values)[index]
      if
        (wanted == nil and index == (option.default or 1))
        or wanted == value
        or wanted == meaning
      then
        options[option.name] = value
      end
    end
    if options[option.name] == nil then
      return nil, { "message_no_option", option = option.name, value = tostring(wanted) }
    end
  end
  for name, value in pairs(given) do
    if options[name] == nil and not (sizes[name] and sizes[name] >= #value) then
      value = type(value) == "table" and Words.plain(Words.value(value)) or value
      return nil, { "message_no_option", option = tostring(name), value = tostring(value) }
    end
  end
  return options, nil
end

---@param given any
---@return integer?, table? fault
function Wishes.seed(given)
  if given == nil or given == "" then
    return math.random(1, 999999999), nil
  end
  local isTyped = type(given) == "string" and string.match(given, "^%-?%d+$")
  local seed = isTyped and tonumber(given) or given
  if type(seed) ~= "number" or seed ~= math.floor(seed) or math.abs(seed) > LARGEST_SEED then
    return nil, { "message_bad_seed" }
  end
  return seed, nil
end

---@return string[]
local function seatedColors()
  local seated, colors = getSeatedPlayers(), {}
  for _, seat in ipairs(Game.seats) do
    if Values.within(seat.color, seated) then
      colors[#colors + 1] = seat.color
    end
  end
  return colors
end

--- Returns the least player count that leaves no seated player out.
---@return integer
function Wishes.fittingCount()
  local seated = #seatedColors()
  for _, count in ipairs(Game.players) do
    if count >= seated then
      return count
    end
  end
  return Game.players[#Game.players]
end

--- Returns `count` seats: those of the seated players, and then the first empty ones.
---@param count integer
---@return string[]
function Wishes.seatsFor(count)
  local colors = seatedColors()
  for _, seat in ipairs(Game.seats) do
    if not Values.within(seat.color, colors) then
      colors[#colors + 1] = seat.color
    end
  end
  return { table.unpack(colors, 1, count) }
end

return Wishes
