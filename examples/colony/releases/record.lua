-- Makes the saves that are kept with a release. Run it once, when the version ships:
--   ./keepsake run examples/colony/game examples/colony/releases/record.lua --saves examples/colony/releases/4/saves

NewGame()
math.randomseed(SavegameVersion)
SaveGame("first-morning")

Build("farm")
Build("shrine")
Build("sawmill")
Welcome()
for _ = 1, 4 do EndDay() end
SaveGame("village")

ChangeMap("forest")
Gather()
Sell("food")
for _ = 1, 6 do Welcome() end
Options.alerts.hunger = false
for _ = 1, 5 do EndDay() end
SaveGame("famine")

SendSearchParty()
engine.step(1)
ChangeMap("valley")
engine.step(3)
SaveGame("searching")
