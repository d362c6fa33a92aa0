-- What brings older saves up to date. Each fixup runs once in a playthrough, in this order.

-- Version 2 renamed a variable.
function SavegameFixups.MoneyBecomesGold(old)
  Gold = old.Money
end

-- Version 2 remapped an enum.
function SavegameFixups.MoodsBecomeWords()
  local words = { "glum", "content", "cheerful" }
  for _, person in ipairs(People) do person.mood = words[person.mood] end
end

-- Version 3 changed a representation: a list of piles became amounts by good.
function SavegameFixups.StoresByGood(old)
  Stores = {}
  for _, pile in ipairs(old.Stores) do Stores[pile.good] = pile.amount end
end

-- Version 3 removed content. Players get back what their shrines cost.
function SavegameFixups.ShrinesAreRefunded()
  for i = #Buildings, 1, -1 do
    local building = Buildings[i]
    if building.kind.id == "shrine" then
      Gold = Gold + building.kind.cost
      if building.worker then building.worker.workplace = false end
      table.remove(Buildings, i)
    end
  end
end

-- Version 3 renamed a class.
Permanent("Settler", Colonist)

-- Version 3 moved the kinds of building from a Lua table to a data table. An older save brings
-- copies of the old ones.
function SavegameFixups.KindsBecomeRows()
  for _, building in ipairs(Buildings) do building.kind = Blueprints:Row(building.kind.id) end
end
