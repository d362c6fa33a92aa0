--| file main.lua
GameVar("Held", {})

--- entities have ids, names and parents
--| run
local car = entity.spawn("car")
local wheel = entity.spawn("wheel", car)
eq(entity.find("car"), car) eq(entity.find(car.id), car) eq(entity.find("bus"), nil)
eq(wheel.parent, car) eq(wheel.name, "wheel") eq(car.valid, true) eq(car.synced, false)
eq(tonumber(tostring(car.id)), car.id) eq(tidy(tostring(car)), "car (entity N)")
wheel.setParent(nil) eq(wheel.parent, nil)
wheel:setParent(car.id) eq(wheel.parent, car)
fails("Cannot put car (entity N) under car (entity N): it would be its own ancestor.", car.setParent, car)
car.setSynced(true) eq(car.synced, true)
car:setSynced(false) eq(car.synced, false)
local ball = entity.spawnSynced("ball")
ball.takeOwnership() eq(ball.synced, true)
fails('Cannot assign to "rpm" of car (entity N): it is read-only.\nKeep a live reading with values.set.',
  function() car.rpm = 1 end)

--- a destroyed entity is dead, and so are its children
--| run
local car = entity.spawn("car")
local wheel = entity.spawn("wheel", car)
wheel.values.set("skid", 1)
car.destroy() car.destroy()
eq(wheel.valid, false) eq(wheel.values.get("skid"), nil) eq(next(values.list(wheel.id)), nil)
eq(entity.find("car"), nil) eq(entity.find(car.id), nil) eq(#values.entities(), 0)
fails('Cannot set "skid" on wheel (entity N): the entity is dead. Check that it is valid first.',
  wheel.values.set, "skid", 2)

--- a saved entity is its id, and a load leaves its values alone
--| run
NewGame()
local car = entity.spawn("car")
car.values.set("rpm", 1)
Held = { car = car, again = entity.find("car"), laps = { [car] = 3 }, id = car.id }
SaveGame("one")
car.values.set("rpm", 2)
LoadGame("one")
eq(Held.car, car) eq(Held.laps[car], 3) eq(Held.car.values.get("rpm"), 2)
--| run
local other = entity.spawn("car")
LoadGame("one")
local car = Held.car
eq(car, Held.again) eq(Held.laps[car], 3) eq(car.id, Held.id) assert(other.id ~= car.id)
eq(car.valid, false) eq(car.name, nil) eq(car.values.get("rpm"), nil) eq(values.get(car, "rpm"), nil)
fails('Cannot set "rpm" on entity N: the entity is dead. Check that it is valid first.',
  values.set, car, "rpm", 1)
SaveGame("two") LoadGame("two") eq(Held.car, car)

--- a living entity lasts as the key of a weak table
--| run
local seen = setmetatable({}, weak_keys_meta)
seen[entity.spawn("car")] = true
for _ = 1, 500 do entity.spawn("spark").destroy() end
collectgarbage()
eq(seen[entity.find("car")], true)

--- vectors are immutable, compare by value and can be saved
--| run
NewGame()
local v = vector.create(1, -0.0, 2.5)
eq(v, vector.create(1, 0, 2.5)) assert(v ~= vector.create(1, 0, 3)) assert(v ~= { 1, 0, 2.5 })
eq(v.x, 1) eq(v.y, 0) eq(v.z, 2.5) eq(v[3], 2.5) eq(v.other, nil) eq(tostring(v), "1, 0, 2.5")
fails('Cannot assign to "x" of a vector: it is immutable.\nMake another with vector.create.',
  function() v.x = 2 end)
fails([[vector.create's y must be a number, but is "2".]], vector.create, 1, "2", 3)
Held = { at = v, [vector.create(1 / 3, 1e300, -4)] = "chest" }
SaveGame("one")
--| run
LoadGame("one")
eq(Held.at, vector.create(1, 0, 2.5)) eq(Held[vector.create(1 / 3, 1e300, -4)], "chest")

--- a component keeps its fields until it is removed
--| run
local car = entity.spawn("car")
local fields = { radius = 2, tags = { "a", "b" } }
fields.tags[3] = fields.tags
local part = car.component.add("Collider", fields)
eq(part.radius, 2) eq(part.tags[2], "b") eq(part.type, "Collider") eq(part.entity, car)
part:Remove() part:Remove() eq(part.valid, false)
eq(car.component:add("Empty").valid, true)

--- the game starts in play
--| run
eq(engine.mode(), "play") engine.setMode("edit") eq(engine.mode(), "edit")
fails('The mode must be "play" or "edit", but is "pause".', engine.setMode, "pause")
fails("Cannot end a frame of -1 seconds: its length must be finite, and 0 or more.", engine.step, -1)

--- a step tells of a background save
--| run
local done = false
function OnMsg.SaveGameDone() done = true end
NewGame() SaveGameAsync("one")
local deadline = os.time() + 30
repeat engine.step(0) until done or os.time() > deadline
eq(done, true)

--- a game may have globals of the same names, but declare none
--| file main.lua
assert(not pcall(GameVar, "values") and not pcall(MapVar, "DataType"))
data = { gold = 5 } PersistableGlobals.data = true
function ui() return "mine" end
--| run
NewGame() ChangeMap("a") data.gold = 6 SaveGame("one") ReloadLua()
--| run
LoadGame("one")
eq(data.gold, 6) eq(ui(), "mine")
eq(require("keepsake.entity").spawn("car").valid, true)

--- no save holds the API
--| run
NewGame() Held.api = values
fails("Cannot save Held.api: it is the table values, which no save may hold.\n"
  .. "Store the values that you need from it instead.", SaveGame, "one")

--- a failed reload takes back the entities that it spawned
--| run
write("main.lua", 'entity.spawn("ghost") error("no", 0)')
fails("Cannot reload the scripts: no", ReloadLua)
eq(entity.find("ghost"), nil)
