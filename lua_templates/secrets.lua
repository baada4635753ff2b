-- Hides what lies in a secret place, and shows what has left it. Tags say who may see, as hiding is not saved.
local Secrets = {}

local Tags = Game.tags
local EVERYONE =
  { "White", "Brown", "Red", "Orange", "Yellow", "Green", "Teal", "Blue", "Purple", "Pink", "Grey" }

---@param seenBy string[]
---@return string[]
function Secrets.tagsFor(seenBy)
  local tags = { Tags.secret }
  for _, color in ipairs(EVERYONE) do
    tags[#tags + 1] = Values.within(color, seenBy) and Tags.seenBy .. color or nil
  end
  return tags
end

---@param thing userdata
---@return string[]? nil if it is no secret
function Secrets.seenBy(thing)
  if not thing.hasTag(Tags.secret) then
    return nil
  end
  local colors = {}
  for _, color in ipairs(EVERYONE) do
    colors[#colors + 1] = thing.hasTag(Tags.seenBy .. color) and color or nil
  end
  return colors
end

---@param thing userdata
---@return string[]
function Secrets.tagsOf(thing)
  return Secrets.tagsFor(Secrets.seenBy(thing))
end

--- Hides an object from all but `seenBy`, or without that shows it to all.
---@param thing userdata
---@param seenBy string[]?
function Secrets.hide(thing, seenBy)
  local blind, tags = {}, seenBy and Secrets.tagsFor(seenBy) or {}
  for _, color in ipairs(seenBy and EVERYONE or {}) do
    blind[#blind + 1] = not Values.within(color, seenBy) and color or nil
  end
  for _, tag in ipairs(thing.getTags()) do
    tags[#tags + 1] = tag ~= Tags.secret and string.find(tag, Tags.seenBy, 1, true) ~= 1 and tag
      or nil
  end
  thing.setTags(tags)
  thing.setHiddenFrom(blind)
end

---@param thing userdata
---@param model userdata? The object whose secrecy it shares, if not its own.
function Secrets.hideAsTagged(thing, model)
  local seenBy = Secrets.seenBy(model or thing)
  if seenBy then
    Secrets.hide(thing, seenBy)
  end
end

--- Makes each object as secret as the place where it lies.
---@param plan table
---@param only userdata? The one object to see to.
function Secrets.review(plan, only)
  local strays = {}
  for _, place in ipairs(plan.allPlaces) do
    for _, spot in ipairs(place.design.seenBy and place or {}) do
      for _, piece in ipairs(Lying.strays(spot)) do
        local isLoose = piece.spot.isLoose or piece.spot.place.design.isOpen
        strays[piece] = isLoose and Places.seenBy(spot) or nil
      end
    end
  end
  for _, piece in ipairs(plan.allPieces) do
    local thing = not piece.isCovered and piece.thing
    if
      thing
      and thing == (only or thing)
      and Executor.exists(thing)
      and not thing.held_by_color
    then
      local seenBy = Places.seenBy(piece.spot) or strays[piece]
      if seenBy or thing.hasTag(Tags.secret) then
        Secrets.hide(thing, seenBy)
      end
    end
  end
end

return Secrets
