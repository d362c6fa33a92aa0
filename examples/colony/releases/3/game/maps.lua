local Maps = {
  valley = { good = "food", patches = 3 },
  forest = { good = "wood", patches = 4 },
}

-- What can be gathered here. It grows back while the colony is away.
MapVar("Patches", function()
  local map, patches = Maps[GetMapName()], {}
  for i = 1, map.patches do
    patches[i] = { good = map.good, amount = math.random(2, 5) }
  end
  return patches
end)

function Gather()
  local patch = table.remove(Patches)
  if patch then AddStock(patch.good, patch.amount) end
  return patch
end

function OnMsg.NewGame()
  ChangeMap("valley")
end
