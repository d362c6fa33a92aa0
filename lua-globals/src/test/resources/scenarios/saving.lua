local state = 'GameVar("State", {})'

test("metamethods are never called, and saving changes nothing", function()
  play([[
    local function no() error("called") end
    Trap = { __index = no, __newindex = no, __len = no, __pairs = no, __eq = no, __tostring = no }
    GameVar("State", {})
  ]], [[
    NewGame() State.t = setmetatable({ 1, 2, x = 3 }, Trap) State.u = setmetatable({}, { __index = State.t })
    local t = State.t SaveGame("a") eq(State.t, t)
    LoadGame("a") eq(rawget(State.t, "x"), 3) eq(getmetatable(State.t), Trap) eq(getmetatable(State.u).__index, State.t)
  ]])
end)

test("weak entries are kept when their weak side lives on in the save", function()
  play([[
    Def = {} function Fn() end
    GameVar("Keys", {}, weak_keys_meta) GameVar("Values", {}, weak_values_meta) GameVar("Both", {}, weak_keyvalues_meta)
    GameVar("Held", {})
  ]], [[
    NewGame()
    local outside, a, b, c = {}, {}, {}, {}
    Keys[b] = c Keys[a] = b Keys[c] = "end" Held[1] = a
    Keys[outside] = { coroutine.create(print) } Keys[Def] = 1 Keys[Fn] = 2 Keys.text = {}
    local closure = function() end Keys[closure] = 3
    Values[1] = a Values[2] = outside Values[3] = "s" Values[4] = outside Values.def = Def Values[{}] = a Values[{ closure }] = outside
    Both[a] = outside Both[outside] = a Both[b] = c
    SaveGame("a") LoadGame("a") collectgarbage()
    local function count(t) local n = 0 for _ in pairs(t) do n = n + 1 end return n end
    a = Held[1]
    eq(count(Keys), 6) eq(Keys[ Keys[ Keys[a] ] ], "end") eq(Keys[Def], 1) eq(Keys[Fn], 2)
    eq(count(Values), 4) eq(#Values, 3) eq(Values[1], a) eq(Values.def, Def)
    eq(count(Both), 1)
    a, b, c, Held[1] = nil collectgarbage() eq(count(Keys), 3)
  ]])
end)

test("each unsavable value is listed with its path and remedy, and the slot stays", function()
  play(state, [[
    NewGame() State.day = 1 SaveGame("a")
    State.squads = { {}, {}, { onHit = function() end } }
    State[coroutine.running()] = 1 State["a b"] = io.stdout State.env = _G State.exit = os.exit
    local e = fails("Cannot save State.squads[3].onHit: the function made at driver:2 has no name.\nCode from load, a driver or the console cannot be saved. Write it in one of the scripts.", SaveGame, "a")
    for _, text in ipairs{ "State<key 3>: it is a coroutine", 'State["a b"]: the userdata', "State.env: it is the table _G", "State.exit: it is a Java function" } do
      assert(e:find(text, 1, true), e)
    end
    State = {} for i = 1, 25 do State[i] = function() return i end end
    e = fails("And 5 more values cannot be saved.", SaveGame, "a")
    eq(select(2, e:gsub("Cannot save State", "")), 20)
    for i = 1, 1000 do State = { rest = State } end
    fails("State.rest.rest.rest.rest.rest.rest.rest.rest.rest.rest.rest<978 more steps>.rest", SaveGame, "a")
    LoadGame("a") eq(State.day, 1)
  ]])
end)

test("a save can name only what the game offers", function()
  play([[
    GameVar("State", {})
    Exit, Loader, Env, Out, System = os.exit, load, _G, io.stdout, luajava.bindClass("java.lang.System")
    Tools = Permanent("Tools", { remove = os.remove, os = os })
    math.getenv = os.getenv
    local open = io.open function Keeps() return open end
    Clock = Permanent("Clock", os.clock)
  ]], [[
    eq(Permanent("G", _G), _G) eq(notices(), 'Permanent("G") has no effect: any save could then reach _G.\nPass only the functions that saves need.')
    NewGame()
    for _, value in ipairs{ Exit, Loader, Env, Out, System, os.remove, os, io, debug, package, package.loaded, math.getenv, Keeps(), dofile, require, SaveGame, OnMsg } do
      State.x = value fails("Cannot save State.x", SaveGame, "a")
    end
    State = { math.floor, string.upper, table.insert, math.random, os.clock, math, Tools }
    SaveGame("a") LoadGame("a")
    eq(State[1], math.floor) eq(State[2], string.upper) eq(State[4], math.random) eq(State[5], os.clock) eq(State[6], math) eq(State[7], Tools)
  ]])
end)

test("a name that was offered once does not reach a Java function later", function()
  play('GameVar("State", {}) function Quit() end Sys = Permanent("Sys", {})', 'NewGame() State = { Quit, Sys } SaveGame("a")')
  play('GameVar("State", {}) Quit = os.exit Sys = os', [[
    fails("no longer have the function Quit", LoadGame, "a")
  ]])
  play('GameVar("State", {}) function Quit() end Sys = os', [[
    names(LoadGame("a").copied, "Sys") assert(State[2] ~= os and notices():find("its own copy of Sys"))
  ]])
end)

test("PersistableGlobals keeps variables out, and plain globals in", function()
  play([[
    PersistableGlobals.Before = false GameVar("Before", 1)
    GameVar("After", 1) PersistableGlobals.After = false
    GameVar("Nil", 1) PersistableGlobals.Nil = nil
    Volume = 3 PersistableGlobals.Volume = true
  ]], [[
    NewGame() Before, After, Nil, Volume = 2, 2, 2, 9 SaveGame("a")
    NewGame() eq(Volume, 9) Volume = 4 ReloadLua() eq(Volume, 4)
    local report = LoadGame("a") names(report.restored, "Volume") names(report.defaulted, "Before After Nil")
    eq(Before + After + Nil, 3) eq(Volume, 9)
  ]])
  play('Stats = { kills = { 0 } } PersistableGlobals.Stats = true Count = 1 PersistableGlobals.Count = true', [[
    Stats.kills[1], Count = 5, 5 ReloadLua() eq(Stats.kills[1], 5) eq(Count, 5)
    names(LoadGame("a").defaulted, "Stats Count") eq(Stats.kills[1], 0) eq(Count, 1)
    Stats.kills[1] = 7 SaveGame("b") ReloadLua() eq(Stats.kills[1], 7)
    LoadGame("a") eq(Stats.kills[1], 0)
    names(LoadGame("b").copied, "") eq(Stats.kills[1], 7)
  ]])
  play('if FirstLoad then Stats = { kills = 0 } end PersistableGlobals.Stats = true', [[
    NewGame() Stats.kills = 3 SaveGame("c") ReloadLua() eq(Stats.kills, 3)
    LoadGame("a") eq(Stats.kills, 0) names(LoadGame("c").copied, "") eq(Stats.kills, 3)
  ]])
end)

test("metadata, the veto and the listing", function()
  play([[
    GameVar("Fighting", false) SavegameVersion = 4
    function OnMsg.CanSaveGameQuery(query) query.reason = Fighting and "in combat" or nil end
    function OnMsg.GatherGameMetadata(metadata) metadata.party = { "Ann", "Bo" } end
  ]], [[
    NewGame() ChangeMap("pier")
    local given = { display_name = "Day 1 😀", gold = 5, thumbnail = "\137PNG\r\n\26\nrest" }
    SaveGame("one", given) eq(given.party, nil)
    local quick = QuickSave()
    local list = ListSaves() eq(#list, 2) eq(list[1].slot, quick) eq(list[1].kind, "quick")
    local one = list[2]
    eq(one.display_name, "Day 1 😀") eq(one.map, "pier") eq(one.kind, "manual") eq(one.savegame_version, 4)
    eq(one.metadata.gold, 5) eq(one.metadata.party[2], "Bo") eq(one.metadata.thumbnail, nil) assert(math.abs(one.time - os.time()) < 600)
    eq(one.playthrough, list[1].playthrough)
    fails('Cannot save "x": metadata.f is a function.', SaveGame, "x", { f = print })
    local loop = {} loop.loop = loop fails("is nested too deep", SaveGame, "x", loop)
    Fighting = true
    for _, save in ipairs{ SaveGame, SaveGameAsync } do fails('Cannot save "x": the game does not allow it now: in combat', save, "x") end
    fails("in combat", AutoSave)
    eq(DeleteSave("one"), true) eq(DeleteSave("one"), false) eq(#ListSaves(), 1)
  ]])
end)

test("background saves hold their moment, and land in order", function()
  play('GameVar("State", { n = 0 }) Done = Transient{} function OnMsg.SaveGameDone(slot) Done[#Done + 1] = slot end', [[
    NewGame()
    for i = 1, 5 do State.n = i SaveGameAsync("a") end
    local last = SaveGameAsync("b") State.n = 99
    LoadGame("a") eq(State.n, 5)
    eq(last:Wait(), "b") eq(last:IsDone(), true) names(Done, "a a a a a b")
    local auto = AutoSaveAsync() eq(ListSaves()[1].slot, auto.slot)
  ]])
end)

test("a slot's name is text or a number", function()
  play(state, [[
    NewGame() SaveGame(1) eq(ListSaves()[1].slot, "1") LoadGame("1")
    fails([=[A slot's name must be UTF-8 text, but is "a\xFF".]=], SaveGame, "a\255")
    fails("A slot's name must be UTF-8 text, but is nil.", LoadGame)
  ]])
end)

test("metadata keeps its bytes, and a listing tells what is too new", function()
  play("SavegameVersion = 5", [[
    NewGame()
    SaveGame("a", { display_name = "Caf\195", list = { "\255\0\254" } })
    local save = ListSaves()[1]
    eq(save.display_name, "Caf\195")
    eq(save.metadata.list[1], "\255\0\254")
    eq(save.problem, nil)
    fails("whose keys are UTF-8", SaveGame, "b", { ["\255"] = 1 })
  ]])
  play("SavegameVersion = 4", [[
    eq(ListSaves()[1].problem, "the save has SavegameVersion 5, and these scripts have 4")
    eq(ListSaves()[1].damaged, nil)
  ]])
end)
