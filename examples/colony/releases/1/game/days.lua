GameVar("Day", 1)
GameVar("Options", Fields{ alerts = Fields{ hunger = true } })

function EndDay()
  for _, person in ipairs(People) do person:Work() end
  for _, person in ipairs(People) do person:Eat() end
  if Options.alerts.hunger and Stock("food") == 0 then Msg("Alert", "The food has run out.") end
  Day = Day + 1
end
