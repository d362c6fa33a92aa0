-- What brings older saves up to date. Each fixup runs once in a playthrough, in this order.
-- A save may lack any key. A new value goes into `old` too, where the later fixups look for it.

-- Version 2 renamed a variable.
function SavegameFixups.MoneyBecomesGold(old)
  if old.Money == nil then return end
  old.Gold = old.Money
  Gold = old.Gold
end

-- Version 2 remapped an enum.
function SavegameFixups.MoodsBecomeWords(old)
  local words = { "glum", "content", "cheerful" }
  for _, person in ipairs(old.People or {}) do person.mood = words[person.mood] or "content" end
end

-- Version 3 changed a representation: a list of piles became amounts by good.
function SavegameFixups.StoresByGood(old)
  if not old.Stores then return end
  local amounts = {}
  for _, pile in ipairs(old.Stores) do amounts[pile.good] = pile.amount end
  old.Stores = amounts
  Stores = old.Stores
end

-- Version 3 removed content. Players get back what their shrines cost.
function SavegameFixups.ShrinesAreRefunded(old)
  local buildings = old.Buildings or {}
  for i = #buildings, 1, -1 do
    local building = buildings[i]
    if building.kind.id == "shrine" then
      old.Gold = (old.Gold or Gold or 0) + building.kind.cost
      Gold = old.Gold
      if building.worker then building.worker.workplace = false end
      table.remove(buildings, i)
    end
  end
end

-- Version 3 renamed a class.
Permanent("Settler", Colonist)

-- Version 3 moved the kinds of building from a Lua table to a data table. An older save brings
-- copies of the old ones.
function SavegameFixups.KindsBecomeRows(old)
  for _, building in ipairs(old.Buildings or {}) do
    building.kind = Blueprints:Row(building.kind.id)
  end
end
