BuildingKinds = {
  farm = { id = "farm", cost = 20, makes = "food", amount = 4 },
  sawmill = { id = "sawmill", cost = 30, makes = "wood", amount = 2 },
  shrine = { id = "shrine", cost = 25, makes = "food", amount = 1 },
}

GameVar("Money", 100)
GameVar("Buildings", {})
GameVar("Stores", { { good = "food", amount = 12 } })

function Stock(good)
  for _, pile in ipairs(Stores) do
    if pile.good == good then return pile.amount end
  end
  return 0
end

function AddStock(good, amount)
  for _, pile in ipairs(Stores) do
    if pile.good == good then
      pile.amount = pile.amount + amount
      return
    end
  end
  table.insert(Stores, { good = good, amount = amount })
end

function Build(id)
  local kind = BuildingKinds[id]
  if not kind or Money < kind.cost then return false end
  Money = Money - kind.cost
  local building = { kind = kind, worker = false }
  table.insert(Buildings, building)
  return building
end

function Sell(good)
  local amount = Stock(good)
  AddStock(good, -amount)
  Money = Money + amount * 3
end
