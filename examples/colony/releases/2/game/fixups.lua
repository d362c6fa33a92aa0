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
