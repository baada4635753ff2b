-- Decks, bags and stacks: putting in, taking out, and what merges when it lands.
-- A deck's `contents` run from its back to its face, whichever way up it lies.
local containers = ...
local W, catalogue, copying = require("world"), require("catalogue"), require("copying")
local faults, motion, poses = require("faults"), require("motion"), require("poses")
local scripts, space, things = require("scripts"), require("space"), require("things")

local listOf = catalogue.listOf
local IS_CARDS = { Card = true, Deck = true }
local MOST_SCALE_RATIO = 1.8

local function stackable(thing)
  local image, mesh = listOf(thing.data.CustomImage), listOf(thing.data.CustomMesh)
  if listOf(image.CustomTile or image.CustomToken).Stackable == true then
    return image.ImageURL
  end
  if thing.name == "ChipStack" then
    return "Chip_" .. tostring(thing.data.MeshIndex)
  elseif string.find(thing.name, "^Chip_") or string.find(thing.name, "^Checker_%l") then
    return W.facts.chips_stack and thing.name or nil
  elseif thing.name == "CheckerStack" then
    return thing.checker or "Checker_white"
  end
  return mesh.TypeIndex == 5 and tostring(mesh.MeshURL) .. tostring(mesh.DiffuseURL) or nil
end

function containers.quantity(thing)
  if thing.type == "Deck" or thing.type == "Bag" then
    return #thing.contents
  end
  return string.find(thing.name, "Stack$") and tonumber(thing.data.Number) or -1
end

local function admits(container, thing)
  for _, name in ipairs({ "tryObjectEnterContainer", "filterObjectEnterContainer" }) do
    if scripts.tell(W.global.script, name, container.handle, thing.handle) == false then
      return not W.facts.veto_keeps_cards_apart
    end
  end
  return scripts.tell(container.script, "tryObjectEnter", thing.handle) ~= false
    and scripts.tell(container.script, "filterObjectEnter", thing.handle) ~= false
end

local function absorb(container, thing, fate)
  scripts.announce("onObjectEnterContainer", container.handle, thing.handle)
  things.destroy(thing, fate)
end

local function resize(deck, bottom)
  things.setHeight(deck, deck.y)
  deck.y = deck.y + bottom - deck.bottom
  motion.update(deck)
end

function containers.newDeck(cards, model, transform)
  local data =
    { Name = "Deck", Nickname = "", Description = "", ContainedObjects = cards, Hands = false }
  data.SidewaysCard, data.HideWhenFaceDown = model.data.SidewaysCard, true
  catalogue.listCards(data)
  return things.spawn(data, transform or things.transformOf(model))
end

local function marked(data, keepsMarks)
  if not keepsMarks then
    data.Tags, data.Memo = nil, nil
  end
  return data
end

local function cardsOf(thing)
  return thing.type == "Deck" and thing.contents or { things.dataOf(thing) }
end

---@param at integer the index in `target`'s cards that the first newcomer gets
local function joinCards(target, thing, at)
  local cards = copying.shallow(cardsOf(target))
  for offset, card in ipairs(cardsOf(thing)) do
    table.insert(cards, at + offset - 1, card)
  end
  local deck, bottom = target, target.bottom
  if target.type == "Card" and thing.type == "Deck" then
    deck, thing = thing, target
    deck.x, deck.z, deck.rx, deck.ry, deck.rz = target.x, target.z, target.rx, target.ry, target.rz
    things.locate(deck)
  elseif target.type == "Card" then
    deck = containers.newDeck(cards, target)
    absorb(deck, target, "it became part of a deck")
  end
  deck.contents = cards
  absorb(deck, thing, "it became part of a deck")
  resize(deck, bottom)
  return deck
end

local function endOf(target, isTop)
  return isTop == target.pose.isDown and 1 or (target.contents and #target.contents or 1) + 1
end

local function canJoinCards(one, other, isByScript)
  if not (IS_CARDS[one.type] and IS_CARDS[other.type]) then
    return false
  elseif isByScript and not W.isStrict then
    return true
  elseif one.isLocked or other.isLocked then
    return false
  end
  local ratio = math.abs(one.sz / other.sz)
  local isAlike = (listOf(poses.sheetOf(one.data)).Type or 0)
    == (listOf(poses.sheetOf(other.data)).Type or 0)
  return isAlike and ratio <= MOST_SCALE_RATIO and ratio >= 1 / MOST_SCALE_RATIO
end

-- A stack is one description and a count, so what told its pieces apart is lost.
local function joinStack(target, thing)
  local count = math.max(containers.quantity(target), 1) + math.max(containers.quantity(thing), 1)
  local stack = target
  if containers.quantity(target) < 0 then
    local data = marked(things.dataOf(target), W.facts.stack_keeps_marks)
    local family, worth = string.match(target.name, "^(Ch[ie]%l+)_(%w+)$")
    data.Name, data.GUID = family and family .. "Stack" or target.name .. "_Stack", nil
    data.MaterialIndex, data.MeshIndex = -1, tonumber(worth) or -1
    stack = things.spawn(data)
    stack.checker = target.name
    absorb(stack, target, "it became part of a stack")
  end
  things.change(stack, "Number", count)
  absorb(stack, thing, "it became part of a stack")
  motion.update(stack)
  return stack
end

local function enterBag(bag, thing, index)
  if bag.type == "Bag" or #bag.contents == 0 then
    table.insert(bag.contents, index or #bag.contents + 1, things.dataOf(thing))
  end
  absorb(bag, thing, "it went into a bag")
  return bag
end

---@return table? the container that now holds `thing`
function containers.put(target, thing, index, isByScript)
  local count = target.contents and #target.contents or 1
  index = index and math.max(1, math.min(math.floor(index) + 1, count + 1))
  if target == thing or target.isDestroyed or thing.isDestroyed then
    return nil
  elseif target.type == "Bag" or target.type == "Infinite" then
    return admits(target, thing) and enterBag(target, thing, index) or nil
  elseif canJoinCards(target, thing, isByScript) then
    index = index or endOf(target, thing.y >= target.y - 0.002 or thing.top >= target.top)
    return admits(target, thing) and joinCards(target, thing, index) or nil
  elseif stackable(thing) and stackable(thing) == stackable(target) then
    return admits(target, thing) and joinStack(target, thing) or nil
  end
end

-- `thing` has landed on `support`.
function containers.meet(thing, support)
  local kind = support.type
  if kind == "Bag" or kind == "Infinite" then
    local mayEnter = kind == "Bag"
      or #support.contents == 0
      or support.contents[1].Name == thing.name
    return mayEnter and space.covers(support, thing.x, thing.z) and containers.put(support, thing)
  end
  local reach = W.doubts.mergeReach * math.abs(thing.sz)
  if support.isLocked or (thing.x - support.x) ^ 2 + (thing.z - support.z) ^ 2 > reach ^ 2 then
    return
  end
  local areLone = thing.type == "Card" and kind == "Card"
  local areOpposed = thing.pose.isDown ~= support.pose.isDown
  local merges = not IS_CARDS[kind]
    or not areOpposed and W.facts.like_cards_merge
    or areOpposed and areLone and W.doubts.opposedCardsMerge
    or areOpposed and not areLone and W.facts.opposed_card_joins_a_deck
  if merges then
    containers.put(support, thing)
  end
end

function containers.topIndex(container, isTop)
  local count = #container.contents
  if container.type == "Deck" then
    return (isTop == container.pose.isDown) == W.facts.first_card_is_top_when_face_down and 1 or count
  end
  local order = listOf(container.data.Bag).Order
  return order == 2 and W.random(count) or (order == 1) == isTop and 1 or count
end

function containers.transformFor(container, data)
  local transform, own = things.transformOf(container), listOf(data.Transform)
  transform.scaleX, transform.scaleY, transform.scaleZ = own.scaleX, own.scaleY, own.scaleZ
  if container.type ~= "Deck" and container.contents then
    transform.rotX, transform.rotY, transform.rotZ = own.rotX, own.rotY, own.rotZ
  end
  return transform
end

local function release(container, data, transform, onSpawned)
  data = copying.shallow(data)
  data.Locked = false
  if container.type == "Deck" then
    marked(data, W.facts.decks_keep_marks)
    container.given = container.given or {}
    container.given[tostring(data.GUID) .. " " .. tostring(data.CardID % 100)] = true
  elseif container.contents then
    marked(data, W.facts.bags_keep_marks)
  end
  local thing = things.spawn(data, transform, onSpawned)
  scripts.announce("onObjectLeaveContainer", container.handle, thing.handle)
  return thing
end

-- A deck of one card is no deck.
function containers.shrink(deck)
  if #deck.contents > 1 then
    return resize(deck, deck.bottom)
  end
  local last = table.remove(deck.contents)
  things.destroy(deck, "a deck ends when its last card but one is taken")
  deck.remainder = last and release(deck, last, containers.transformFor(deck, last))
end

local function takeFromStack(stack)
  local data, left = things.dataOf(stack), containers.quantity(stack) - 1
  local isStock = string.find(stack.name, "^Ch")
  data.Name = isStock and stackable(stack) or string.gsub(stack.name, "_?Stack$", "")
  data.Number, data.GUID, data.MeshIndex, data.MaterialIndex = nil, nil, nil, nil
  things.change(stack, "Number", left)
  things.setHeight(stack, stack.y)
  if left <= 1 then
    things.destroy(stack, "a stack ends when its last piece but one is taken")
    stack.remainder = release(stack, data, things.transformOf(stack))
  end
  return data
end

---@param index integer? of the entry in `contents`; nil for a stack
---@param place fun(transform: table) sets where the thing appears
function containers.take(container, index, place, onSpawned)
  if container.isDestroyed then
    local message = "this " .. container.name .. " no longer exists: " .. container.fate
    faults.fail(message, "its last piece is `remainder`")
  end
  local data = not container.contents and takeFromStack(container)
    or container.type == "Infinite" and container.contents[1]
    or table.remove(container.contents, index)
  local transform = containers.transformFor(container, data)
  transform.posY = container.top + 0.5
  place(transform)
  local thing = release(container, data, transform, onSpawned)
  if container.type == "Deck" then
    containers.shrink(container)
  end
  return thing
end

function containers.canGive(thing)
  return thing.contents and #thing.contents > 0 or containers.quantity(thing) > 1
end

function containers.takeTop(container, isTop, place)
  local index = container.contents and containers.topIndex(container, isTop)
  return containers.take(container, index, place or function() end)
end

---@return table a new deck of the top `count` cards
function containers.cutOff(deck, count, shift)
  local cards = {}
  local first = deck.pose.isDown and 1 or #deck.contents - count + 1
  for index = 1, count do
    cards[index] = table.remove(deck.contents, first)
  end
  local transform = things.transformOf(deck)
  transform.posX, transform.posY = deck.x + shift * (2 * deck.pose.halfX + 0.3), deck.top + 1
  containers.shrink(deck)
  return containers.newDeck(cards, deck, transform)
end
