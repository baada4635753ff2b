-- The game's `Vector`. Scripts can change the class, so each loaded table gets its own.
local vector = ...
local W, check = require("world"), require("check")

local sqrt = math.sqrt
local setmetatable = check.setmetatable
local AXES = { "x", "y", "z" }

local function addArithmetic(Vector, new)
  function Vector:add(other)
    return self:set(self.x + other.x, self.y + other.y, self.z + other.z)
  end
  function Vector:sub(other)
    return self:set(self.x - other.x, self.y - other.y, self.z - other.z)
  end
  function Vector:scale(by, y, z)
    by = type(by) == "number" and new(by, y or by, z or by) or by
    return self:set(self.x * by.x, self.y * by.y, self.z * by.z)
  end
  function Vector:inverse()
    return self:scale(-1)
  end
  function Vector.__add(one, other)
    return one:copy():add(other)
  end
  function Vector.__sub(one, other)
    return one:copy():sub(other)
  end
  function Vector.__mul(one, other)
    if type(one) == "number" then
      one, other = other, one
    end
    return one:copy():scale(other)
  end
  function Vector.between(from, to)
    return to - from
  end
  for name, pick in pairs({ min = math.min, max = math.max }) do
    Vector[name] = function(one, other)
      return new(pick(one.x, other.x), pick(one.y, other.y), pick(one.z, other.z))
    end
  end
end

local function addGeometry(Vector, new)
  function Vector:dot(other)
    return self.x * other.x + self.y * other.y + self.z * other.z
  end
  function Vector:cross(other)
    local x, y, z = self:get()
    return new(y * other.z - z * other.y, z * other.x - x * other.z, x * other.y - y * other.x)
  end
  function Vector:sqrMagnitude()
    return self:dot(self)
  end
  function Vector:magnitude()
    return sqrt(self:dot(self))
  end
  function Vector:sqrDistance(other)
    return (self - other):sqrMagnitude()
  end
  function Vector:distance(other)
    return (self - other):magnitude()
  end
  function Vector:equals(other, margin)
    return self:sqrDistance(other) <= (margin or 1e-3)
  end
  function Vector:normalize()
    return self:magnitude() > 0 and self:scale(1 / self:magnitude()) or self
  end
  function Vector:normalized()
    return self:copy():normalize()
  end
  function Vector:clamp(longest)
    return self:magnitude() > longest and self:normalize():scale(longest) or self
  end
  function Vector:lerp(other, part)
    return self + (other - self) * part
  end
  function Vector:moveTowards(target, furthest)
    return self:add((self * -1):add(target):clamp(furthest))
  end
  function Vector:angle(other)
    local cosine = self:dot(other) / (self:magnitude() * sqrt(Vector.dot(other, other)))
    return math.deg(math.acos(math.max(-1, math.min(1, cosine))))
  end
  function Vector:project(onto)
    local direction = onto:normalized()
    return self:set(direction:scale(self:dot(direction)):get())
  end
  function Vector:projectOnPlane(normal)
    return self:sub(self:copy():project(normal))
  end
  function Vector:reflect(normal)
    return self:sub(self:copy():project(normal):scale(2))
  end
  local PLANES = { x = { "y", "z" }, y = { "z", "x" }, z = { "x", "y" } }
  function Vector:rotateOver(axis, degrees)
    local first, second = table.unpack(PLANES[axis] or check.wrong("the axis", "x, y or z", axis))
    local cos, sin = math.cos(math.rad(degrees)), math.sin(math.rad(degrees))
    local along, across = self[first], self[second]
    self[first], self[second] = along * cos - across * sin, along * sin + across * cos
    return self
  end
  function Vector:heading(axis)
    if not axis then
      return self:heading("x"), self:heading("y"), self:heading("z")
    end
    local plane = PLANES[axis] or check.wrong("the axis", "x, y or z", axis)
    return math.deg(math.atan2(self[plane[2]], self[plane[1]]))
  end
  local function atRightAngles(base, hint)
    local normal = base:cross(hint)
    normal = normal:sqrMagnitude() > 1e-12 and normal or base:cross(new(base.y, base.z, -base.x))
    return normal:normalize()
  end
  function Vector:rotateTowards(target, degrees)
    local base, length = self:normalized(), self:magnitude()
    local angle = math.rad(math.min(degrees, self:angle(target)))
    local across = atRightAngles(base, target):cross(base)
    return self:set((base * math.cos(angle) + across * math.sin(angle)):scale(length):get())
  end
  Vector.rotateTowardsUnit = Vector.rotateTowards
  function Vector:orthoNormalize(planar)
    local base = self:normalized()
    local normal = atRightAngles(base, planar or new(self.x, self.z, -self.y))
    return base, normal, base:cross(normal)
  end
end

local function newClass()
  local Vector = { __isVector = true }
  local function new(x, y, z)
    return setmetatable({ x = x, y = y, z = z }, Vector)
  end
  function Vector.new(x, y, z)
    if type(x) == "table" then
      x, y, z = x.x or x[1], x.y or x[2], x.z or x[3]
    end
    if not W.isStrict then -- The game's class takes anything.
      return new(x or 0, y or 0, z or 0)
    end
    return new(check.number(x, "x", 0), check.number(y, "y", 0), check.number(z, "z", 0))
  end
  function Vector:__index(key)
    return AXES[key] and rawget(self, AXES[key]) or Vector[key]
  end
  function Vector:__newindex(key, value)
    rawset(self, AXES[key] or key, value)
  end
  function Vector:set(x, y, z)
    self.x, self.y, self.z = x or self.x, y or self.y, z or self.z
    return self
  end
  function Vector:setAt(key, value)
    self[key] = value
    return self
  end
  function Vector:get()
    return self.x, self.y, self.z
  end
  function Vector:copy()
    return new(self.x, self.y, self.z)
  end
  function Vector:string(prefix)
    return string.format("%s{ %f, %f, %f }", prefix and prefix .. ": " or "", self:get())
  end
  function Vector:__tostring()
    return self:string("Vector")
  end
  addArithmetic(Vector, new)
  addGeometry(Vector, new)
  Vector.__eq = Vector.equals
  return setmetatable(Vector, {
    __call = function(_, ...)
      return Vector.new(...)
    end,
  })
end

function vector.class()
  W.classes.Vector = W.classes.Vector or newClass()
  return W.classes.Vector
end

function vector.new(x, y, z)
  return setmetatable({ x = x, y = y, z = z }, vector.class())
end

function vector.ofSaved(saved)
  saved = type(saved) == "table" and saved or {}
  return vector.new(saved.x or 0, saved.y or 0, saved.z or 0)
end

function vector.toSaved(value, what)
  local x, y, z = check.vector(value or { 0, 0, 0 }, what)
  return { x = x, y = y, z = z }
end
