-- `WebRequest`, on a machine that is offline: every request fails, and none leaves the model.
local web = ...
local W, check, clock = require("world"), require("check"), require("clock")
local faults, limits, scripts = require("faults"), require("limits"), require("scripts")
local userdata = require("userdata")

local PROBLEM = "Cannot resolve destination host"
-- Which argument of each function is its callback.
local CALLBACK_AT = { custom = 6, delete = 2, get = 2, head = 2, post = 3, put = 3 }

---A script that takes the answer for granted may well be right where there is a network.
---@param request table
local function fail(request)
  local members = request.members
  members.is_done, members.is_error = true, true
  if request.onDone and not request.isDisposed and not request.script.isOver then
    local script = W.script
    local isDone = xpcall(scripts.call, faults.record, request.script, request.onDone, request.handle)
    faults.forgive(" (after a web request failed)")
    limits.passOn(isDone)
    W.script = script
  end
end

local members = {}
for name, at in pairs(CALLBACK_AT) do
  members[name] = function(url, ...)
    local request = { script = W.script }
    request.onDone = check.callback(({ ... })[at - 1], "the callback", true)
    request.members = {
      url = check.text(url, "WebRequest." .. name .. "'s URL"),
      text = "",
      is_done = false,
      is_error = false,
      response_code = 0,
      download_progress = 0,
      upload_progress = 0,
      getResponseHeader = function() end,
      getResponseHeaders = function()
        return {}
      end,
      dispose = function()
        request.isDisposed = true
      end,
    }
    local get = {
      error = function()
        return request.members.is_error and PROBLEM or nil
      end,
    }
    request.handle = userdata.manager("a web request", { members = request.members, get = get }, true)
    faults.warn("unknown", "the answers to web requests", "each fails here, as it does offline")
    clock.after(1 + W.random(5), fail, request)
    return request.handle
  end
end

web.WebRequest = userdata.manager("WebRequest", { members = members })
