-- The score, worked out from the table whenever it is asked for.
local Scores = {}

---@param plan table
---@param totals table<string, number>
---@return string[]
local function winnersOf(plan, totals)
  local sign = Steps.isLowestBest and Steps.isLowestBest(plan) and -1 or 1
  local seats = Values.leaders(plan.seats, function(seat)
    return sign * totals[seat.color]
  end)
  for _, tieBreak in ipairs(Steps.ties) do
    seats = #seats == 1 and seats
      or Values.leaders(seats, function(seat)
        return tieBreak(plan, seat)
      end)
  end
  return Values.each(seats, function(seat)
    return seat.color
  end)
end

---@class Count
---@field rows {name: string, isSecret: boolean, points: table<string, number>}[]
---@field totals table<string, number>
---@field winners string[]
---@field isSecret boolean Whether anything in it would give a secret away.
---@field fault table?

--- A row that cannot be worked out has no points, and then nobody wins.
---@param plan table
---@return Count
function Scores.count(plan)
  local count = { rows = {}, totals = {}, winners = {}, isSecret = false }
  for number, row in ipairs(Game.score) do
    local counted = { name = row.name, isSecret = row.isSecret == true, points = {} }
    for _, seat in ipairs(plan.seats) do
      local points, fault, secrets = Concealment.judge(plan, function()
        return Steps.score[number](plan, seat)
      end)
      counted.points[seat.color], count.fault = points, count.fault or fault
      counted.isSecret = counted.isSecret or (row.isSecret == nil and #secrets > 0)
      count.totals[seat.color] = (count.totals[seat.color] or 0) + (points or 0)
    end
    count.rows[number], count.isSecret = counted, count.isSecret or counted.isSecret
  end
  if not count.fault then
    local winners, fault, secrets = Concealment.judge(plan, function()
      return winnersOf(plan, count.totals)
    end)
    count.winners, count.fault, count.isSecret =
      winners or {}, fault, count.isSecret or #secrets > 0
  end
  return count
end

--- Returns the whole score for a script, secret rows and all.
---@return table
function Scores.report()
  local plan, report = Session.survey(), { seats = {}, winners = {} }
  local count = plan and Scores.count(plan)
  for _, seat in ipairs(plan and plan.seats or {}) do
    local rows = {}
    for _, row in ipairs(count.rows) do
      rows[row.name] = row.points[seat.color]
    end
    report.seats[seat.color] = { total = count.totals[seat.color], rows = rows }
  end
  if count then
    report.winners, report.problem = count.winners, count.fault and Words.plain(count.fault)
  end
  return report
end

return Scores
