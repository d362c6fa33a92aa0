--| file main.lua
DataType("demo.Stats", {
  { "speed", "float", default = 1, min = 0, max = 10, live = true },
  { "damage", "int", default = 2 },
  { "name", "string" },
  { "tint", "color", live = true },
  { "offset", "vector", live = true },
  { "stance", "enum", values = { "calm", "angry" } },
  { "next", "asset", live = true },
  { "drops", "list", of = "asset" },
  { "waves", "list", of = "struct", fields = { { "count", "int" } }, live = true },
  { "knockback", "struct", fields = { { "force", "float", max = 5, live = true } } },
})
GameVar("Held", {})
GameVar("Start", { foe = data.asset("basic") })
function read(path) local f = assert(io.open(folder .. path)) local text = f:read("*a") f:close() return text end
function move(from, to) assert(os.rename(folder .. from, folder .. to)) end
function id(n) return ("%032x"):format(n) end
--| file basic.aedata
data type="demo.Stats" { damage=4 name="é😀" next=asset("00000000000000000000000000000002") }
--| file basic.aedata.meta
meta version=1 { id="00000000000000000000000000000001" }
--| file foes/fast.aedata
data type="Stats" base=asset("00000000000000000000000000000001") {
  speed=5 tint=#ff0033ff offset=[1, 2] stance=angry knockback={ force=2.5 } waves=[{ count=1 }, { count=2 }]
  next=asset("00000000000000000000000000000001")
  drops=[asset("00000000000000000000000000000003"), asset("00000000000000000000000000000004"), asset("")]
}
--| file foes/fast.aedata.meta
meta version=1 { id="00000000000000000000000000000002" }
--| file loot.aetable
table type="demo.Stats" { row "goblin" { speed=3 waves=[{ count=7 }] } row "7" { } }
--| file loot.aetable.meta
meta version=1 { id="00000000000000000000000000000003" }
--| file icon.png
--| file icon.png.meta
meta version=1 { id="00000000000000000000000000000004" }

--- scripts see every field
--| run
local fast = data.asset("foes/fast")
eq(fast, data.asset(id(2))) eq(tostring(fast), 'the data asset "foes/fast"')
eq(fast.speed, 5) eq(fast.damage, 4) eq(fast.name, "é😀") eq(fast.stance, "angry") eq(rawget(fast, "other"), nil)
eq(fast.tint.r, 1) eq(fast.tint.b, 0.2) eq(fast.offset, vector.create(1, 2, 0)) eq(fast.knockback.force, 2.5)
eq(#fast.waves, 2) eq(fast.waves[2].count, 2)
local names = {}
for name in pairs(fast) do names[#names + 1] = name end
eq(table.concat(names, " "), "speed damage name tint offset stance next drops waves knockback")

--- an asset is read-only at any depth
--| run
local fast = data.asset("foes/fast")
local remedy = ": it is read-only.\nChange a Copy(), or tune a live field with data.tune."
fails('Cannot assign to "speed" of the data asset "foes/fast"' .. remedy, function() fast.speed = 1 end)
fails('Cannot assign to "count" of waves[1] of the data asset "foes/fast"' .. remedy, rawset, fast.waves[1], "count", 5)
fails('Cannot assign to "new" of the row "7" of the data table "loot"' .. remedy,
  function() data.table("loot"):Row("7").new = 1 end)
eq(pcall(table.insert, fast.waves, 1), false) eq(pcall(table.remove, fast.waves), false)
eq(pcall(setmetatable, fast, {}), false) eq(#fast.waves, 2)

--- an asset field reads as what it points at
--| run
local fast = data.asset("foes/fast")
eq(fast.next, data.asset("basic")) eq(fast.next.next, fast) eq(fast.drops[1], data.table("loot"))
eq(fast.drops[2].path, "icon.png") eq(fast.drops[2].id, id(4))
eq(data.exists(fast.next), true) eq(data.exists(fast.drops[3]), false)
eq(data.exists("loot"), true) eq(data.exists("dragon"), false)

--- what is missing raises AES6004
--| run
fails('AES6004: drops[3] of the data asset "foes/fast" is an empty reference. (LINE)',
  function() return data.asset("foes/fast").drops[3].speed end)
fails('AES6004: there is no data asset "../dragon". (LINE)', data.asset, "../dragon")
fails('AES6004: there is no data table "basic". (LINE)', data.table, "basic")
fails('AES6004: the data table "loot" has no row "dragon". (LINE)',
  function() return data.table("loot"):Row("dragon") end)

--- tables have rows in order
--| run
local loot = data.table("loot")
eq(loot:Len(), 2) eq(loot:Has("goblin"), true) eq(loot:Has("dragon"), false) eq(loot:Row(7), loot:Row("7"))
eq(loot:Row("goblin").damage, 2) eq(loot:Rows()[1], loot:Row("goblin")) eq(#loot:Rows(), 2) eq(loot:Rows()[2].id, "7")
local seen = ""
for row, fields in loot:Rows() do seen = seen .. row .. "=" .. fields.speed .. " " end
eq(seen, "goblin=3 7=1 ")
fails("Row needs a data asset, table or row.\nCall it with a colon, as in x:Row().", loot.Row, "goblin")

--- a copy is plain state
--| run
NewGame()
local fast = data.asset("foes/fast")
Held = fast:Copy()
Held.waves[1].count = 9 Held.tint.r = 0
eq(getmetatable(Held), nil) eq(fast.waves[1].count, 1) eq(Held.next, data.asset("basic"))
eq(data.table("loot"):Copy().goblin.waves[1].count, 7)
SaveGame("one")
--| file foes/fast.aedata
data type="Stats" { }
--| run
LoadGame("one")
eq(Held.speed, 5) eq(Held.waves[1].count, 9) eq(Held.next, data.asset("basic")) eq(Held.drops[2].path, "icon.png")
eq(data.exists(Held.drops[3]), false)

--- a patch and a rename reach old saves
--| run
NewGame()
local fast, loot = data.asset("foes/fast"), data.table("loot")
eq(Start.foe, data.asset("basic"))
Held = { fast, loot, loot:Row("goblin"), fast.waves[2], loot:Row("goblin").waves, loot:Rows(), kills = { [fast] = 3 } }
SaveGame("one")
move("foes/fast.aedata.meta", "quick.aedata.meta")
--| file quick.aedata
data type="Stats" { speed=6 waves=[{ }, { count=8 }] }
--| file loot.aetable
table type="Stats" { row "goblin" { speed=4 } }
--| run
LoadGame("one")
local quick, loot = data.asset("quick"), data.table("loot")
eq(Held[1], quick) eq(Held[2], loot) eq(Held[3], loot:Row("goblin")) eq(Held[3].speed, 4)
eq(Held[4], quick.waves[2]) eq(#Held[5], 0) eq(#Held[6], 1) eq(Held.kills[quick], 3) eq(Start.foe, data.asset("basic"))

--- a missing asset or row fails the load
--| file spare.aedata
data type="Stats" { }
--| run
NewGame() Held = { asset = data.asset("spare"), row = data.table("loot"):Row("7") } SaveGame("one")
os.remove(folder .. "spare.aedata")
--| file loot.aetable
table type="Stats" { }
--| run
NewGame() Held.mine = true
fails('Cannot load "one": AES6004: the game no longer has the data asset "spare", which Held.asset needs.\n'
  .. "Bring it back, or discard the variable.\n"
  .. 'Also, AES6004: the game no longer has the row "7" of the data table "loot", which Held.row needs.\n'
  .. "Bring it back, or discard the variable.", LoadGame, "one")
eq(Held.mine, true)
--| file main.lua
DataType("Stats", {})
--| file basic.aedata
data type="Stats" { }
--| file foes/fast.aedata
data type="Stats" { }
--| run
eq(LoadGame("one").discarded[1], "Held")

--- a reload reads the files again, and references follow
--| run
NewGame()
local fast, loot = data.asset("foes/fast"), data.table("loot")
local waves, second, goblin, seven = fast.waves, fast.waves[2], loot:Row("goblin"), loot:Row("7")
Held = { fast, goblin }
write("foes/fast.aedata", 'data type="Stats" { speed=6 waves=[{ count=3 }] }')
write("loot.aetable", 'table type="Stats" { row "goblin" { speed=4 } }')
eq(fast.speed, 5)
ReloadLua()
eq(Held[1], data.asset("foes/fast")) eq(fast.speed, 6) eq(fast.waves, waves) eq(waves[1].count, 3) eq(#waves, 1)
eq(goblin.speed, 4) eq(loot:Len(), 1)
fails('AES6004: the game no longer has waves[2] of the data asset "foes/fast". (LINE)', function() return second.count end)
fails('AES6004: the game no longer has the row "7" of the data table "loot". (LINE)', pairs, seven)

--- a reload is all or nothing
--| run
NewGame()
local fast, loot, main = data.asset("foes/fast"), data.table("loot"), read("main.lua")
Held.row = loot:Row("7")
data.tune(fast, "knockback.force", 1)
local function unchanged() eq(fast.speed, 5) eq(fast.knockback.force, 1) eq(Held.row.damage, 2) eq(loot:Len(), 2) end
write("foes/fast.aedata", 'data type="Stats" { speed=6 }')
write("main.lua", main .. 'assert(data.asset("foes/fast").speed == 6) error("no", 0)')
fails("Cannot reload the scripts: no", ReloadLua) unchanged()
write("main.lua", main) write("bad.aedata", 'data type="Other" { }')
fails("Cannot reload the scripts: Cannot start play until the data assets can be read:\n"
  .. 'bad.aedata:1:11: unknown type "Other"; the types are demo.Stats', ReloadLua) unchanged()
os.remove(folder .. "bad.aedata") write("loot.aetable", 'table type="Stats" { }')
fails('Cannot reload the scripts: AES6004: the game no longer has the row "7" of the data table "loot", which Held.row needs.\n'
  .. "Bring it back, or take it out of the variable first.", ReloadLua) unchanged()
Held.row = nil ReloadLua()
eq(fast.speed, 6) eq(fast.knockback.force, 1)

--- tuning applies at once, to heirs too
--| file heir.aedata
data type="Stats" base=asset("00000000000000000000000000000001") { }
--| run
local basic, heir, fast = data.asset("basic"), data.asset("heir"), data.asset("foes/fast")
local knockback = heir.knockback
data.tune("basic", "speed", 2) data.tune(basic, "knockback", { force = 4 })
eq(basic.speed, 2) eq(heir.speed, 2) eq(fast.speed, 5) eq(knockback.force, 4)
data.tune(heir, "speed", 3) data.tune(basic, "speed", 4) eq(heir.speed, 3)
data.tune(heir, "tint", { r = 1, g = 0.2, b = 0 }) eq(heir.tint.g, 0.2)
data.tune(heir, "waves", fast.waves) eq(heir.waves[2].count, 2)
data.tune(heir, "next", data.table("loot")) eq(heir.next:Len(), 2)
fails("Cannot tune basic: speed is 11, out of range: above its max of 10.", data.tune, basic, "speed", 11)
fails("Cannot tune basic: damage is not a live field.", data.tune, basic, "damage", 1)
fails('Cannot tune the row "7" of the data table "loot": tables are read-only in play.',
  data.tune, data.table("loot"):Row("7"), "speed", 1)
eq(basic.speed, 4)

--- a script may tune the asset that it walks
--| run
local fast, count = data.asset("foes/fast"), 0
for _ in pairs(fast) do
  count = count + 1
  data.tune(fast, "speed", count)
end
eq(count, 10) eq(fast.speed, 10)

--- when play stops, tuning is listed and then kept or discarded
--| run
local fast, before = data.asset("foes/fast"), read("foes/fast.aedata")
data.tune(fast, "speed", 7)
fails("Cannot keep the tuning in play. Stop play first.", data.keepTuning)
engine.setMode("edit")
fails("Cannot tune foes/fast: the game is not in play.", data.tune, fast, "speed", 8)
local change = data.tuning()[1]
eq(#data.tuning(), 1) eq(change.asset, fast) eq(change.field, "speed") eq(change.before, 5) eq(change.after, 7)
data.discardTuning() eq(fast.speed, 5) eq(read("foes/fast.aedata"), before)
engine.setMode("play") data.tune(fast, "speed", 8) data.tune(fast, "offset", vector.create(3, 4))
engine.setMode("edit") data.keepTuning()
eq(#data.tuning(), 0) assert(read("foes/fast.aedata"):find("offset=[3, 4]", 1, true))
--| run
eq(data.asset("foes/fast").speed, 8)

--- entering play reports the problems, and a blocking one keeps the mode
--| run
local car = entity.spawn("car")
engine.setMode("edit") car.values.set("a", 1)
write("bad.aedata", 'data type="Other" { }') ReloadLua()
fails("Cannot start play until the data assets can be read:\n"
  .. 'bad.aedata:1:11: unknown type "Other"; the types are demo.Stats', engine.setMode, "play")
eq(engine.mode(), "edit") eq(car.values.get("a"), 1)
write("bad.aedata", 'data type="Stats" { speed=50 }') ReloadLua()
engine.setMode("play")
eq(notice(), "bad.aedata:1:27: speed is 50, out of range: above its max of 10") eq(data.asset("bad").speed, 50)

--- a chain of references may be long
--| run
for n = 10, 1500 do
  write("chain/" .. n .. ".aedata", ('data type="Stats" { damage=%d next=asset("%s") }'):format(n, id(n < 1500 and n + 1 or 10)))
  write("chain/" .. n .. ".aedata.meta", ('meta version=1 { id="%s" }'):format(id(n)))
end
ReloadLua()
local link = data.asset("chain/10")
for _ = 1, 1490 do link = link.next end
eq(link.damage, 1500)

--- an asset can be a metatable
--| run
GameVar("Odd") NewGame() Odd = setmetatable({}, data.asset("foes/fast")) SaveGame("one")
--| run
GameVar("Odd") LoadGame("one") eq(getmetatable(Odd), data.asset("foes/fast"))
