-- A write that runs out of memory must not let the next one into a background save.
GameVar("Grid", function()
  local grid = {}
  for i = 1, 3e6 do grid[i] = true end
  return grid
end)

local function write() Grid[#Grid] = "late" end

function Test()
  NewGame()
  SaveGameAsync("slot"):Wait()
  Grid[1] = true
  FillHeap(8000)
  local save = SaveGameAsync("slot")
  pcall(write)
  pcall(write)
  FreeHeap()
  save:Wait()
  LoadGame("slot")
  assert(Grid[#Grid] == true, "the save holds a later write")
end
