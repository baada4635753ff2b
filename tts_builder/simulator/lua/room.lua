-- What surrounds the pieces: light, grid, sky, table, music and the mod's details.
-- `W.room` holds the keys of the save that scripts have changed.
local room = ...
local W, catalogue, check = require("world"), require("catalogue"), require("check")
local color, copying, effects = require("color"), require("copying"), require("effects")
local faults, things, userdata = require("faults"), require("things"), require("userdata")

local listOf = catalogue.listOf
local CHECKS = { string = check.text, number = check.number, boolean = check.flag }

---@param block string? nil for a key of the save itself
---@param key string
---@return any
local function read(block, key)
  local value = W.room[block or key]
  if value == nil then
    value = W.save.Room[block or key]
  end
  if block then
    return listOf(value)[key]
  end
  return value
end

---@param block string?
---@param key string
---@param value any
local function write(block, key, value)
  if block then
    W.room[block] = copying.shallow(listOf(W.room[block] or W.save.Room[block]))
    W.room[block][key] = value
  else
    W.room[key] = value
  end
end

---@param name string
---@param block string?
---@param variables table<string, {[1]: string, [2]: any, offset: integer?, isTint: boolean?}> key, default
---@return {members: table, get: table, set: table}
local function partsOf(name, block, variables)
  local parts = { members = {}, get = {}, set = {} }
  for variable, saved in pairs(variables) do
    local key, default, what = saved[1], saved[2], name .. "." .. variable
    parts.get[variable] = function()
      local value = read(block, key)
      if saved.isTint then
        return color.new(value or default)
      elseif type(value) ~= type(default) then
        value = default
      end
      return saved.offset and value + saved.offset or type(value) == "table" and copying.deep(value) or value
    end
    parts.set[variable] = function(value)
      local checked = saved.isTint and color.tint or CHECKS[type(default)]
      value = checked and checked(value, what) or not checked and copying.deep(check.table(value, what))
      write(block, key, saved.offset and value - saved.offset or value)
      return effects.record(what)
    end
  end
  return parts
end

---Turns a variable into a pair of functions.
---@param parts table
---@param name string such as "LightColor"
local function asFunctions(parts, name)
  parts.members["get" .. name], parts.members["set" .. name] = parts.get[name], parts.set[name]
  parts.get[name], parts.set[name] = nil, nil
end

local lighting = partsOf("Lighting", "Lighting", {
  ambient_intensity = { "AmbientIntensity", 1.3 },
  ambient_type = { "AmbientType", 0, offset = 1 },
  light_intensity = { "LightIntensity", 0.54 },
  lut_contribution = { "LutContribution", 1 },
  lut_index = { "LutIndex", 0 },
  lut_url = { "LutURL", "" },
  reflection_intensity = { "ReflectionIntensity", 1 },
  AmbientEquatorColor = { "AmbientEquatorColor", "Grey", isTint = true },
  AmbientGroundColor = { "AmbientGroundColor", "Grey", isTint = true },
  AmbientSkyColor = { "AmbientSkyColor", "Grey", isTint = true },
  LightColor = { "LightColor", "White", isTint = true },
})
for _, name in ipairs({ "AmbientEquatorColor", "AmbientGroundColor", "AmbientSkyColor", "LightColor" }) do
  asFunctions(lighting, name)
end
lighting.members.apply = effects.recorder("Lighting.apply")

local grid = partsOf("Grid", "Grid", {
  type = { "Type", 0, offset = 1 },
  show_lines = { "Lines", false },
  color = { "Color", { 0, 0, 0 }, isTint = true },
  opacity = { "Opacity", 0.75 },
  thick_lines = { "ThickLines", false },
  sizeX = { "xSize", 2 },
  sizeY = { "ySize", 2 },
})
grid.get.snapping = function()
  return read("Grid", "BothSnapping") and 4 or read("Grid", "Offset") and 3 or read("Grid", "Snapping") and 2 or 1
end
grid.set.snapping = function(mode)
  for index, key in ipairs({ "Snapping", "Offset", "BothSnapping" }) do
    write("Grid", key, check.number(mode, "Grid.snapping") == index + 1)
  end
end
for name, axis in pairs({ offsetX = "x", offsetY = "z" }) do
  grid.get[name] = function()
    return listOf(read("Grid", "PosOffset"))[axis] or 0
  end
  grid.set[name] = function(offset)
    local changed = { x = grid.get.offsetX(), y = 1, z = grid.get.offsetY() }
    changed[axis] = check.number(offset, "Grid." .. name)
    write("Grid", "PosOffset", changed)
  end
end

local info = partsOf("Info", nil, {
  complexity = { "GameComplexity", "" },
  name = { "GameMode", "" },
  number_of_players = { "PlayerCounts", { 0, 0 } },
  playing_time = { "PlayingTime", { 0, 0 } },
  tags = { "Tags", {} },
  type = { "GameType", "" },
})

---@param name string
---@param kind "Background"|"Table"
---@param key "Sky"|"Table"
---@return table
local function surroundings(name, kind, key)
  local parts = partsOf(name, nil, { [kind] = { key, key .. "_None" }, CustomURL = { key .. "URL", "" } })
  local getUrl = parts.get.CustomURL
  parts.get.CustomURL = function()
    return getUrl() ~= "" and getUrl() or nil
  end
  asFunctions(parts, kind)
  asFunctions(parts, "CustomURL")
  return parts
end

local TABLE_NAMES = {
  ["Custom Rectangle"] = "Custom",
  Rectangle = "RPG",
  Round = "Circular",
  ["Round Glass"] = "Glass",
  ["Round Plastic"] = "Plastic",
}
local tables = surroundings("Tables", "Table", "Table")
local setTable = tables.members.setTable
tables.members.setTable = function(name)
  name = string.gsub(check.text(name, "setTable's name"), "^Table_", "")
  name = "Table_" .. (TABLE_NAMES[name] or string.gsub(name, " ", "_"))
  if name ~= read(nil, "Table") then
    faults.warn("estimate", "how another table moves the hands and the pieces at its edge")
    W.surface = nil
  end
  return setTable(name)
end
tables.members.getTableObject = function()
  return things.surface().handle
end

local music = partsOf("MusicPlayer", "MusicPlayer", {
  repeat_track = { "RepeatSong", false },
  shuffle = { "Shuffle", false },
  playlist_index = { "PlaylistEntry", -1 },
  playlistIndex = { "PlaylistEntry", -1 },
})
music.members.loaded = true
music.get.player_status = function()
  return W.musicStatus or read("MusicPlayer", "CurrentAudioURL") and "Ready" or "Stop"
end
for name, status in pairs({ play = "Play", pause = "Ready", skipBack = "Play", skipForward = "Play" }) do
  music.members[name] = function()
    W.musicStatus = status
    return effects.record("MusicPlayer." .. name)
  end
end
music.members.getCurrentAudioclip = function()
  return { url = read("MusicPlayer", "CurrentAudioURL") or "", title = read("MusicPlayer", "CurrentAudioTitle") or "" }
end
music.members.setCurrentAudioclip = function(clip)
  write("MusicPlayer", "CurrentAudioURL", check.text(check.table(clip, "the audio clip").url, "its url"))
  write("MusicPlayer", "CurrentAudioTitle", check.text(clip.title, "its title", ""))
  W.musicStatus = "Ready"
  return effects.record("MusicPlayer.setCurrentAudioclip")
end
music.members.getPlaylist = function()
  return copying.deep(W.playlist or {})
end
music.members.setPlaylist = function(clips)
  W.playlist = copying.deep(check.table(clips, "the playlist"))
  return effects.record("MusicPlayer.setPlaylist")
end

room.managers = {
  Backgrounds = userdata.manager("Backgrounds", surroundings("Backgrounds", "Background", "Sky")),
  Grid = userdata.manager("Grid", grid),
  Info = userdata.manager("Info", info),
  Lighting = userdata.manager("Lighting", lighting),
  MusicPlayer = userdata.manager("MusicPlayer", music),
  Tables = userdata.manager("Tables", tables),
}
