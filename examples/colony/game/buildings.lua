-- Saves hold these by name, so a balance patch reaches the buildings that already stand.
BuildingKinds = Permanent("BuildingKinds", {
  farm = { id = "farm", cost = 20, makes = "food", amount = 5 },
  sawmill = { id = "sawmill", cost = 30, makes = "wood", amount = 2 },
})

GameVar("Gold", 100)
GameVar("Buildings", {})
GameVar("Stores", { food = 12 })

function Stock(good)
  return Stores[good] or 0
end

function AddStock(good, amount)
  Stores[good] = Stock(good) + amount
end

function Build(id)
  local kind = BuildingKinds[id]
  if not kind or Gold < kind.cost then return false end
  Gold = Gold - kind.cost
  local building = { kind = kind, worker = false }
  table.insert(Buildings, building)
  return building
end

function Sell(good)
  local amount = Stock(good)
  AddStock(good, -amount)
  Gold = Gold + amount * 3
end
