-- What a player can do, in any version. `keepsake compat` strings these together at random.
-- random(n) is a whole number from 1 to n.

local function pick(random, choices)
  return choices[random(#choices)]
end

return {
  build = function(random) Build(pick(random, { "farm", "sawmill", "shrine" })) end,
  welcome = function() Welcome() end,
  gather = function() Gather() end,
  sell = function(random) Sell(pick(random, { "wood", "food" })) end,
  travel = function(random) ChangeMap(pick(random, { "valley", "forest" })) end,
  mute = function() Options.alerts.hunger = not Options.alerts.hunger end,
  search = function() return SendSearchParty and SendSearchParty() end,
  sleep = function() EndDay() end,
}
