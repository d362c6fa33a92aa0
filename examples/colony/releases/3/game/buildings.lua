GameVar("Gold", function() return Rules.starting_gold end)
GameVar("Buildings", {})
GameVar("Stores", function() return { food = Rules.starting_food } end)

function Stock(good)
  return Stores[good] or 0
end

function AddStock(good, amount)
  Stores[good] = Stock(good) + amount
end

function Build(id)
  local kind = Blueprints:Has(id) and Blueprints:Row(id)
  if not kind or Gold < kind.cost then return false end
  Gold = Gold - kind.cost
  local building = { kind = kind, worker = false }
  table.insert(Buildings, building)
  return building
end

function Sell(good)
  local amount = Stock(good)
  AddStock(good, -amount)
  Gold = Gold + amount * Rules.price
end
