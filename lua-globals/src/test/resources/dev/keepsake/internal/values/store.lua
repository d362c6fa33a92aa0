--| file main.lua
car = entity.spawn("car")

--- each call has both forms
--| run
car.values.set("a", 1) values.set(car, "b", true) values.set(car.id, "c", "text") car.values:set("d", 4)
eq(values.get(car, "a"), 1) eq(car.values.get("b"), true) eq(car.values:get("c"), "text")
eq(values.list(car.id).d, 4)
values.remove(car, "a") car.values.remove("b") car.values.set("c", nil) car.values:set("d")
eq(next(car.values.list()), nil)
fails("The first argument must be an entity or its id, but is 1.5.", values.get, 1.5, "a")
fails("A value's name must be a string, but is 1.", car.values.set, 1, 1)
fails('Cannot assign to "rpm" of an entity\'s values.\nCall values.set instead.',
  function() car.values.rpm = 1 end)

--- values come back exactly
--| run
local all = { 0, -1.5, 2 ^ 53, 1 / 0, false, "", "12", "é😀", "\0\255\237\176\128\239\191\189", ("x"):rep(65536),
  vector.create(1, 2, 3) }
for i, value in ipairs(all) do
  car.values.set("ünï" .. i, value)
  eq(car.values.get("ünï" .. i), value) eq(car.values.list()["ünï" .. i], value)
end
for i = 1, 2000 do car.values.set("n" .. i, i) end
for i = 1, 2000 do eq(car.values.get("n" .. i), i) end

--- list gives a new table
--| run
car.values.set("a", 1)
car.values.list().a = 2
eq(car.values.list().a, 1)

--- a name keeps its kind until it is removed
--| run
car.values.set("gear", 1)
fails('Cannot set "gear" on car (entity N): it is a number, not a string. Remove it first to change its kind.',
  car.values.set, "gear", "2")
fails('Cannot set "gear" on car (entity N): expected a number, boolean, string or vector, but found a table.',
  car.values.set, "gear", {})
fails('Cannot set "gear" on car (entity N): its vector has 4 components, and the limit is 3.',
  car.values.set, "gear", vector.create(1, 2, 3, 4))
eq(car.values.get("gear"), 1)
car.values.remove("gear") car.values.set("gear", "R") eq(car.values.get("gear"), "R")

--- an error names the limit
--| run
fails('Cannot set "s" on car (entity N): the string has 65537 characters, and the limit is 65536.',
  car.values.set, "s", ("x"):rep(65537))
for rate, shown in pairs({ [0] = "0", [61] = "61", fast = '"fast"', [true] = "true" }) do
  fails('Cannot declare "a" on car (entity N): replicate must be a rate above 0 and up to 60 Hz, not ' .. shown .. ".",
    car.values.declare, "a", { default = 1, replicate = rate })
end
eq(next(car.values.describe()), nil)

--- declare fixes the kind, the start and the rate
--| run
car.values.declare("brake", { default = false, replicate = 20 })
eq(car.values.get("brake"), false)
car.values.set("rpm", 900) values.declare(car, "rpm", { type = "number", default = 0 })
eq(car.values.get("rpm"), 900)
car.values.declare("spin", { type = "vector" })
car.values.set("brake", true)
local all = car.values.describe()
eq(all.brake.value, true) eq(all.brake.type, "boolean") eq(all.brake.writer, "script")
eq(all.brake.revision, 2) eq(all.brake.replicate, 20)
eq(all.spin.value, nil) eq(all.spin.type, "vector") eq(all.rpm.replicate, nil)
fails('Cannot declare "a" on car (entity N): its type must be number, boolean, string or vector, not "int".',
  car.values.declare, "a", { type = "int" })
fails('The declaration of "a" has the unknown key "rate".\nThe keys are type, default, replicate.',
  car.values.declare, "a", { default = 1, rate = 5 })

--- a mode change empties the values and keeps the declarations
--| run
car.values.declare("rpm", { default = 800, replicate = 10 })
engine.setMode("play") eq(car.values.get("rpm"), 800)
for _, mode in ipairs({ "edit", "play" }) do
  car.values.set("rpm", 1) car.values.set("loose", mode == "edit" or mode)
  engine.setMode(mode)
  eq(next(car.values.list()), nil) eq(car.values.describe().rpm.replicate, 10)
  eq(pcall(car.values.set, "rpm", "high"), false)
end

--- entities and stats count what stands
--| run
entity.spawn("empty") car.values.set("a", 1) car.values.set("b", 1)
eq(#values.entities(), 1) eq(values.entities()[1], car.id)
local stats = values.stats()
eq(stats.entities, 1) eq(stats.values, 2) eq(stats.replication.sent, 0) eq(stats.replication.received, 0)

--- new games, maps and reloads leave values alone
--| run
local first = car
first.values.set("a", 1)
NewGame() ChangeMap("m") ReloadLua() DoneGame()
eq(first.values.get("a"), 1)
