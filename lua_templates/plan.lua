-- The planner: from where each piece lies to where it will lie. It never calls the game.
local Plan = {}
Plan.__index = Plan

local MOST_WORK = 3000000
local MOST_REPEATS = 1000
local MOST_PIECES = 20000
-- The game's Lua does about 30,000 of work a second. Most setups end within the first slice.
local FIRST_SLICE, SLICE = 3000, 1000

--- Returns a plan with empty places and an empty box, but for the endless supplies.
---@param game { players: string[], options: table<string, string>, seed: integer }
function Plan.new(game, stream)
  local plan = setmetatable({
    random = Random.new(game.seed, stream),
    players = #game.players,
    options = {},
    chosen = game.options,
    kept = game.counters or {},
    counters = {},
    seats = {},
    box = {},
    places = {},
    named = {},
    allPlaces = {},
    allPieces = {},
    piecesByComponent = {},
    said = {},
    firstPlayer = "",
    player = "",
    piece = "",
    work = 0,
    pauseAt = FIRST_SLICE,
  }, Plan)
  for _, option in ipairs(Game.options) do
    for index, value in ipairs(option.values) do
      if value == game.options[option.name] then
        plan:addOption(option, (option.meanings or option.values)[index], game.players)
      end
    end
  end
  for _, design in ipairs(Game.places) do
    if plan:hasPlace(design) then
      plan.places[design.name] = plan:addPlace(design)
    end
  end
  for _, position in ipairs(Game.seats) do
    if Values.within(position.color, game.players) then
      plan:addSeat(position, position.color == game.first_player)
    end
  end
  for _, component in ipairs(Game.components) do
    local pile = { is = "component", name = component.name, pieces = {} }
    plan.box[component.name] = pile
    for index = component.isEndless and #component.items or 0, 1, -1 do
      if component.items[index].count > 0 then
        plan:addPiece(component.items[index], pile).isSample = true
      end
    end
  end
  return plan
end

--- A set is the list of its chosen members, and an option of the seats a table by seat.
function Plan:addOption(option, meaning, players)
  local group = option.group and self.options[option.group]
  if option.seat then
    group = group or Values.map({}, {})
    if Values.within(option.seat, players) then
      table.insert(group.keys, option.seat)
      table.insert(group.values, meaning)
    end
  elseif option.group then
    group = group or {}
    group[#group + 1] = meaning and option.member or nil
  end
  self.options[option.group or option.name] = group or meaning
end

--- A place that depends on options has a design for each form that it takes.
function Plan:hasPlace(design)
  for _, values in ipairs(design.when or {}) do
    local agrees = true
    for index, name in ipairs(design.options) do
      agrees = agrees and self.chosen[name] == values[index]
    end
    if agrees then
      return true
    end
  end
  return not design.when
end

function Plan:seatOf(color)
  for _, seat in ipairs(self.seats) do
    if seat.color == color then
      return seat
    end
  end
  return nil
end

--- Returns the seats that a value stands for: a seat, its colour, or a list of those.
function Plan:seatsIn(value)
  local seats = {}
  for _, wanted in
    ipairs(type(value) == "string" and value ~= "" and { value } or Values.list(value))
  do
    local seat = self:seatOf(type(wanted) == "table" and wanted.color or wanted)
    if not seat then
      Values.refuse(wanted, { "wanted_seat" })
    end
    seats[#seats + 1] = not Values.within(seat, seats) and seat or nil
  end
  return seats
end

function Plan:addPlace(design, seat)
  local place = Places.new(design, self.players, seat)
  place.plan = self
  self.allPlaces[#self.allPlaces + 1] = place
  return place
end

function Plan:addSeat(position, isFirst)
  local color, number = position.color, #self.seats + 1
  local seat = { is = "seat", color = color, name = color, position = position, places = {} }
  seat.fields = { color = color, colour = color, number = number, team = position.team }
  for _, design in ipairs(position.places) do
    seat.places[#seat.places + 1] = self:hasPlace(design) and self:addPlace(design, seat) or nil
  end
  self.seats[number] = seat
  self.firstPlayer = isFirst and seat or self.firstPlayer
end

--- Makes a piece, on top of `spot` if one is given.
function Plan:addPiece(item, spot)
  local piece = {
    is = "piece",
    item = item,
    fields = item.fields,
    spot = spot,
    face = "up",
    turn = 0,
    isChanged = false,
    isMoved = false,
    isCovered = false,
  }
  if #self.allPieces >= MOST_PIECES then
    Values.stop({ "message_too_much" })
  end
  local alike = self.piecesByComponent[item.component.name] or {}
  self.piecesByComponent[item.component.name], alike[#alike + 1] = alike, piece
  self.allPieces[#self.allPieces + 1] = piece
  if self.reads then
    Concealment.watch(self, piece)
  end
  if spot then
    spot.pieces[#spot.pieces + 1] = piece
  end
  return piece
end

function Plan:fillBox()
  for _, component in ipairs(Game.components) do
    -- Backwards, so that the first item listed is on top.
    for index = component.isEndless and 0 or #component.items, 1, -1 do
      local item = component.items[index]
      for _ = 1, item.count do
        self:addPiece(item, self.box[component.name])
      end
    end
  end
end

--- Runs `steps`. Returns nil, or the message that says why they cannot be done.
function Plan:attempt(steps)
  Values.problem = nil
  local isDone, fault = pcall(steps, self)
  if isDone then
    return nil
  end
  local problem = Values.problem or tostring(fault)
  return problem.isOwn and problem or { "message_at", where = self.at or "", problem = problem }
end

--- Every change goes through here, so that `retry` can undo it. Lists are replaced, not edited.
function Plan:set(holder, key, value)
  if self.journal then
    self.journal[#self.journal + 1] = { holder = holder, key = key, value = holder[key] }
  end
  holder[key] = value
  if holder.is then
    self.overview = nil -- A piece or a spot has changed.
  end
end

function Plan:spend(work)
  self.work = self.work + work
  if self.work > MOST_WORK then
    Values.stop({ "message_too_much" })
  elseif self.work > self.pauseAt then
    self.pauseAt = self.work + SLICE
    coroutine.yield()
  end
end

function Plan:change(piece, key, value)
  self:set(piece, key, value)
  self:set(piece, "isChanged", true)
  self:set(piece.spot, "isChanged", true)
end

function Plan:let(name, value)
  if self.reads then
    Concealment.remember(self, name, value)
  end
  self:set(self.named, name, value)
end

--- Returns what a name stands for: nothing, if the step that gives it was skipped.
function Plan:get(name)
  if self.reads then
    Concealment.recall(self, name)
  end
  if self.named[name] == nil then
    return ""
  end
  return self.named[name]
end

--- Does a button's steps, which have names of their own.
function Plan:run(steps)
  local named = self.named
  self:spend(1)
  self.named = {}
  steps(self)
  self.named = named
end

function Plan:placeOf(holder, name)
  return Places.of(holder, name, self.players)
end

function Plan:byPlayers(values)
  if values[self.players] == nil then
    Values.stop({ "message_no_entry", holder = "{...}", entry = self.players })
  end
  return values[self.players]
end

function Plan:pick(value)
  local list = Values.list(value)
  return Values.index(list, self.random:upTo(math.max(#list, 1)) - 1)
end

function Plan:turnOrder()
  local order = {}
  local first = self.firstPlayer ~= "" and self.firstPlayer.fields.number or 1
  for index = 1, self.players do
    order[index] = self.seats[(first + index - 2) % self.players + 1]
  end
  return order
end

function Plan:inPlay(component, wanted)
  local pieces, all = {}, self.piecesByComponent[component.name] or {}
  for index = 1, #all do
    local piece = all[index]
    if piece.spot and piece.spot.is == "spot" and not piece.isSample then
      pieces[#pieces + 1] = piece
    end
  end
  self:spend(#all + 1)
  return Places.agreeing(pieces, wanted)
end

function Plan:each(members, where, steps)
  local at, list = self.at, Values.copy(members)
  self:spend(#list + 1)
  local count = 0
  for _, member in ipairs(list) do
    self.at = at
    if not where or where(member) then
      count = count + 1
      steps(member, count)
    end
  end
end

function Plan:retry(tries, steps, isGood)
  local at, outer = self.at, self.journal
  local journal = outer or {}
  local start = #journal
  self.journal = journal
  for _ = 1, tries do
    self:spend(1)
    steps()
    self.at = at
    if isGood() then
      self.journal = outer
      return
    end
    for index = #journal, start + 1, -1 do
      local change = journal[index]
      change.holder[change.key] = change.value
      journal[index] = nil
    end
    self.overview = nil
  end
  Values.stop({ "message_no_luck", count = tries })
end

function Plan:repeatWhile(holds, steps)
  local at = self.at
  for _ = 0, MOST_REPEATS do
    self:spend(1)
    if not holds() then
      return
    end
    steps()
    self.at = at
  end
  Values.stop({ "message_no_luck", count = MOST_REPEATS })
end

--- Shuffles the pieces among the positions that they hold.
function Plan:permute(pieces)
  self:spend(#pieces)
  local shuffled, successors, spots, isListed = self.random:shuffle(Values.copy(pieces)), {}, {}, {}
  for index, piece in ipairs(pieces) do
    successors[piece] = shuffled[index]
    if not isListed[piece.spot] then
      isListed[piece.spot] = true
      spots[#spots + 1] = piece.spot
    end
  end
  for _, spot in ipairs(spots) do
    local pile = {}
    for index, piece in ipairs(spot.pieces) do
      pile[index] = successors[piece] or piece
      if successors[piece] then
        self:set(pile[index], "spot", spot)
        self:change(pile[index], "isMoved", true)
      end
    end
    self:set(spot, "pieces", pile)
  end
end

function Plan:shuffle(target)
  local isPlace = type(target) == "table" and target.is == "place"
  for _, pile in ipairs(isPlace and target or { target }) do
    self:permute(Places.pieces(pile))
  end
end

--- With `sideOf`, the dice are turned to that side instead.
function Plan:roll(target, sideOf)
  for _, die in ipairs(Places.pieces(target)) do
    if not die.item.body.sides then
      Values.refuse(die, { "wanted_die" })
    end
    local side = sideOf and Values.whole(sideOf(die)) or self.random:upTo(die.item.body.sides)
    if side < 1 or side > die.item.body.sides then
      Values.refuse(side, { "wanted_side" })
    end
    self:change(die, "rolled", side)
  end
end

function Plan:flip(target, face)
  for _, piece in ipairs(Places.pieces(target)) do
    if piece.face ~= face then
      self:change(piece, "face", piece.face == "up" and "down" or "up")
    end
  end
end

function Plan:rotate(target, turnOf)
  for _, piece in ipairs(Places.pieces(target)) do
    local turn = turnOf(piece) % 360
    if turn ~= piece.turn then
      self:change(piece, "turn", turn)
    end
  end
end

--- Without `stateOf`, each piece goes on to its next state.
function Plan:switch(target, stateOf)
  for _, piece in ipairs(Places.pieces(target)) do
    local states = piece.item.states or Values.refuse(piece, { "wanted_states" })
    local wanted, item = stateOf and stateOf(piece) or piece.item.state % #states + 1, nil
    for number, key in ipairs(states) do
      local state = Game.itemsByKey[key]
      item = (wanted == number or wanted == state.fields.id) and state or item
    end
    if not item then
      Values.stop({ "message_no_entry", holder = piece.item.key, entry = tostring(wanted) })
    elseif item ~= piece.item then
      self:change(piece, "item", item)
      self:set(piece, "fields", item.fields)
      self:set(piece, "isSwitched", true)
      if self.reads then
        Concealment.watch(self, piece)
      end
    end
  end
end

--- Adds to what is done once the plan is carried out.
function Plan:afterwards(deed)
  self:set(self, "said", Values.add(self.said, { deed }))
end

function Plan:highlight(target)
  self:afterwards({ lit = Places.pieces(target) })
end

function Plan:chooseFirst(wanted)
  for _, seat in ipairs(self.seats) do
    if Values.equal(seat, wanted) then
      self:set(self, "firstPlayer", seat)
      return
    end
  end
  Values.refuse(wanted, { "wanted_seat" })
end

function Plan:chooseHolder(isSought)
  local holders = {}
  for _, piece in ipairs(self.allPieces) do
    local seat = Places.seatOf(piece)
    if seat ~= "" and isSought(piece) and not Values.within(seat, holders) then
      holders[#holders + 1] = seat
    end
  end
  if #holders == 0 then
    Values.stop({ "message_no_holder" })
  end
  self:chooseFirst(self:pick(holders))
end

function Plan:say(key, values, to, isRevealing)
  local said = { message = { key, values = values and Values.each(values, Words.value) } }
  said.at, said.told = self.at, self.reads and Concealment.take(self)
  if to or isRevealing then
    said.to, said.told = to and self:seatsIn(to), nil
  end
  self:afterwards(said)
end

function Plan:need(holds, key, test, valuesOf)
  if not holds then
    local values = valuesOf and Values.each(valuesOf(), Words.value)
    self.isRefused = true
    Values.stop(key and { key, values = values, isOwn = true } or { "message_need", test = test })
  end
end

return Plan
