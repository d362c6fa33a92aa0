--| file main.lua

--- fields start at their defaults, or at zero
--| file main.lua
DataType("demo.All", {
  { "on", "bool" }, { "count", "int" }, { "text", "string" }, { "mood", "enum", values = { "calm", "angry" } },
  { "tags", "list", of = "string" }, { "link", "asset" },
  { "big", "int", default = 2 ^ 40 }, { "tint", "color", default = "#ff000080" },
  { "at", "vector", default = vector.create(1, 2, 3) }, { "size", "vector", default = { 1, 2, 3, 4 } },
  { "moods", "list", of = "enum", values = { "calm", "angry" }, default = { "angry" } },
  { "grid", "list", of = { "list", of = "int" }, default = { { 1 }, {} } },
  { "hit", "struct", fields = { { "force", "float", default = 2 }, { "stun", "bool" } }, default = { stun = true } },
})
--| file a.aedata
data type="All" { }
--| run
local a = data.asset("a")
eq(a.on, false) eq(a.count, 0) eq(a.text, "") eq(a.mood, "calm") eq(#a.tags, 0) eq(data.exists(a.link), false)
eq(a.big, 2 ^ 40) eq(a.tint.a, 128 / 255) eq(a.at.z, 3) eq(a.size.w, 4) eq(a.moods[1], "angry")
eq(a.grid[1][1], 1) eq(#a.grid[2], 0) eq(a.hit.force, 2) eq(a.hit.stun, true)

--- a bad declaration names its fault
--| run
local function refused(why, field) fails("Cannot declare the data type T: " .. why, DataType, "T", { field }) end
refused('the type of a must be bool, int, float, string, enum, color, vector, asset, list or struct, but is "number".',
  { "a", "number" })
refused('the field a has the unknown key "maximum".\nThe keys are 1, 2, default, min, max, live, values, of, fields.',
  { "a", "int", maximum = 1 })
refused("the values of a must be a list, but is nil.", { "a", "enum" })
refused('the min of s.a must be a number, but is "0".', { "s", "struct", fields = { { "a", "int", min = "0" } } })
refused("Bad default: a is 2, out of range: above its max of 1.", { "a", "int", default = 2, max = 1 })
refused('the list a needs the type of its items.\nWrite of = "int", or for a list of lists of = { "list", of = "int" }.',
  { "a", "list" })
local loop = { "a", "struct" }
loop.fields = { loop }
refused("its fields nest too deeply, or hold themselves.", loop)
DataType("a.T", {})
fails("The data types a.T and b.T have the same short name, T. Rename one.", DataType, "b.T", {})

--- types and reads may alternate while the scripts load
--| file main.lua
DataType("First", { { "other", "asset" } })
Early = data.asset("first")
DataType("Second", { { "n", "int" } })
Seen = Early.other.n
--| file first.aedata
data type="First" { other=asset("00000000000000000000000000000001") }
--| file second.aedata
data type="Second" { n=4 }
--| file second.aedata.meta
meta version=1 { id="00000000000000000000000000000001" }
--| run
eq(Seen, 4) write("second.aedata", 'data type="Second" { n=5 }') ReloadLua() eq(Seen, 5)

--- a reload may change a type, and keeps those of a driver
--| file main.lua
DataType("T", { { "old", "int", default = 1 } })
--| file a.aedata
data type="T" { }
--| run
local a = data.asset("a")
DataType("Mine", { { "n", "int", default = 3 } })
write("main.lua", 'DataType("T", { { "new", "int", default = 2 } })') write("b.aedata", 'data type="Mine" { }')
ReloadLua()
eq(rawget(a, "old"), nil) eq(a.new, 2) eq(data.asset("b").n, 3)
