-- `getCustomObject` and `setCustomObject`: a script's names for the custom parts of a save.
local W, catalogue, check = require("world"), require("catalogue"), require("check")
local color, copying, handles = require("color"), require("copying"), require("handles")
local faults, limits = require("faults"), require("limits")
local poses, things = require("poses"), require("things")

local methods, listOf = handles.methods, catalogue.listOf

---@alias CustomField {[1]: string, [2]: any} a dotted path in the object's data, and a default
local IMAGE, BACK = { "CustomImage.ImageURL", "" }, { "CustomImage.ImageSecondaryURL", "" }
local SHEET = {
  face = { "FaceURL", "" },
  back = { "BackURL", "" },
  width = { "NumWidth", 10 },
  height = { "NumHeight", 7 },
  unique_back = { "UniqueBack", false },
  back_is_hidden = { "BackIsHidden", false },
  type = { "Type", 0 },
}

---@type {[1]: string, [2]: table<string, CustomField>}[] by the start of an object's name
local FORMS = {
  {
    "^Custom_Assetbundle",
    {
      assetbundle = { "CustomAssetbundle.AssetbundleURL", "" },
      assetbundle_secondary = { "CustomAssetbundle.AssetbundleSecondaryURL", "" },
      type = { "CustomAssetbundle.TypeIndex", 0 },
      material = { "CustomAssetbundle.MaterialIndex", 0 },
    },
  },
  { "^Custom_Board", { image = IMAGE } },
  { "^Custom_Dice", { image = IMAGE, type = { "CustomImage.CustomDice.Type", 1 } } },
  { "^Custom_PDF", { pdf = { "CustomPDF.PDFUrl", "" } } },
  {
    "^Figurine_Custom",
    { image = IMAGE, image_secondary = BACK, image_scalar = { "CustomImage.ImageScalar", 1 } },
  },
  {
    "^Custom_Model",
    {
      mesh = { "CustomMesh.MeshURL", "" },
      diffuse = { "CustomMesh.DiffuseURL", "" },
      normal = { "CustomMesh.NormalURL", "" },
      collider = { "CustomMesh.ColliderURL", "" },
      convex = { "CustomMesh.Convex", true },
      type = { "CustomMesh.TypeIndex", 0 },
      material = { "CustomMesh.MaterialIndex", 0 },
      cast_shadows = { "CustomMesh.CastShadows", true },
      specular_intensity = { "CustomMesh.CustomShader.SpecularIntensity", 0.1 },
      specular_color = { "CustomMesh.CustomShader.SpecularColor", { r = 1, g = 1, b = 1 } },
      specular_sharpness = { "CustomMesh.CustomShader.SpecularSharpness", 3 },
      fresnel_strength = { "CustomMesh.CustomShader.FresnelStrength", 0.1 },
      freshnel_strength = { "CustomMesh.CustomShader.FresnelStrength", 0.1 }, -- So in the docs.
    },
  },
  {
    "^Custom_Tile",
    {
      image = IMAGE,
      image_bottom = BACK,
      type = { "CustomImage.CustomTile.Type", 0 },
      thickness = { "CustomImage.CustomTile.Thickness", 0.5 },
      stackable = { "CustomImage.CustomTile.Stackable", false },
      stretch = { "CustomImage.CustomTile.Stretch", true },
    },
  },
  {
    "^Custom_Token",
    {
      image = IMAGE,
      thickness = { "CustomImage.CustomToken.Thickness", 0.2 },
      merge_distance = { "CustomImage.CustomToken.MergeDistancePixels", 15 },
      stackable = { "CustomImage.CustomToken.Stackable", false },
      stand_up = { "CustomImage.CustomToken.StandUp", false },
    },
  },
}

---@param thing table
---@return table<string, CustomField>?
local function formOf(thing)
  for _, form in ipairs(FORMS) do
    if string.find(thing.name, form[1]) then
      return form[2]
    end
  end
end

---@param data table
---@param form table<string, CustomField>
---@return table
local function read(data, form)
  local values = {}
  for name, field in next, form do
    local value = data
    for key in string.gmatch(field[1], "%w+") do
      value = listOf(value)[key]
    end
    value = value == nil and field[2] or value
    values[name] = type(value) == "table" and color.new(value) or value or false
  end
  return values
end

local CHECKS = { string = check.text, number = check.numberEntry, boolean = check.flagEntry, table = color.tint }

---@param data table to be changed; its inner tables are copied first
---@param form table<string, CustomField>
---@param given table
---@return table data
local function write(data, form, given)
  local old = read(data, form)
  for name, field in next, form do
    local value = given[name]
    if type(field[2]) == "number" and type(value) == "string" and not tonumber(value) then
      value = faults.slip("the custom " .. name .. " must be a number, not " .. check.described(value))
    end
    if value == nil and not string.find(field[1], "CustomShader") then
      value = old[name]
    end
    if value ~= nil then
      local holder = data
      for key in string.gmatch(field[1], "(%w+)%.") do
        holder[key] = copying.shallow(listOf(holder[key]))
        holder = holder[key]
      end
      holder[string.match(field[1], "%w+$")] = CHECKS[type(field[2])](value, "the custom " .. name)
    end
  end
  return data
end

---@param thing table
---@param sheet table
---@return table
local function readSheet(thing, sheet)
  local values = read(sheet, SHEET)
  values.sideways = thing.data.SidewaysCard == true
  return values
end

---@param thing table
---@return table for a deck, a list with one table a sheet
function methods.getCustomObject(thing)
  if thing.type == "Deck" then
    local sheets, ids, list = listOf(things.dataOf(thing).CustomDeck), {}, {}
    for id in next, sheets do
      ids[#ids + 1] = id
    end
    table.sort(ids)
    for index, id in ipairs(ids) do
      list[index] = readSheet(thing, sheets[id])
    end
    return list
  end
  local sheet = thing.type == "Card" and poses.sheetOf(thing.data)
  return sheet and readSheet(thing, sheet) or read(thing.data, formOf(thing) or {})
end

---@param thing table a card or a deck
---@param given table
local function setSheet(thing, given)
  local data, isCard = thing.data, thing.type == "Card"
  local old = poses.sheetOf(data) or isCard and { NumWidth = 1, NumHeight = 1, BackIsHidden = true }
  local sheet = write(copying.shallow(old or {}), SHEET, given)
  local first = isCard and data or thing.contents[1] or {}
  local id = math.max(math.floor((first.CardID or 100) / 100), 1)
  data.CustomDeck = { [id] = sheet }
  data.SidewaysCard = check.flagEntry(given.sideways, "sideways", data.SidewaysCard == true)
  if isCard then
    data.CardID = id * 100 + (data.CardID or 0) % 100
  elseif thing.contents[1] and not given.number then
    for index, card in ipairs(thing.contents) do
      if math.floor(card.CardID / 100) == id then
        thing.contents[index] = copying.shallow(card)
        thing.contents[index].CustomDeck = data.CustomDeck
      end
    end
  else
    thing.contents, data.DeckIDs = {}, { id * 100 }
    for slot = 0, math.min(check.numberEntry(given.number, "the number of cards", 52), 100) - 1 do
      limits.charge(10)
      local card = { Name = "Card", GUID = things.newGuid(), CardID = id * 100 + slot }
      card.CustomDeck, card.Transform = data.CustomDeck, things.transformOf(thing)
      thing.contents[slot + 1] = card
    end
  end
end

local CARD_KEYS = W.set("back back_is_hidden face height number sideways type unique_back width")

---It shows at once on a thing that is still spawning, and on others after `reload`.
---@param thing table
---@param given table
---@return boolean
function methods.setCustomObject(thing, given)
  local form, isCards = formOf(thing), thing.type == "Card" or thing.type == "Deck"
  if not (form or isCards) then
    return false
  end
  check.parameters(given, "setCustomObject", form or CARD_KEYS)
  things.change(thing, "Name", thing.name)
  if isCards then
    setSheet(thing, given)
  else
    write(thing.data, form, given)
  end
  thing.lacksAssets = nil
  if thing.isSpawning then
    things.reshape(thing)
  end
  return true
end
