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
