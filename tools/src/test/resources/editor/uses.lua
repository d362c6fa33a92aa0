-- A comment names the warning that its line must get. No other line may get one.

-- Variables
Bag.axe = 1
Odd.noise = 1 -- inject-field
Target = entity.spawn("crab")
Target = false
ChangeMap(Names[1])
Sleep(Names[1]) -- param-type-mismatch
print(Odd["two words"], Odd.private, Odd.sound)
print(Odd.soud) -- undefined-field
ChangeMap(Odd.sound) -- param-type-mismatch
Mods.fishing.Cast()
ChangeMap(Mods.fishing.Score) -- param-type-mismatch
Removed() -- undefined-global

-- Functions, and one that the game has replaced
Sleep("long") -- param-type-mismatch
Wakeup(7, 30)
require("keepsake").Wakeup(7) -- param-type-mismatch
require("keepsake.ui").screen(1) -- param-type-mismatch
LoadGame(QuickSave{ display_name = "Noon", day = 1 })
print(SaveGameAsync("one"):Wait(), ListSaves()[1].display_name)
print(ListSaves()[1].displayName) -- undefined-field
engine.setMode("pause") -- param-type-mismatch
entity.spawn("car").values.set("rpm", print) -- param-type-mismatch

-- Messages
function OnMsg.NewMap(name) ChangeMap(name) end
function OnMsg.NewMap(name) Sleep(name) end -- param-type-mismatch
function OnMsg.LoadGame(report) print(report.restore) end -- undefined-field
function OnMsg.Fell(height, place) print(height, place) end
function OnMsg.CanSaveGameQuery(query) query.reason = "in combat" end
function SavegameFixups.Rename(old) Names = old.People end

-- Data
local fast = data.asset("fast")
print(fast.speed, fast.tint.r, fast:Copy(), fast.drops:Copy(), #fast.drops)
print(fast.drops[1].cont) -- undefined-field
for _, drop in ipairs(fast.drops) do print(drop.cont) end -- undefined-field
print(data.asset("it's ]] here").private, data.asset("it's ]] here").sound)
print(data.asset("it's ]] here").speed) -- undefined-field
print(data.asset(Names[1]).anything, data.asset("new").anything)
data.tune(fast, "speed", 2)

local waves = data.table("waves")
print(#waves, waves:Len(), waves:Has(1), waves:Row("first").id, #waves:Rows())
print(waves:Row("first").sped) -- undefined-field
for _, row in ipairs(waves:Rows()) do print(row.sped) end -- undefined-field
for id, row in waves:Rows() do print(id:upper(), row.speed) end
for id, row in data.table(Names[1]):Rows() do print(id, row.anything) end

-- A play file
---@type keepsake.Actions
local actions = {
  travel = function(random) ChangeMap(Names[random(#Names)]) end,
  wander = function(random) ChangeMap(random(2)) end, -- param-type-mismatch
}
return actions
