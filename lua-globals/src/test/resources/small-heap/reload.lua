-- Wherever a reload runs out of memory, the game is whole on the old scripts or the new.
Unit = {}
Unit.__index = Unit
function Unit.Act() end

GameVar("Units", function()
  local units = {}
  for i = 1, 20000 do
    local unit = setmetatable({ act = Unit.Act }, Unit)
    for slot = 1, 60 do unit[slot] = true end
    units[i] = unit
  end
  return units
end)

function Test()
  NewGame()
  ReloadLua()
  local failures = 0
  for spare = 1000, 15000, 1000 do
    FillHeap(spare)
    local ok, problem = pcall(ReloadLua)
    FreeHeap()
    assert(ok or problem:find("memory"), problem)
    failures = failures + (ok and 0 or 1)
    for _, unit in ipairs(Units) do
      assert(getmetatable(unit) == Unit and unit.act == Unit.Act, "half reloaded with " .. spare .. " kB")
    end
    SaveGame("slot")
  end
  assert(failures > 0 and failures < 15, failures)
end
