-- Decals, drawn lines and the fog of war: they change only what is seen, and a save keeps them.
local catalogue, check, color = require("catalogue"), require("check"), require("color")
local copying, effects, handles = require("copying"), require("effects"), require("handles")
local things, vector = require("things"), require("vector")

local methods, listOf = handles.methods, catalogue.listOf

---@param given table
---@return table as a save has it
local function decalOf(given)
  check.table(given, "a decal")
  local t, scale = {}, given.scale or 1
  t.posX, t.posY, t.posZ = check.vector(given.position or { 0, 0, 0 }, "a decal's position")
  t.rotX, t.rotY, t.rotZ = check.vector(given.rotation or { 0, 0, 0 }, "a decal's rotation")
  scale = type(scale) == "number" and { scale, scale, scale } or scale
  t.scaleX, t.scaleY, t.scaleZ = check.vector(scale, "a decal's scale")
  local name, url = check.text(given.name, "a decal's name", ""), check.text(given.url, "a decal's url")
  return { Transform = t, CustomDecal = { Name = name, ImageURL = url, Size = 1 } }
end

---@param thing table
---@param given table
---@return true
function methods.addDecal(thing, given)
  local decals = copying.shallow(listOf(thing.data.AttachedDecals))
  decals[#decals + 1] = decalOf(given)
  return effects.record("addDecal", thing) and things.change(thing, "AttachedDecals", decals)
end

---@param thing table
---@param list table[]?
---@return true
function methods.setDecals(thing, list)
  local decals = {}
  for index, given in ipairs(check.table(list, "setDecals's argument", {})) do
    decals[index] = decalOf(given)
  end
  return effects.record("setDecals", thing) and things.change(thing, "AttachedDecals", decals)
end

---@param thing table
---@return table[]? nil if there are none
function methods.getDecals(thing)
  local decals = {}
  for index, saved in ipairs(listOf(thing.data.AttachedDecals)) do
    local t, own = things.completed(listOf(saved.Transform)), listOf(saved.CustomDecal)
    decals[index] = {
      name = own.Name,
      url = own.ImageURL,
      position = vector.new(t.posX, t.posY, t.posZ),
      rotation = vector.new(t.rotX, t.rotY, t.rotZ),
      scale = vector.new(t.scaleX, t.scaleY, t.scaleZ),
    }
  end
  return decals[1] and decals
end

---@param thing table
---@param list table[]?
---@return true
function methods.setVectorLines(thing, list)
  local lines = {}
  for index, given in ipairs(check.table(list, "setVectorLines's argument", {})) do
    local points = {}
    for at, point in ipairs(check.table(check.table(given, "a line").points, "a line's points", {})) do
      points[at] = vector.toSaved(point, "a line's point")
    end
    lines[index] = {
      points3 = points,
      color = color.tint(given.color or "White", "a line's color"),
      thickness = check.numberEntry(given.thickness, "a line's thickness", 0.1),
      rotation = vector.toSaved(given.rotation, "a line's rotation"),
      loop = given.loop == true or nil,
      square = given.square == true or nil,
    }
  end
  return effects.record("setVectorLines", thing) and things.change(thing, "AttachedVectorLines", lines)
end

---@param thing table
---@return table[]
function methods.getVectorLines(thing)
  local lines = {}
  for index, saved in ipairs(listOf(thing.data.AttachedVectorLines)) do
    local points = {}
    for at, point in ipairs(listOf(saved.points3)) do
      points[at] = vector.ofSaved(point)
    end
    lines[index] = {
      points = points,
      color = color.new(saved.color or "White"),
      thickness = saved.thickness or 0.1,
      rotation = vector.ofSaved(saved.rotation),
      loop = saved.loop == true,
      square = saved.square == true,
    }
  end
  return lines
end

---@param thing table
---@return {reveal: boolean, color: string, range: number}
function methods.getFogOfWarReveal(thing)
  local saved = listOf(thing.data.FogOfWarRevealer)
  return { reveal = saved.Active == true, color = saved.Color or "All", range = saved.Range or 5 }
end

---@param thing table
---@param given table
---@return true
function methods.setFogOfWarReveal(thing, given)
  local old = methods.getFogOfWarReveal(thing)
  return things.change(thing, "FogOfWarRevealer", {
    Active = check.flagEntry(check.table(given, "the fog's settings").reveal, "reveal", old.reveal),
    Color = check.text(given.color, "the fog's color", old.color),
    Range = check.numberEntry(given.range, "the fog's range", old.range),
  })
end

---@param thing table
---@param tint any
---@param seconds number?
---@return true
function methods.highlightOn(thing, tint, seconds)
  color.tint(tint, "highlightOn's colour")
  check.number(seconds, "highlightOn's duration", 0)
  return effects.record("highlightOn", thing)
end

---@param thing table
---@return true
function methods.highlightOff(thing)
  return effects.record("highlightOff", thing)
end
