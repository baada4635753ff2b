-- The game's `Color`, and the colours of the seats.
local color = ...
local W, check, faults = require("world"), require("check"), require("faults")

local setmetatable = check.setmetatable
local CHANNELS = { "r", "g", "b", "a" }

-- stylua: ignore
color.NAMES = {
  "White", "Brown", "Red", "Orange", "Yellow", "Green", "Teal", "Blue", "Purple", "Pink",
  "Grey", "Black",
}
color.SEATS = {
  White = { 1, 1, 1 },
  Brown = { 0.443, 0.231, 0.09 },
  Red = { 0.856, 0.1, 0.094 },
  Orange = { 0.956, 0.392, 0.113 },
  Yellow = { 0.905, 0.898, 0.172 },
  Green = { 0.192, 0.701, 0.168 },
  Teal = { 0.129, 0.694, 0.607 },
  Blue = { 0.118, 0.53, 1 },
  Purple = { 0.627, 0.125, 0.941 },
  Pink = { 0.96, 0.439, 0.807 },
  Grey = { 0.5, 0.5, 0.5 },
  Black = { 0.25, 0.25, 0.25 },
}

function color.seat(value, what)
  return color.SEATS[value] and value or check.wrong(what, "a seat's colour, such as Red", value)
end

-- For where the game passes over a name that is no seat's.
function color.seatOrSlip(value, what)
  if color.SEATS[value] then
    return value
  end
  faults.slip(what .. " must be a seat's colour, such as Red, not " .. check.described(value))
end

local function capitalised(name)
  return (string.gsub(string.lower(name), "^%l", string.upper))
end

---@return table r, g, b and a of a tint, which may be a seat's name
function color.tint(value, what)
  value = type(value) == "string" and color.SEATS[W.isStrict and value or capitalised(value)] or value
  if type(value) == "string" and not W.isStrict then
    faults.slip(what .. " must be a colour, not " .. check.described(value))
    value = color.SEATS.White
  elseif type(value) ~= "table" then
    check.wrong(what, "a colour", value)
  end
  local tint = {}
  for index, channel in ipairs(CHANNELS) do
    local default = channel == "a" and 1 or not W.isStrict and 0 or nil
    local given = value[channel] or value[index]
    tint[channel] = check.numberEntry(given, what .. "'s " .. channel, default)
  end
  return tint
end

local function addMethods(Color, named)
  function Color:get()
    return self.r, self.g, self.b, self.a
  end
  function Color:set(r, g, b, a)
    self.r, self.g, self.b, self.a = r or self.r, g or self.g, b or self.b, a or self.a
    return self
  end
  function Color:setAt(key, value)
    self[key] = value
    return self
  end
  function Color:copy()
    return Color.new(self:get())
  end
  function Color:equals(other, margin)
    local distance = 0
    for _, channel in ipairs(CHANNELS) do
      distance = distance + math.abs(self[channel] - other[channel])
    end
    return distance <= (margin or 0.01)
  end
  function Color:lerp(other, part)
    local mixed = self:copy()
    for _, channel in ipairs(CHANNELS) do
      mixed[channel] = self[channel] + (other[channel] - self[channel]) * part
    end
    return mixed
  end
  function Color:toHex(withAlpha)
    local hex = ""
    for index = 1, withAlpha and 4 or 3 do
      hex = hex .. string.format("%02x", math.floor(self[index] * 255 + 0.5))
    end
    return hex
  end
  function Color:toString(margin)
    for _, name in ipairs(Color.list) do
      if self:equals(Color.new(named[name]), margin) then
        return name
      end
    end
  end
  function Color:dump(prefix)
    local text = string.format("{ r = %f, g = %f, b = %f, a = %f }", self:get())
    return (prefix and prefix .. ": " or "") .. text
  end
  function Color:__tostring()
    return self:dump("Color")
  end
  Color.__eq = Color.equals
end

local function newClass()
  local Color = { list = { table.unpack(color.NAMES) }, __isColor = true }
  local named = setmetatable({}, { __index = color.SEATS })
  function Color.new(r, g, b, a)
    local given = type(r) == "table" and r or { r or 0, g or 0, b or 0, a }
    return setmetatable(color.tint(given, "a Color"), Color)
  end
  function Color.fromString(name)
    local known = type(name) == "string" and named[capitalised(name)]
    return Color.new(known or check.wrong("a colour's name", "one of Color.list", name))
  end
  function Color.fromHex(hex)
    local r, g, b, a =
      string.match(check.text(hex, "a hex colour"), "^#?(%x%x)(%x%x)(%x%x)(%x?%x?)$")
    local channels = r and { r, g, b, a ~= "" and a or "ff" }
    for index, digits in ipairs(channels or check.wrong("a hex colour", "like #ff8000", hex)) do
      channels[index] = tonumber(digits, 16) / 255
    end
    return Color.new(channels)
  end
  function Color.Add(name, value)
    name = capitalised(check.text(name, "the colour's name"))
    named[name], Color.list[#Color.list + 1] = color.tint(value, "the colour"), name
  end
  function Color:__index(key)
    return CHANNELS[key] and rawget(self, CHANNELS[key]) or rawget(Color, key)
  end
  function Color:__newindex(key, value)
    rawset(self, CHANNELS[key] or key, value)
  end
  addMethods(Color, named)
  return setmetatable(Color, {
    __call = function(_, ...)
      return Color.new(...)
    end,
    __index = function(_, name)
      name = type(name) == "string" and capitalised(name)
      return named[name] and Color.new(named[name]) or nil
    end,
  })
end

function color.class()
  W.classes.Color = W.classes.Color or newClass()
  return W.classes.Color
end

function color.new(value)
  return setmetatable(color.tint(value, "a colour"), color.class())
end
