-- Plays a few days, saves, plays on, and loads. From the root of the checkout:
--   ./keepsake run examples/colony/game examples/colony/demo.lua

local function show(what)
  print(("%-12s day %d in the %s: %d people, %d buildings, %d gold, %d food, %d wood"):format(
    what, Day, GetMapName(), #People, #Buildings, Gold, Stock("food"), Stock("wood")))
end

local function playOn()
  ChangeMap("forest")
  Gather()
  Sell("wood")
  Welcome()
  for _ = 1, 3 do EndDay() end
end

NewGame()
math.randomseed(7)
show("New game")

Build("farm")
Build("sawmill")
for _ = 1, 3 do EndDay() end
SaveGame("colony-demo")
show("Saved")

playOn()
show("Played on")

local report = LoadGame("colony-demo")
show("Loaded")
print("             restored " .. table.concat(report.restored, ", "))
local ada = People[1]
assert(getmetatable(ada) == Colonist and ada.workplace.worker == ada)
print(("             %s is %s, and still works at the %s"):format(ada.name, ada.mood, ada.workplace.kind.name))

-- The save holds the state of math.random too, so the same moves meet the same weather.
playOn()
show("Played again")
