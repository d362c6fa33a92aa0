GameVar("Day", 1)
GameVar("Options", Fields{ alerts = Fields{ hunger = true, storms = true } })

local function Storm()
  AddStock("wood", -math.ceil(Stock("wood") / 2))
  if Options.alerts.storms then Msg("Alert", "A storm took half of the wood.") end
end

function EndDay()
  for _, person in ipairs(People) do person:Work() end
  for _, person in ipairs(People) do person:Eat() end
  if math.random() < Rules.storm_chance then Storm() end
  if Options.alerts.hunger and Stock("food") == 0 then Msg("Alert", "The food has run out.") end
  Day = Day + 1
end
