-- A blocking save that runs out of memory fails as any other does.
GameVar("World", function()
  local world = {}
  for i = 1, 200000 do world[i] = { i / 7 } end
  return world
end)

local heard = {}
function OnMsg.SaveGameFailed(_, message) heard[#heard + 1] = message end

function Test()
  NewGame()
  SaveGame("slot")
  local failures = 0
  for spare = 1000, 13000, 2000 do
    FillHeap(spare)
    local ok, problem = pcall(SaveGame, "slot")
    FreeHeap()
    assert(ok or problem:find('Cannot save "slot": Java ran out of memory.', 1, true), problem)
    failures = failures + (ok and 0 or 1)
    assert(#heard == failures)
  end
  assert(failures > 0)
  LoadGame("slot")
  assert(#World == 200000)
end
