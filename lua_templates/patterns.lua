-- Shapes on a board as it is seen from above: connected groups, and matches of a pattern.
local Patterns = {}

--- Returns the topmost piece of each spot of a place, or the pieces that are given.
---@param source any
---@return table[]
local function topsOf(source)
  if type(source) ~= "table" or source.is ~= "place" then
    return Places.pieces(source)
  end
  local tops = {}
  for _, spot in ipairs(source) do
    tops[#tops + 1] = spot.pieces[#spot.pieces]
  end
  return tops
end

--- Returns lists of pieces that hang together as neighbours and agree in `field`, the largest first.
---@param source any
---@param field string?
---@param wanted table?
---@return table[][]
function Patterns.groups(source, field, wanted)
  local pieces, isWaiting, groups = Places.agreeing(topsOf(source), wanted), {}, {}
  for _, piece in ipairs(pieces) do
    isWaiting[piece] = true
  end
  for _, first in ipairs(pieces) do
    local group, index = { isWaiting[first] and first or nil }, 1
    isWaiting[first] = nil
    while group[index] do
      local spot = group[index].spot
      for _, other in ipairs(Places.pieces({ spot, Places.neighbouringSpots(spot) })) do
        if
          isWaiting[other]
          and (not field or Values.equal(Values.field(first, field), Values.field(other, field)))
        then
          group[#group + 1], isWaiting[other] = other, nil
        end
      end
      index = index + 1
    end
    local rank = #groups + 1
    while rank > 1 and #groups[rank - 1] < #group do
      rank = rank - 1
    end
    if group[1] then
      table.insert(groups, rank, group)
    end
  end
  return groups
end

---@param text string
---@return string
local function folded(text)
  local lower = string.gsub(text, "[A-Z]", string.lower)
  return lower
end

---@class PatternCell
---@field row integer
---@field column integer
---@field word string
---@field name string The word without its height.
---@field height integer?
---@field isLeast boolean

---@param pattern any Rows parted by "/", of words parted by spaces; or a list of rows.
---@return PatternCell[]
local function cellsOf(pattern)
  local text = type(pattern) == "string" and pattern
    or table.concat(Values.each(pattern, Values.text), "/")
  local cells, row = {}, 0
  for line in string.gmatch(folded(text), "[^/\n]+") do
    local column = 0
    row = row + 1
    for word in string.gmatch(line, "[^ ]+") do
      column = column + 1
      local name, height, plus = string.match(word, "^([^0-9]+)([0-9]+)(%+?)$")
      if word ~= "." then
        cells[#cells + 1] = { row = row, column = column, word = word, name = name or word }
        cells[#cells].height, cells[#cells].isLeast = height and tonumber(height), plus == "+"
      end
    end
  end
  return cells[1] and cells or Values.refuse(pattern, { "wanted_pattern" })
end

---@param cell PatternCell
---@param spot table?
---@param field string
---@return boolean
local function fits(cell, spot, field)
  local height = spot and #spot.pieces or 0
  if height == 0 then
    return false
  end
  local value = Values.field(spot.pieces[height], field)
  local text = folded(Values.text(value))
  local isNamed = cell.name == "*"
    or (type(value) == "string" and string.find(text, cell.name, 1, true) == 1)
  local isHigh = not cell.height or height == cell.height or (cell.isLeast and height > cell.height)
  return text == cell.word or (isNamed and isHigh)
end

--- Returns each way to lay the cells on the grid as a list of spots' numbers, filed by the least.
---@param grid table
---@param cells PatternCell[]
---@param field string
---@return table<integer, integer[][]>
local function placements(grid, cells, field)
  local numbers, byLeast, isListed = {}, {}, {}
  for number, spot in ipairs(grid) do
    numbers[spot.fields.row * 10000 + spot.fields.column] = number
  end
  for _, origin in ipairs(grid) do
    for _, turn in ipairs({ { 1, 0 }, { 0, 1 }, { -1, 0 }, { 0, -1 } }) do
      local covered = {}
      for index, cell in ipairs(cells) do
        local down, across = cell.row - cells[1].row, cell.column - cells[1].column
        local row = origin.fields.row + down * turn[1] + across * turn[2]
        local number =
          numbers[row * 10000 + origin.fields.column + across * turn[1] - down * turn[2]]
        if not fits(cell, number and grid[number], field) then
          break
        end
        covered[index] = number
      end
      if #covered == #cells then
        table.sort(covered)
        local key = table.concat(covered, " ")
        byLeast[covered[1]] = byLeast[covered[1]] or {}
        if not isListed[key] then
          isListed[key] = true
          table.insert(byLeast[covered[1]], covered)
        end
      end
    end
  end
  return byLeast
end

--- Returns as many matches as can be had with no spot in two, each as its topmost pieces.
---@param plan table
---@param grid any
---@param pattern any
---@param field string
---@return table[][]
function Patterns.matches(plan, grid, pattern, field)
  if type(grid) ~= "table" or grid.is ~= "place" or not grid.design.isGrid then
    Values.refuse(grid, { "wanted_grid" })
  end
  local spots = Places.spots(plan.players, grid)
  local byLeast, used, known = placements(spots, cellsOf(pattern), field), {}, {}
  for number = 1, #spots do
    used[number] = "."
  end
  -- The best from a spot on depends only on which later spots are used, so each case is solved once.
  local function bestFrom(number)
    while spots[number] and (used[number] == "x" or not byLeast[number]) do
      number = number + 1
    end
    if not spots[number] then
      return { count = 0 }
    end
    local key = table.concat(used, "", number)
    if not known[key] then
      plan:spend(1)
      local best = bestFrom(number + 1)
      for _, covered in ipairs(byLeast[number]) do
        local isFree = true
        for _, each in ipairs(covered) do
          isFree = isFree and used[each] == "."
        end
        for _, mark in ipairs(isFree and { "x", "." } or {}) do
          for _, each in ipairs(covered) do
            used[each] = mark
          end
          local rest = mark == "x" and bestFrom(number + 1)
          if rest and rest.count >= best.count then
            best = { count = rest.count + 1, covered = covered, rest = rest }
          end
        end
      end
      known[key] = best
    end
    return known[key]
  end
  local found, link = {}, bestFrom(1)
  while link.covered do
    found[#found + 1] = Values.each(link.covered, function(number)
      return Places.top(spots[number])
    end)
    link = link.rest
  end
  return found
end

return Patterns
