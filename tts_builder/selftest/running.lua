-- luacheck: read globals broadcastToAll Global hasObjectLoaded Notes startLuaCoroutine UI Wait
-- luacheck: globals measurements onLoad selftestAnswer selftestStep setup tryObjectEnterContainer
-- Runs the probes and then the questions, and keeps the report in the notebook up to date.
local Bench, Data, Probes, Questions = ...

local TITLE = "Self-test report"
local LONGEST_STEP = 60 -- Seconds. `pcall` misses some of the game's errors, which end a coroutine.
local PROBLEM = "an error: "

local measured, answers = {}, {}
local step, isRunning, asked = 0, false, nil

---@param value number|string
---@return string
local function shown(value)
  if type(value) == "number" then
    return string.format("%.3f", value)
  end
  return value
end

---@param entry Probe|Question
---@param value number|string|nil
---@param predicted number|string
---@return "ok"|"FAIL"|"note"|"skip" verdict, string line
local function judged(entry, value, predicted)
  if value == nil then
    return "skip", entry.name
  end
  local line = entry.name .. ": " .. shown(value)
  local areNumbers = type(value) == "number" and type(predicted) == "number"
  if entry.isNoted then
    return "note", line
  elseif value == predicted or areNumbers and math.abs(value - predicted) <= entry.margin then
    return "ok", line
  end
  return "FAIL", line .. " (expected: " .. shown(predicted or "nothing") .. ")"
end

---@return string the totals
local function writeReport()
  local lines, counts = {}, { ok = 0, FAIL = 0, note = 0, skip = 0 }
  local function add(entry, value, predicted)
    local verdict, line = judged(entry, value, predicted)
    counts[verdict], lines[#lines + 1] = counts[verdict] + 1, verdict .. " " .. entry.id .. " - " .. line
  end
  for _, probe in ipairs(Probes.list) do
    add(probe, measured[probe.id], Data.predicted[probe.id])
  end
  for _, question in ipairs(Questions) do
    add(question, answers[question.id], "yes")
  end
  local totals = string.format("%d as expected, %d not, %d skipped", counts.ok, counts.FAIL, counts.skip)
  local body = Data.heading .. "\n" .. totals .. "\n\n" .. table.concat(lines, "\n")
  for _, tab in ipairs(Notes.getNotebookTabs()) do
    if tab.title == TITLE then
      Notes.editNotebookTab({ index = tab.index, title = TITLE, body = body, color = "Grey" })
      return totals
    end
  end
  Notes.addNotebookTab({ title = TITLE, body = body, color = "Grey" })
  return totals
end

---@param text string
---@param question Question?
local function draw(text, question)
  UI.setAttribute("status", "text", text)
  UI.setAttribute("starting", "active", not isRunning)
  UI.setAttribute("answers", "active", question ~= nil)
  for _, one in ipairs(Questions) do
    if one.element then
      UI.setAttribute(one.element, "active", one == question)
    end
  end
end

local function advance()
  Bench.clear()
  step, Probes.vetoes = step + 1, false
  local totals = writeReport()
  if step > #Probes.list + #Questions then
    isRunning = false
    draw(totals .. '. The notebook has the report, in the tab "' .. TITLE .. '".')
    return
  elseif step == #Probes.list + 1 then
    broadcastToAll("Measured: " .. totals .. ". Some questions follow.", { 1, 1, 1 })
  end
  draw(string.format("Step %d of %d...", step, #Probes.list + #Questions))
  Wait.frames(function()
    startLuaCoroutine(Global, "selftestStep")
  end, 2)
end

---@param probe Probe
local function measure(probe)
  local own = step
  local watch = Wait.time(function()
    measured[probe.id] = PROBLEM .. "see the chat"
    advance()
  end, LONGEST_STEP)
  local isDone, value = pcall(probe.measure)
  if step == own then
    Wait.stop(watch)
    measured[probe.id] = not isDone and PROBLEM .. tostring(value) or value
    advance()
  end
end

---@return 1
function selftestStep()
  local question = Questions[step - #Probes.list]
  if not question then
    measure(Probes.list[step])
    return 1
  end
  if question.show then
    pcall(question.show) -- The player can still say no.
  end
  asked = question
  draw(question.text, question)
  return 1
end

function setup()
  if not isRunning then
    measured, answers, step, isRunning = {}, {}, 0, true
    advance()
  end
end

---@param _ userdata the player
---@param answer "yes"|"no"|"skip"
function selftestAnswer(_, answer)
  if asked then
    answers[asked.id] = answer ~= "skip" and answer or nil
    asked = nil
    advance()
  end
end

---@return table<string, number|string> by the id of the probe
function measurements()
  return measured
end

function onLoad()
  Probes.isGlobalFirst = not hasObjectLoaded
end

---@return boolean
function tryObjectEnterContainer()
  return not Probes.vetoes
end
