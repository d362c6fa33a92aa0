-- By class of the stubs, values of a running game that have all its members between them.
NewGame()
ChangeMap("town")
local thread = GameThread(function() Sleep(1000) end)
engine.step(0.1)
local frame = ThreadFrames(thread)[1]
DeleteThread(thread)

local background = SaveGameAsync("one")
background:Wait()
local newest = LoadNewest()
local slots = ListSaves()

local car = entity.spawn("car", entity.spawn("road"))
car.values.declare("rpm", { default = 1, replicate = 5 })
ui.registerScreen("dash", { type = "label" })
data.tune("lamp", "glow", 2)

local samples = {
  BackgroundSave = { background },
  Binding = { car.values.bind("rpm") },
  Color = { data.asset("lamp").tint },
  Component = { car.component.add("Audio") },
  Components = { car.component },
  Connection = { values.onAnyChange(print) },
  Data = { data.asset("nothing") },
  DataTable = { data.table("lamps") },
  Entity = { car },
  EntityValues = { car.values },
  Frame = { frame },
  Material = { renderer.material.create({ shader = "pbr" }, "paint") },
  Materials = { renderer.material },
  NewestReport = { newest },
  PassedOver = newest.passed_over,
  ProfileReport = { ProfileReport },
  ReplicationStats = { values.stats().replication },
  Report = { LoadGame("one") },
  SavedMod = slots[1].mods,
  Slot = slots,
  Tuning = data.tuning(),
  ValueState = { car.values.describe().rpm },
  ValueStats = { values.stats() },
  Vector = { vector.create(1, 2) },
  Widget = { ui.screen("dash") },
  luajava = { luajava },
}

local byClass = { keepsake = { (require "keepsake") } }
for name, values in pairs(samples) do byClass["keepsake." .. name] = values end
for module in pairs(package.preload) do byClass[module] = { (require(module)) } end
return byClass
