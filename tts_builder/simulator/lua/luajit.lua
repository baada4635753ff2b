-- Fits the model to LuaJIT, which runs only generated scripts. What they do not use is left out:
-- a run that fails here is made again on Lua 5.2.
-- luacheck: std luajit, globals rawlen table.pack table.unpack

table.unpack = unpack

---@param ... any
---@return table
function table.pack(...)
  return { n = select("#", ...), ... }
end

---@param value table|string
---@return integer
function rawlen(value)
  return #value
end

-- With the defaults, the model's machine code is thrown away again and again.
jit.opt.start("maxtrace=20000", "maxmcode=16384")
