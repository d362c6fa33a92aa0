local TOWN = [[
  GameVar("Bag", {})
  MapVar("Chest", Fields{ open = false, lock = "iron" })
  MapVar("Ticks", 0)
  MapVar("Rings", 0)
  MapVar("Worker", false)
  MapVar("Cache", {})
  PersistableGlobals.Cache = false
  GameVar("Log", {})
  function Tick()
    while true do
      Sleep(1000)
      Ticks = Ticks + 1
    end
  end
  MapRepeat("Ring", 400, function() Rings = Rings + 1 end)
  function OnMsg.NewMap(name)
    table.insert(Log, "new " .. name)
    if name ~= "cave" then KeepMap() end
    Worker = MapThread(Tick)
  end
  function OnMsg.ReturnToMap(name) table.insert(Log, "back " .. name) end
  function OnMsg.DoneMap() Chest.left = GetMapName() end
]]

test("a kept map comes back as it was left, and no time has passed in it", function()
  play(TOWN, [[
    NewGame()
    ChangeMap("town")
    local chest, worker = Chest, Worker
    Cache.warm = true
    engine.step(2.5)
    ChangeMap("cave")
    names(KeptMaps(), "town")
    eq(IsValidThread(worker), true)
    eq(#Threads(), 1)
    engine.step(10.1)
    ChangeMap("town")
    eq(Chest, chest) eq(Worker, worker) eq(Chest.left, "town") eq(Cache.warm, nil)
    engine.step(0.25)
    eq(Ticks, 2) eq(Rings, 6)
    engine.step(0.25)
    eq(Ticks, 3) eq(Rings, 7)
    ChangeMap("town")
    ChangeMap("cave")
    eq(Ticks, 0)
    names(Log, "new town new cave back town back town new cave")
    eq(ForgetMap("town"), true)
    eq(IsValidThread(worker), false)
    ChangeMap("town")
    eq(Ticks, 0)
    ForgetMap("town")
    ChangeMap("port")
    names(KeptMaps(), "")
    worker = Worker
    ChangeMap("cave")
    NewGame()
    names(KeptMaps(), "")
    eq(IsValidThread(worker), false)
    fails("no map is running", KeepMap)
    fails("only by a fixup", ForEachMap, print)
  ]])
end)

test("nothing wakes a kept map's threads, and one that leaves its map waits for the return", function()
  play([[
    MapVar("Heard", 0)
    GameVar("Door", false)
    function OnMsg.NewMap(name)
      if name ~= "town" then return end
      KeepMap()
      MapThread(function() while true do WaitMsg("Bell") Heard = Heard + 1 end end)
      Door = MapThread(function() WaitWakeup() ChangeMap("cave") Heard = Heard + 10 WaitWakeup() end)
    end
  ]], [[
    NewGame() ChangeMap("town") engine.step(0)
    Wakeup(Door) engine.step(1)
    eq(GetMapName(), "cave") eq(Heard, 0)
    Msg("Bell") eq(Wakeup(Door), false) engine.step(1)
    SaveGame("a") LoadGame("a")
    ChangeMap("town") engine.step(1)
    eq(Heard, 10)
    Msg("Bell") engine.step(1)
    eq(Heard, 11)
  ]])
end)

test("kept maps are saved, linked to the game, and patched like the running one", function()
  play(TOWN .. "MapVar('Old', 1) MapVar('Crate', Fields{ a = 1 })", [[
    NewGame()
    ChangeMap("town") Old = 7 Bag[1] = Chest Chest.lock = nil engine.step(2.5)
    ChangeMap("port") Old = 8
    SaveGameAsync("a"):Wait()
  ]])
  play(TOWN:gsub("open = false", "open = false, loot = 3") .. [[
    MapVar("New", 0) MapVar("Later", 5) MapVar("Box", Fields{ a = 1, b = 2 })
    function SavegameFixups.Rename()
      ForEachMap(function(name, old)
        assert(name == GetMapName())
        New, Box = old.Old, old.Crate
        Chest.threads = #Threads()
      end)
    end
  ]], [[
    local report = LoadGame("a")
    names(report.discarded, "Old Crate <maps>.town.Old <maps>.town.Crate")
    names(report.defaulted, "Cache New Later Box Chest.loot <maps>.town.Chest.loot Box.b <maps>.town.Box.b")
    eq(New, 8)
    SaveGame("b") LoadGame("b")
    ChangeMap("town")
    eq(Chest, Bag[1]) eq(Chest.loot, 3) eq(Chest.lock, nil) eq(Chest.threads, 1)
    eq(New, 7) eq(Later, 5) eq(Box.b, 2) eq(Ticks, 2)
    engine.step(0.5)
    eq(Ticks, 3)
    names(KeptMaps(), "port")
  ]])
end)

test("a reload reaches kept maps, and a failed load or return leaves them", function()
  play(TOWN, [[NewGame() SaveGame("old")]])
  play(TOWN .. "function SavegameFixups.Bad() error('no') end", [=[
    NewGame() ChangeMap("town") Chest.open = true engine.step(0.5) ChangeMap("cave")
    fails("the fixup Bad", LoadGame, "old")
    write("main", [==[]=] .. TOWN:gsub("open = false", "open = false, loot = 3"):gsub("Ticks %+ 1", "Ticks + 10") .. [=[
      MapVar("Fussy", function() return assert(not Bag.broken, "not now") end)
    ]==])
    ReloadLua()
    Bag.broken = true
    fails("not now", ChangeMap, "town")
    names(KeptMaps(), "town")
    Bag.broken = false
    ChangeMap("town")
    engine.step(0.5)
    eq(Chest.open, true) eq(Chest.loot, 3) eq(Ticks, 10)
  ]=])
end)

test("a kept map's thread that does not fit fails the load, unless a fixup deletes it", function()
  play(TOWN, [[NewGame() ChangeMap("town") engine.step(0.5) ChangeMap("cave") DeleteThread(Worker) SaveGame("a")]])
  local patched = TOWN:gsub("function Tick%(%).-\n  end\n", "function Tick() end\n")
  play(patched, [[fails("does not fit", LoadGame, "a")]])
  play(patched .. "function SavegameFixups.F() ForEachMap(function() DeleteThread(Worker) Worker = false end) end", [[
    LoadGame("a") SaveGame("b") ChangeMap("town")
  ]])
end)
