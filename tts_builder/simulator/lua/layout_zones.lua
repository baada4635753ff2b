-- A layout zone's options, and a guess at its arranging: the game does not document where things go.
local layoutZones = ...
local W, catalogue, check = require("world"), require("catalogue"), require("check")
local faults, motion, poses = require("faults"), require("motion"), require("poses")

local listOf = catalogue.listOf

---@param zone table
---@return table<string, any>
local function optionsOf(zone)
  local options = {}
  for key, value in next, listOf(listOf(zone.data.LayoutZone).Options) do
    options[string.lower(string.gsub(key, "(%l)(%u)", "%1_%2"))] = value
  end
  for name, value in next, zone.layoutOptions or {} do
    options[name] = value
  end
  return options
end

---Puts the loose things in a zone in rows, from one corner. Those that find no room stay.
---@param zone table
local function arrange(zone)
  local options, halfWidth, halfDepth = optionsOf(zone), zone.pose.half[1], zone.pose.half[3]
  local gapAcross = tonumber(options.horizontal_group_padding) or 1
  local gapDown = tonumber(options.vertical_group_padding) or 1
  local left, top, rowDepth = -halfWidth, halfDepth, 0
  for _, thing in ipairs(W.things) do
    if zone.held[thing] and not thing.isLocked then
      local width, depth = thing.pose.half[1] * 2, thing.pose.half[3] * 2
      if left + width > halfWidth and rowDepth > 0 then
        left, top, rowDepth = -halfWidth, top - rowDepth - gapDown, 0
      end
      if top - depth / 2 >= -halfDepth then
        local x, _, z = poses.turn(zone.pose.matrix, left + width / 2, 0, top - depth / 2)
        motion.travel(thing, { position = { zone.x + x, thing.y, zone.z + z } })
        left, rowDepth = left + width + gapAcross, math.max(rowDepth, depth)
      end
    end
  end
end

---@param zone table
---@return table<string, function>
function layoutZones.membersOf(zone)
  local members = {}
  function members.getOptions()
    return optionsOf(zone)
  end
  function members.setOptions(given)
    zone.layoutOptions = zone.layoutOptions or {}
    for name, value in next, check.table(given, "setOptions's argument") do
      zone.layoutOptions[name] = value
    end
    return true
  end
  function members.layout()
    faults.estimate("LayoutZone.layout")
    arrange(zone)
    return true
  end
  return members
end
