--| file main.lua
car = entity.find("car") or entity.spawn("car")
local log = {}
function hear(value, name) log[#log + 1] = name .. "=" .. tostring(value) end
function step()
  engine.step(1 / 60)
  local heard = table.concat(log, " ")
  log = {}
  return heard
end

--- a callback runs once a frame, with the value as it then stands
--| run
local id
local connection = car.values.subscribe("gear", function(value, name, from) hear(value, name) id = from end)
car.values.set("gear", 1) car.values.set("gear", 2) car.values.set("other", 1)
eq(step(), "gear=2") eq(id, car.id) eq(step(), "")
car.values.set("gear", 2) eq(step(), "")
car.values.remove("gear") eq(step(), "gear=nil")
car.values.set("gear", 3) connection:Disconnect() connection:Disconnect()
eq(step(), "") eq(connection.connected, false)

--- a subscription covers a name, an entity or everything
--| run
local bus = entity.spawn("bus")
local whole = values.subscribe(car, nil, hear)
car.values.set("a", 1) bus.values.set("b", 2) eq(step(), "a=1")
whole:Disconnect() values.onAnyChange(hear)
car.values.set("a", 3) bus.values.set("b", 4) eq(step(), "a=3 b=4")
bus.destroy() eq(step(), "b=nil")
fails("A subscription's callback must be a function, but is nil.", car.values.subscribe, "a")

--- a write from a callback is heard next frame
--| run
car.values.subscribe("a", function(value) car.values.set("b", value) end)
car.values.subscribe("b", hear)
car.values.set("a", 1)
eq(step(), "") eq(step(), "b=1")

--- a callback that raises is reported and stops no other
--| run
car.values.subscribe("a", function() error("oops", 0) end)
car.values.subscribe("a", hear)
car.values.set("a", 1)
eq(step(), "a=1") eq(tidy(notice()), 'A subscriber to "a" on car (entity N) raised: oops')

--- subscriptions outlive a mode change
--| run
car.values.subscribe("a", hear)
car.values.set("a", 1) eq(step(), "a=1")
engine.setMode("edit") eq(step(), "a=nil")
car.values.set("a", 2) eq(step(), "a=2")

--- a subscription ends with its component
--| run
local part = car.component.add("Script", {})
car.values.subscribe("a", hear, part) values.subscribe(car, nil, hear, part) values.onAnyChange(hear, part)
car.values.set("a", 1) eq(step(), "a=1 a=1 a=1")
car.values.set("a", 2) part:Remove() eq(step(), "")
fails("What a subscription ends with must be a component, but is a table.", values.onAnyChange, hear, {})

--- the scripts' subscriptions end at a reload, unless it fails
--| file main.lua
car = entity.find("car") or entity.spawn("car")
Heard = Heard or ""
car.values.subscribe("a", function() Heard = Heard .. "s" end)
assert(not io.open(folder .. "broken"), "broken")
--| run
car.values.subscribe("a", function() Heard = Heard .. "d" end)
ReloadLua() ReloadLua()
car.values.set("a", 1) engine.step(0) eq(Heard, "ds")
write("broken", "") eq(pcall(ReloadLua), false)
car.values.set("a", 2) engine.step(0) eq(Heard, "dsds")
os.remove(folder .. "broken") ReloadLua()
car.values.set("a", 3) engine.step(0) eq(Heard, "dsdsds")

--- list and onAnyChange record every value
--| run
car.values.set("a", 1) car.values.set("b", 1) step()
local copy = car.values.list()
values.onAnyChange(function(value, name) copy[name] = value end)
car.values.remove("a") car.values.set("c", vector.create(1, 2, 3)) step()
eq(copy.a, nil) eq(copy.b, 1) eq(copy.c, vector.create(1, 2, 3))

--- one made by a handler of ReloadLua is not doubled
--| file main.lua
Heard = Heard or { n = 0 }
function OnMsg.ReloadLua() values.onAnyChange(function() Heard.n = Heard.n + 1 end) end
--| run
ReloadLua() ReloadLua()
entity.spawn("car").values.set("rpm", 1) engine.step(0)
eq(Heard.n, 1)
