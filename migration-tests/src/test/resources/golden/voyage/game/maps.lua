MapVar("Chest", Fields{ coins = 0, locked = true })
MapVar("Drips", 0)
MapRepeat("drip", 100, function() Drips = Drips + 1 end)

local function fuse()
  Sleep(300)
  Chest.blown = true
end

function PlayMaps()
  ChangeMap("cove")
  KeepMap()
  Chest.coins = 12
  Chest.locked = nil
  Chest.owner = Crew.mate
  MapThread(fuse)
  engine.step(0.125)
  ChangeMap("sea")
  KeepMap()
  Chest.coins = 1
end

function CheckMaps()
  Same(GetMapName(), "sea")
  Same(table.concat(KeptMaps(), " "), "cove")
  engine.step(5)
  ChangeMap("cove")
  Same(Chest.coins, 12)
  Same(Chest.locked, nil)
  Same(Chest.owner, Crew.mate)
  Same(Drips, 1)
  engine.step(0.125)
  Same(Drips, 2)
  Same(Chest.blown, nil)
  engine.step(0.125)
  Same(Chest.blown, true)
  ChangeMap("sea")
  Same(Chest.coins, 1)
end
