-- The numbers are in data/, where a designer tunes them. A save holds a reference to an asset or a
-- row, so a balance patch reaches the buildings that already stand.

DataType("colony.Rules", {
  { "starting_gold", "int", min = 0 },
  { "starting_food", "int", min = 0 },
  { "price", "int", min = 1, live = true },
  { "storm_chance", "float", min = 0, max = 1, live = true },
})

DataType("colony.Building", {
  { "name", "string" },
  { "cost", "int", min = 0 },
  { "makes", "enum", values = { "food", "wood" } },
  { "amount", "int", min = 0 },
})

Rules = data.asset("data/rules")
Blueprints = data.table("data/buildings")
