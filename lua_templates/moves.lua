-- Carries a button's arrangement out with the objects that are there, so that a piece stays itself.
-- All that is made, taken or destroyed is so in one frame: no save holds a piece twice, or lacks one.
local Moves = {}

local Tags = Game.tags
local MOST_JOINING, MOST_LEAVING = 12, 24 -- With more, a deck or bag is made anew.
local HOVER = 0.12

---@type table[] The objects that are on their way.
local underWay = {}

---@return boolean
function Moves.isUnderWay()
  return underWay[1] ~= nil
end

---@param thing any
---@return boolean whether it is on its way
function Moves.has(thing)
  for _, object in ipairs(underWay) do
    if object.thing == thing then
      return true
    end
  end
  return false
end

---@param piece table
---@return boolean
local function isItsOwnObject(piece)
  local record = piece.record
  local isAlone = record and not record.listed and not piece.isBare
  return isAlone and not piece.isSwitched or false
end

--- Returns the deck, card or bag that `object` can be made from, its pieces that stay, and the rest.
---@param object table
---@return table?, table[]?, table[]?
local function baseOf(object)
  local first, staying, joining = object.pieces[1], {}, {}
  local record = object.former or not object.bag and first.record
  if
    not record
    or record.isUsed
    or (not object.bag and (record.kind or not object.body.isCard))
  then
    return nil
  end
  local isStaying, last = {}, nil
  for _, piece in ipairs(object.pieces) do
    -- A deck lists its cards from the back.
    local isInOrder = not last
      or (last.index and piece.index and (last.index < piece.index) == (record.face == "up"))
    local stays = piece.record == record and not piece.isSwitched
    if stays and (object.bag or (#joining == 0 and isInOrder and object.face == record.face)) then
      staying[#staying + 1], isStaying[piece], last = piece, true, piece
    else
      joining[#joining + 1] = piece
    end
  end
  for _, piece in ipairs(record.pieces) do
    if not isStaying[piece] and not piece.index then
      return nil
    end
  end
  -- A deck ends with its last card but one, and a card that another joins is a deck no sooner than that.
  local canLast = object.bag
    or #staying > 1
    or (#staying == 1 and not record.listed and #joining == 1)
  if canLast and #joining <= MOST_JOINING and #record.pieces - #staying <= MOST_LEAVING then
    record.isStaying = isStaying
    return record, staying, joining
  end
  return nil
end

---@param object table
---@param piece table
---@param number integer
---@return table the object that takes `piece` to where it joins `object`
local function joinerOf(object, piece, number)
  local body = object.bag and piece.item.body or object.body
  return {
    pieces = { piece },
    body = body,
    x = object.x,
    y = object.y,
    angle = object.angle,
    face = object.bag and (body.isCard and "down" or "up") or object.face,
    seenBy = object.seenBy,
    base = object.top + number * (HOVER + body.height),
    into = object,
  }
end

--- Returns what must be done for `objects`, bottom first. Each may have a `source` to be made from.
---@param objects table[]
---@return table[]
function Moves.plan(objects)
  local tasks = {}
  local function add(object, source)
    local piece = not object.bag and #object.pieces == 1 and object.pieces[1]
    object.source = source or piece and isItsOwnObject(piece) and piece.record or nil
    if object.source then
      object.source.isUsed = true
    elseif piece then
      piece.task = object
    end
    tasks[#tasks + 1] = object
  end
  for _, object in ipairs(objects) do
    if object.kept then
      object.kept.isUsed, object.thing = true, object.kept.object
    end
  end
  for _, object in ipairs(objects) do
    local record, staying, joining = nil, nil, nil
    if not object.kept and (object.former or #object.pieces > 1) then
      record, staying, joining = baseOf(object)
    end
    if record then
      object.pieces = staying
      object.height = object.height - (object.bag and 0 or #joining * object.body.height)
      add(object, record)
      for number, piece in ipairs(joining) do
        add(joinerOf(object, piece, number))
      end
    elseif not object.kept then
      add(object)
    end
  end
  return tasks
end

--- Whether the objects are still there, and the decks and bags still list what they did.
---@param records table[]
---@return boolean
function Moves.canStart(records)
  for _, record in ipairs(records) do
    if not Executor.exists(record.object) then
      return false
    end
    local isTouched = record.listed
      and record.kind ~= "endless"
      and (record.isStaying or not record.isUsed)
    local now = isTouched and record.object.getObjects()
    if now and #now ~= #record.listed then
      return false
    end
    for index, entry in ipairs(now or {}) do
      if (entry.memo or "") ~= (record.listed[index].Memo or "") then
        return false
      end
    end
  end
  return true
end

---@param object table
---@param thing userdata
local function takeUp(object, thing)
  object.thing, object.wasSecret = thing, Secrets and thing.hasTag(Tags.secret)
  if object.seenBy then
    Secrets.hide(thing, object.seenBy)
  end
  local secrecy = object.wasSecret and not object.seenBy and Secrets.tagsOf(thing) or {}
  thing.setTags(ObjectData.renewed(thing.getTags(), Values.add(object.tags, secrecy)))
  if thing.held_by_color then
    thing.drop()
  end
  thing.setLock(true)
  if object.seat then
    thing.use_hands = true
  end
end

--- Takes out of a deck or bag what does not stay. A piece that is to lie alone goes on as it is.
---@param record table
local function thin(record)
  local leaving, count = {}, 0
  for _, piece in ipairs(record.pieces) do
    leaving[piece.index or 0] = not record.isStaying[piece] and piece or nil
  end
  local above = record.object.getPosition()
  above.y = above.y + (record.kind and Game.bag.height or #record.pieces * record.body.height)
  for index = #(record.listed or {}), 1, -1 do
    local piece = leaving[index]
    local task = piece and not piece.isSwitched and piece.task
    if task then
      count = count + 1
      local position = { above.x, above.y + count * HOVER, above.z }
      local given =
        { index = index - 1, position = position, rotation = task.goal.rotation, smooth = false }
      takeUp(task, record.object.takeObject(given))
    elseif piece then
      record.object
        .takeObject({ index = index - 1, position = { 0, -10, 0 }, smooth = false })
        .destruct()
    end
  end
end

---@param object table
local function setOut(object)
  local source, goal = object.source, object.goal
  if object.bag and math.abs(source.x - object.x) + math.abs(source.y - object.y) < 1 then
    object.thing, object.goal, object.isLocked = source.object, nil, true
    return
  end
  takeUp(object, source.object)
  -- Turned on the way, it would show its face.
  if source.isHeld or math.abs(goal.rotation[3] - 180) < 1 and not object.body.sides then
    object.thing.setRotation(goal.rotation)
  end
  if source.isHeld then
    object.thing.setPosition({ goal.position[1], goal.position[2] + 1, goal.position[3] })
  end
end

--- What must be made anew appears where it came from, if that was on the table.
---@param object table
local function make(object)
  local piece = not object.bag and object.pieces[1]
  local origin, transform = piece and (piece.record or piece.origin), object.data.Transform
  if origin and not origin.isHeld then
    transform.posX, transform.posZ = origin.x * Game.unitsPerMm, -origin.y * Game.unitsPerMm
    transform.posY =
      math.max(transform.posY, origin.height + (origin.kind and Game.bag.height or 0))
  else
    object.goal = nil
  end
  Executor.spawn(object)
end

---@param objects table[]
---@param done fun(haveAllLoaded: boolean)
local function finish(objects, done)
  underWay = objects
  Executor.finish(objects, true, function(haveAllLoaded)
    underWay = {}
    done(haveAllLoaded)
  end)
end

---@param records table[]
---@param objects table[] The whole arrangement.
---@param tasks table[]
---@param done fun(haveAllLoaded: boolean)
function Moves.start(records, objects, tasks, done)
  for _, task in ipairs(tasks) do
    local to = task.data.Transform
    task.goal =
      { position = { to.posX, to.posY, to.posZ }, rotation = { to.rotX, to.rotY, to.rotZ } }
  end
  for _, record in ipairs(records) do
    if record.isStaying then
      thin(record)
    elseif not record.isUsed then
      record.object.destruct()
    end
  end
  for _, task in ipairs(tasks) do
    if task.source then
      setOut(task)
    elseif not task.thing then
      make(task)
    end
  end
  for _, object in ipairs(objects) do
    if object.kept and object.isApart then
      object.thing.addTag(Tags.apart)
    end
  end
  finish(tasks, done)
end

--- Sends the objects on their way, and returns those that glide.
---@param objects table[]
---@return table[]
function Moves.glide(objects)
  local gliding = {}
  for _, object in ipairs(objects) do
    if object.goal and Executor.exists(object.thing) then
      object.thing.setPositionSmooth(object.goal.position, false, true)
      object.thing.setRotationSmooth(object.goal.rotation, false, true)
      gliding[#gliding + 1] = object
    end
  end
  return gliding
end

--- Whether no player has taken any of the objects from its way.
---@param objects table[]
---@return boolean
function Moves.haveArrived(objects)
  for _, object in ipairs(objects) do
    if object.into and Executor.exists(object.thing) then
      return false
    elseif not (object.into or object.seat) then
      local at = Executor.exists(object.thing) and object.thing.getPosition()
      if
        not at
        or math.abs(at.x - object.x * Game.unitsPerMm)
            + math.abs(at.z + object.y * Game.unitsPerMm)
          > 0.5
      then
        return false
      end
    end
  end
  return true
end

--- Puts a piece into the deck or bag over which it has arrived. If that fails, it lies on top.
---@param object table
function Moves.join(object)
  local holder = object.into.thing
  if Executor.exists(holder) then
    local isLocked, tags = holder.getLock(), holder.getTags()
    object.thing.setTags(
      ObjectData.renewed(
        object.thing.getTags(),
        object.seenBy and Secrets.tagsFor(object.seenBy) or {}
      )
    )
    holder.setLock(false)
    holder = holder.putObject(object.thing) or holder
    if Executor.exists(holder) then
      holder.setLock(isLocked)
      holder.setTags(tags)
      object.into.thing = holder
    end
  end
end

--- Returns where the objects are going, for a save. Their tags say what else is left to do.
---@return table[]?
function Moves.saved()
  local saved = {}
  for _, object in ipairs(underWay) do
    if Executor.exists(object.thing) then
      local into = object.into and Executor.exists(object.into.thing) and object.into.thing.guid
        or nil
      saved[#saved + 1] = {
        guid = object.thing.guid,
        goal = object.goal,
        into = into,
        hand = object.hand,
        isShown = not object.seenBy,
      }
    end
  end
  return saved[1] and saved or nil
end

--- Finishes what a button had begun when the game was saved.
---@param saved table[]?
---@param done fun(haveAllLoaded: boolean)
function Moves.resume(saved, done)
  local objects, seats, byGuid = {}, {}, {}
  local function add(thing, move)
    local object = { thing = thing, isLocked = not thing.hasTag(Tags.loose), hand = move.hand }
    object.isTurnedLater = thing.hasTag(Tags.turn)
    object.goal = thing.getLock() and move.goal or nil
    object.into = move.into and (byGuid[move.into] or { thing = getObjectFromGUID(move.into) })
    object.wasSecret = Secrets and thing.hasTag(Tags.secret)
    object.seenBy = object.wasSecret and not move.isShown and Secrets.seenBy(thing) or nil
    for _, position in ipairs(Game.seats) do
      local color = position.color
      if thing.hasTag(Tags.deal .. color) then
        seats[color] = seats[color] or { color = color, position = position }
        object.seat = seats[color]
      end
    end
    objects[#objects + 1], byGuid[thing.guid] = object, object
  end
  for _, move in ipairs(saved or {}) do
    local thing = getObjectFromGUID(move.guid)
    if thing then
      add(thing, move)
    end
  end
  for _, thing in ipairs(getObjects()) do
    if not byGuid[thing.guid] and (thing.hasTag(Tags.loose) or thing.hasTag(Tags.turn)) then
      add(thing, {})
    end
  end
  finish(objects, done)
end

return Moves
