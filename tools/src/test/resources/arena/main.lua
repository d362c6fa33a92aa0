-- A small game with one of everything that the inspector shows.
DataType("arena.Enemy", {
  { "title", "string" },
  { "speed", "float", default = 1, min = 0, max = 10, live = true },
  { "damage", "int", min = 0 },
  { "flying", "bool" },
  { "tint", "color", live = true },
  { "stance", "enum", values = { "calm", "angry" } },
  { "muzzle", "vector" },
  { "loot", "asset" },
  { "taunts", "list", of = "string" },
  { "knockback", "struct", fields = { { "force", "float", min = 0, max = 5, live = true }, { "stuns", "bool" } } },
})

DataType("arena.Loot", {
  { "label", "string" },
  { "weight", "int", default = 1, min = 0, max = 100 },
  { "price", "float" },
  { "rarity", "enum", values = { "common", "rare", "epic" } },
  { "stacks", "bool" },
  { "tags", "list", of = "string" },
})

Fighter = {}
Fighter.__index = Fighter

GameVar("Gold", 125)
GameVar("Party", function()
  local ada = setmetatable({ name = "Ada", health = 30, bag = { "rope", "lamp" } }, Fighter)
  ada.friend = setmetatable({ name = "Brom", health = 42, friend = ada }, Fighter)
  return { ada, ada.friend }
end)

car = entity.spawn("car")
car.values.declare("rpm", { default = 900, replicate = 20 })
car.values.set("brake", false)

ui.registerScreen("dashboard", { type = "column", children = {
  { type = "label", props = { text = values.bind(car, "rpm", { format = "%d rpm" }) } },
  { type = "progress", props = { value = values.bind(car, "rpm"), max = 7000 } },
  { type = "checkbox", props = { text = "Brake", checked = values.bind(car, "brake") } },
} })
