-- XML UI. Python parses the XML, and decides what a player can see and click.
local ui = ...
local W, check, clock = require("world"), require("check"), require("clock")
local copying, faults, scripts = require("copying"), require("faults"), require("scripts")
local catalogue, userdata = require("catalogue"), require("userdata")

local parsed = setmetatable({}, { __mode = "v" })

local function index(elements, byId)
  for _, element in ipairs(elements) do
    local id = element.attributes.id
    if id and element.tag ~= "Defaults" then
      byId[id] = byId[id] or element
    end
    index(element.children, byId)
  end
  return byId
end

local function parse(owner, xml)
  local document = parsed[xml] or W.ask("xml", xml)
  if document.problem then
    local whose = owner.isGlobal and "Global" or "object " .. owner.guid
    faults.fail("the XML UI of " .. whose .. " is malformed: " .. document.problem)
  end
  document.byId, document.xml = document.byId or index(document.elements, {}), xml
  parsed[xml] = document
  if xml == W.save.XmlUI then
    W.save.document = document -- So that it is not collected between two runs.
  end
  return document
end

-- The document is shared between runs, so changes are kept beside it.
function ui.screenOf(owner)
  if not owner.screen then
    local xml = type(owner.data.XmlUI) == "string" and owner.data.XmlUI or ""
    owner.screen = { document = parse(owner, xml), changes = {}, values = {}, rebuilds = 0 }
  end
  return owner.screen
end

-- Stands in for an element that is not there, so that a script can go on.
local NOTHING = { attributes = {} }

local function find(screen, id, name)
  local byId = screen.document.byId
  return byId[check.text(id, "UI." .. name .. "'s id")]
    or faults.stray("the XML UI", tostring(id), byId)
    or NOTHING
end

local function findToChange(screen, id, name)
  if screen.rebuilds > 0 then
    faults.slip(
      "UI." .. name .. " is lost: the UI is being rebuilt after setXml",
      "wait until UI.loading is false"
    )
    return NOTHING
  end
  return find(screen, id, name)
end

local function attributesOf(screen, element)
  local attributes = copying.shallow(element.attributes)
  for name, value in next, screen.changes[element] or {} do
    attributes[name] = value
  end
  return attributes
end

-- What `Defaults` gives an element, by its tag and then by each of its classes.
local function defaultOf(screen, element, name)
  local value
  for class in string.gmatch(" " .. (attributesOf(screen, element).class or ""), "%S*") do
    for _, group in ipairs(screen.document.elements) do
      for _, default in ipairs(group.tag == "Defaults" and group.children or {}) do
        if default.tag == element.tag and (default.attributes.class or "") == class then
          value = (class ~= "" or not value) and default.attributes[name] or value
        end
      end
    end
  end
  return value
end

local function change(screen, id, name, value, caller)
  local element = findToChange(screen, id, caller)
  if element == NOTHING then
    return false
  end
  screen.changes[element] = screen.changes[element] or {}
  value = type(value) == "boolean" and tostring(value)
    or check.text(value, "UI." .. caller .. "'s value")
  screen.changes[element][check.text(name, "UI." .. caller .. "'s attribute")] = value
  return true
end

function ui.tree(screen, elements)
  local tree = {}
  for at, element in ipairs(elements or screen.document.elements) do
    tree[at] = {
      tag = element.tag,
      attributes = attributesOf(screen, element),
      value = screen.values[element] or element.value,
      children = ui.tree(screen, element.children),
    }
  end
  return tree
end

local function escaped(text)
  return (
    string.gsub(tostring(text), '[&<>"\n]', function(letter)
      return "&#" .. string.byte(letter) .. ";"
    end)
  )
end

local function asXml(elements)
  local parts = {}
  for _, element in ipairs(elements.tag and { elements } or elements) do
    local tag, attributes =
      check.text(check.table(element, "an element").tag, "an element's tag"), {}
    for name, value in next, check.table(element.attributes, "attributes", {}) do
      attributes[#attributes + 1] = " " .. name .. '="' .. escaped(value) .. '"'
    end
    table.sort(attributes)
    local inside = escaped(element.value or "")
      .. asXml(check.table(element.children, "children", {}))
    local opening = "<" .. tag .. table.concat(attributes) .. ">"
    parts[#parts + 1] = tag ~= "" and opening .. inside .. "</" .. tag .. ">" or nil
  end
  return table.concat(parts)
end

local function finishRebuild(rebuild)
  local screen = rebuild.screen
  screen.rebuilds = screen.rebuilds - 1
  if screen.wanted == rebuild.document then
    screen.document, screen.changes, screen.values = rebuild.document, {}, {}
  end
end

local function membersFor(owner, screen)
  local members = {}
  function members.getAttribute(id, name)
    local element = find(screen, id, "getAttribute")
    name = check.text(name, "the attribute")
    local attributes = attributesOf(screen, element)
    for key, value in next, attributes[name] and {} or attributes do
      if string.lower(key) == string.lower(name) then
        return value
      end
    end
    return attributes[name] or defaultOf(screen, element, name)
  end
  function members.getAttributes(id)
    return attributesOf(screen, find(screen, id, "getAttributes"))
  end
  function members.setAttribute(id, name, value)
    return change(screen, id, name, value, "setAttribute")
  end
  function members.setAttributes(id, values)
    findToChange(screen, id, "setAttributes")
    for name, value in next, check.table(values, "UI.setAttributes's attributes") do
      change(screen, id, name, value, "setAttributes")
    end
    return true
  end
  function members.setClass(id, names)
    return change(screen, id, "class", names, "setClass")
  end
  function members.show(id)
    return change(screen, id, "active", true, "show")
  end
  function members.hide(id)
    return change(screen, id, "active", false, "hide")
  end
  function members.getValue(id)
    local element = find(screen, id, "getValue")
    return screen.values[element] or element.value
  end
  function members.setValue(id, value)
    local element, text = findToChange(screen, id, "setValue"), check.text(value, "UI.setValue's value")
    screen.values[element] = element ~= NOTHING and text or nil
    return element ~= NOTHING
  end
  function members.getXmlTable()
    return ui.tree(screen)
  end
  function members.getXml()
    return asXml(ui.tree(screen))
  end
  function members.setXml(xml, assets)
    if assets ~= nil then
      members.setCustomAssets(assets)
    end
    screen.wanted, screen.rebuilds =
      parse(owner, check.text(xml, "UI.setXml's XML")), screen.rebuilds + 1
    clock.after(W.random(4), finishRebuild, { screen = screen, document = screen.wanted })
    return true
  end
  function members.setXmlTable(elements, assets)
    return members.setXml(asXml(check.table(elements, "UI.setXmlTable's argument")), assets)
  end
  function members.getCustomAssets()
    local assets = {}
    for at, saved in ipairs(catalogue.listOf(owner.data.CustomUIAssets)) do
      assets[at] = { name = saved.Name, url = saved.URL, type = saved.Type or 0 }
    end
    return screen.assets and copying.deep(screen.assets) or assets
  end
  function members.setCustomAssets(assets)
    screen.assets = copying.deep(check.table(assets, "UI.setCustomAssets's argument"))
    return true
  end
  return members
end

function ui.apiOf(owner)
  local screen = ui.screenOf(owner)
  screen.api = screen.api
    or userdata.manager("UI", {
      members = membersFor(owner, screen),
      get = {
        loading = function()
          return screen.rebuilds > 0
        end,
      },
    }, true)
  return screen.api
end

-- A callback names a function of the UI's own script, or "Global/name", or "<GUID>/name".
---@return table? script, string name
function ui.resolve(owner, callback)
  local holder, name = string.match(callback, "^(%w+)/(.*)$")
  owner = holder == "Global" and W.global or holder and (W.byGuid[holder] or {}) or owner
  name = name or callback
  return scripts.handler(owner.script, name) and owner.script, name
end
