-- Each require of the plug-ins' bundler runs a module again until it returns a value. Lua's does not.
local runsOnce = ...
local bodies, loaded, isRunning = {}, {}, {}

---@param name string
---@param body function
local function register(name, body)
  bodies[name] = bodies[name] or body
end

---@param name string
---@return any
local function require(name)
  if not bodies[name] then
    error("the module " .. tostring(name) .. " was not bundled", 2)
  end
  if not isRunning[name] and (loaded[name] == nil or not (loaded[name] or runsOnce)) then
    isRunning[name], loaded[name] = true, runsOnce or nil
    local result = bodies[name](require, loaded, register, bodies)
    isRunning[name] = nil
    if result ~= nil then
      loaded[name] = result
    end
  end
  return loaded[name]
end

return require, loaded, register, bodies
