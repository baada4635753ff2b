-- luacheck: read globals getObjectFromGUID Player Wait
-- luacheck: globals Turns
-- The probes. Each starts on an empty table, and returns a number or a few words.
local Bench, Data, Random = ...

---@class Probe
---@field id string
---@field name string
---@field measure fun(): number|string|nil nil if it cannot be tried now
---@field margin number? how far a number may be from the simulator's
---@field isNoted boolean? the generated script works either way, so no answer is wrong

local Probes = { list = {}, vetoes = false }
local FACE_DOWN = { 0, 180, 180 }

---@param id string
---@param name string
---@param measure function
---@param margin number?
local function probe(id, name, measure, margin)
  table.insert(Probes.list, { id = id, name = name, measure = measure, margin = margin })
end

---@param id string
---@param name string
---@param measure function
local function note(id, name, measure)
  table.insert(Probes.list, { id = id, name = name, measure = measure, isNoted = true })
end

---@param holds any
---@return string
local function yes(holds)
  return holds and "yes" or "no"
end

---@param data table
---@return {x: number, y: number, z: number}
local function sizeOf(data)
  return Bench.hold(data).getBoundsNormalized().size
end

---@param url string of an image that is twice as wide as high
---@return boolean
local function loads(url)
  local size = sizeOf(Bench.tile(url))
  return size.z > 0 and size.x > 1.5 * size.z
end

-- These come first, so that the others can use a form that works.
local hasWorkingForm = false
for index, form in ipairs(Data.forms) do
  local add = index == 1 and probe or note
  add(string.format("url_%d", index), "An image loads from " .. form.name, function()
    local works = loads(form.prefix .. form.file)
    hasWorkingForm = hasWorkingForm and index > 1
    if works and not hasWorkingForm and index < #Data.forms then -- The last has its own folder.
      Bench.prefix, hasWorkingForm = form.prefix, true
    end
    return yes(works)
  end)
end

probe("url_tags", "An image loads from a URL with language tags", function()
  return yes(loads("{en}" .. Bench.prefix .. Data.tagged[1] .. "{de}" .. Bench.prefix .. Data.tagged[2]))
end)

probe("seed", "The numbers of seed 7, and of the largest seed", function()
  local numbers = {}
  for _, seed in ipairs({ 7, 999999999999999 }) do
    local random = Random.new(seed, 0)
    for _ = 1, 3 do
      numbers[#numbers + 1] = string.format("%d", random:upTo(1000000))
    end
  end
  return table.concat(numbers, " ")
end)

-- Sizes.

probe("card_length", "Length of a card", function()
  return sizeOf(Bench.card("")).z
end, 0.05)

probe("card_width", "Width of a card with an image of 7 by 5", function()
  return sizeOf(Bench.card("", "wideCard")).x
end, 0.08)

probe("round_card", "Length of a round card", function()
  return sizeOf(Bench.card("", "square", 4)).z
end, 0.05)

probe("hex_card", "Length of a hexagonal card", function()
  return sizeOf(Bench.card("", "square", 3)).z
end, 0.05)

probe("tile_depth", "Depth of a tile", function()
  return sizeOf(Bench.tile()).z
end, 0.03)

probe("die_edge", "Edge of a custom die", function()
  return sizeOf(Bench.die()).x
end, 0.04)

probe("mirror", "Centre of a mesh that runs from 0 to 4 in X", function()
  return Bench.hold(Bench.model("plate"), { rotation = { 0, 0, 0 } }).getBounds().center.x
end, 0.1)

probe("collider_parts", "A tile falls between the two groups of a collider", function()
  Bench.hold(Bench.model("piers"), { y = 2 })
  return yes(Bench.drop(Bench.tile(), { y = 2.4, scale = 0.2 }).getPosition().y < 1.5)
end)

-- Resting heights.

for _, sample in ipairs({
  { "table_top", "a unit cube", function() return { Name = "BlockSquare" } end },
  { "card_rest", "a card", function() return Bench.card("") end },
  { "deck_rest", "a deck of 40", function() return Bench.deck(40) end },
  { "tile_rest", "a tile", Bench.tile },
  { "die_rest", "a custom die", Bench.die },
  { "bag_rest", "a bag", function() return { Name = "Bag" } end },
}) do
  probe(sample[1], "Resting height of " .. sample[2], function()
    return Bench.drop(sample[3]()).getPosition().y
  end, 0.02)
end

-- Dice, each turned as a setup turns it for its highest value.
probe("dice", "What a d4, d6, d8, d10, d12 and d20 show", function()
  local dice, shown = {}, {}
  for index, die in ipairs({
    { "Die_4", { 18, 0, -240 } },
    { "Die_6", { 90, 0, 0 } },
    { "Die_8", { -33, 0, -90 } },
    { "Die_10", { 38, 180, -90 } },
    { "Die_12", { -27, 36, -108 } },
    { "Die_20", { 11, 0, -162 } },
  }) do
    dice[index] = Bench.hold({ Name = die[1] }, { x = 3 * index - 10, y = 1.45, rotation = die[2] })
    dice[index].setLock(false)
  end
  Bench.settle()
  for index, die in ipairs(dice) do
    shown[index] = tostring(die.getRotationValue() or "nothing")
  end
  return table.concat(shown, " ")
end)

-- Decks, bags and stacks.

probe("deck_order", "Top of a face-down deck", function()
  local deck = Bench.drop(Bench.deck(3), { rotation = FACE_DOWN })
  local card = deck.takeObject({ position = { 6, 1.5, 0 }, smooth = false })
  Bench.settle()
  return card.memo or "a card without its memo"
end)

---@param lower table lies face down
---@param rotation number[] of the card that falls on it
---@return string
local function merges(lower, rotation)
  Bench.drop(lower, { rotation = FACE_DOWN })
  Bench.drop(Bench.card(""), { rotation = rotation })
  return yes(#Bench.things() == 1)
end

probe("like_cards", "Two cards that face alike merge", function()
  return merges(Bench.card(""), FACE_DOWN)
end)

probe("card_on_deck", "A face-up card joins a face-down deck", function()
  return merges(Bench.deck(3), { 0, 180, 0 })
end)

probe("veto", "Two cards merge though tryObjectEnterContainer forbids it", function()
  Probes.vetoes = true
  return merges(Bench.card(""), FACE_DOWN)
end)

note("opposed_cards", "Two cards that face opposite ways merge", function()
  return merges(Bench.card(""), { 0, 180, 0 })
end)

---@param thing userdata
---@return boolean
local function isMarked(thing)
  return thing.hasTag(Bench.TAG) and thing.memo == "mark"
end

---@param container userdata?
---@return string
local function givesMarked(container)
  local thing = container and container.takeObject({ position = { 6, 1.5, 0 }, smooth = false })
  Bench.settle()
  return yes(thing and isMarked(thing))
end

probe("deck_marks", "A card keeps its tag and memo through a deck", function()
  local first, second = Bench.drop(Bench.card("mark")), Bench.drop(Bench.card("mark"), { x = -6 })
  first.putObject(second)
  Bench.settle()
  return givesMarked(Bench.things("Deck")[1])
end)

probe("bag_marks", "A card keeps its tag and memo through a bag", function()
  local bag = Bench.drop({ Name = "Bag" })
  bag.putObject(Bench.drop(Bench.card("mark"), { x = -6 }))
  Bench.settle()
  return givesMarked(bag)
end)

---@return userdata? the stack, if three chips on one spot become one
local function stackChips()
  for _ = 1, 3 do
    Bench.drop({ Name = "Chip_100", Memo = "mark", Tags = { Bench.TAG } })
  end
  local things = Bench.things()
  return #things == 1 and things[1].getQuantity() == 3 and things[1] or nil
end

probe("chips", "Three chips on one spot become a stack", function()
  return yes(stackChips())
end)

probe("stack_marks", "A stack of chips, and a chip from it, keep the tag and memo", function()
  local stack = stackChips()
  return stack and (isMarked(stack) and givesMarked(stack) or "no")
end)

-- Hands and turns.

---@return string?
function Bench.emptySeat()
  for _, seat in ipairs({ "Red", "Green", "White" }) do
    if not Player[seat].seated then
      return seat
    end
  end
  return nil
end

---@param seat string
---@return userdata? the card in that hand, once it has had time to get there
local function arrival(seat)
  Bench.waitUntil(function()
    return #Player[seat].getHandObjects() > 0
  end, 2)
  Bench.settle()
  return Player[seat].getHandObjects()[1]
end

---@param seat string
---@return userdata?
function Bench.putInHand(seat)
  local card = Bench.hold(Bench.card(""))
  card.setPosition(Player[seat].getHandTransform().position)
  card.setLock(false)
  return arrival(seat)
end

---@param seat string
---@return userdata?
local function dealTo(seat)
  Bench.drop(Bench.card(""), { rotation = FACE_DOWN }).deal(1, seat)
  return arrival(seat)
end

probe("empty_seat", "An empty seat's hand holds a card that is put there", function()
  local seat = Bench.emptySeat()
  return seat and yes(Bench.putInHand(seat))
end)

note("deal_empty", "deal serves an empty seat", function()
  local seat = Bench.emptySeat()
  return seat and yes(dealTo(seat))
end)

note("deal_turns", "deal turns a lone card face up", function()
  local card = Player.White.seated and dealTo("White")
  return card and yes(not card.is_face_down) or nil
end)

note("turn_empty", "The turn can go to an empty seat", function()
  local seat = Bench.emptySeat()
  if not seat then
    return nil
  end
  Turns.enable = true
  Turns.turn_color = seat
  Bench.pause(0.1)
  local goes = Turns.turn_color == seat
  Turns.enable = false
  return yes(goes)
end)

-- The order of things.

note("global_first", "Global's onLoad comes before an object's", function()
  return yes(Probes.isGlobalFirst)
end)

note("condition", "Wait.condition tests at once", function()
  local isTested = false
  Wait.condition(function() end, function()
    isTested = true
    return true
  end)
  return yes(isTested)
end)

note("destroyed", "A destroyed object can be found until the frame ends", function()
  local block = Bench.hold({ Name = "BlockSquare" })
  local guid = block.guid
  block.destruct()
  return yes(getObjectFromGUID(guid) ~= nil)
end)

return Probes
