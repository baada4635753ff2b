-- Removes the game's pieces, wherever play has taken them, and leaves all else.
local Clearing = {}

local Tags = Game.tags
local REMOVALS_A_FRAME = 150
local MOST_PASSES = 300

local function isOurs(data)
  -- A deck is judged by its cards, as players make and mix decks.
  local isMarked = not ObjectData.isDeck(data) and ObjectData.hasTag(data, Tags.piece)
  return isMarked or ObjectData.chipOf(data) ~= nil
end

local function isEndless(data)
  return data.Name == "Infinite_Bag" or data.Name == "Custom_Model_Infinite_Bag"
end

local function holdsOurs(data)
  for _, inner in ipairs(not isEndless(data) and data.ContainedObjects or {}) do
    if isOurs(inner) or holdsOurs(inner) then
      return true
    end
  end
  return false
end

local freed = 0

--- Returns where to put a player's thing that was among ours: clear of the next setup.
local function aside()
  local x, z = Game.aside.x * Game.unitsPerMm, -Game.aside.y * Game.unitsPerMm
  local inwards = freed % 3 * (x > 0 and -3 or 3)
  freed = freed + 1
  return { x + inwards, Game.tableTop + 1 + math.ceil(freed / 3), z }
end

local function clearDeck(thing, data)
  local theirs = {}
  for _, card in ipairs(ObjectData.cardsOf(data)) do
    if not isOurs(card) then
      theirs[#theirs + 1] = card
    end
  end
  thing.destruct()
  if #theirs > 0 then
    local rest = ObjectData.deckOf(theirs)
    rest.Transform = data.Transform
    spawnObjectData({ data = rest, position = aside() })
  end
end

--- Our bag goes, and what players put into it is set free. A later pass looks at that.
local function clearOurBag(thing, data)
  for _, inner in ipairs(not isEndless(data) and data.ContainedObjects or {}) do
    if not isOurs(inner) or inner.ContainedObjects then
      spawnObjectData({ data = inner, position = aside() })
    end
  end
  thing.destruct()
end

--- Their bag stays the object that it was, as a script may know it by its GUID.
local function clearTheirBag(thing, data)
  for index = #data.ContainedObjects, 1, -1 do
    local inner = data.ContainedObjects[index]
    if isOurs(inner) or holdsOurs(inner) then
      local isPiece = isOurs(inner) and not inner.ContainedObjects
      local position = isPiece and { 0, -10, 0 } or aside()
      local taken = thing.takeObject({ index = index - 1, position = position, smooth = false })
      if isPiece then
        taken.destruct()
      end
    end
  end
end

--- Returns whether there was anything of ours to remove.
local function clearThing(thing)
  if thing.getQuantity() <= 0 then
    local isPiece = thing.hasTag(Tags.piece) or (thing.type == "Chip" and isOurs(thing.getData()))
    if isPiece then
      thing.destruct()
    end
    return isPiece
  end
  local data = thing.getData()
  if isOurs(data) then
    clearOurBag(thing, data)
  elseif not holdsOurs(data) then
    return false
  elseif ObjectData.isDeck(data) then
    clearDeck(thing, data)
  else
    clearTheirBag(thing, data)
  end
  return true
end

--- Clears pass by pass until one finds nothing, and then calls `done`.
function Clearing.run(done, pass)
  local removed, isUnsettled, isFixture = 0, false, {}
  for _, tag in ipairs({ Tags.box, Tags.preload }) do
    for _, thing in ipairs(getObjectsWithTag(tag)) do
      isFixture[thing] = true
    end
  end
  for _, thing in ipairs(getObjects()) do
    if not isFixture[thing] and removed < REMOVALS_A_FRAME and Executor.exists(thing) then
      if thing.spawning then
        isUnsettled = true
      elseif clearThing(thing) then
        removed = removed + 1
      end
    end
  end
  if (removed == 0 and not isUnsettled) or pass == MOST_PASSES then
    freed = 0
    done()
  else
    Executor.nextFrame(function()
      Clearing.run(done, (pass or 1) + 1)
    end)
  end
end

return Clearing
