local traced = [[
  Trace = Transient{}
  for _, name in ipairs{ "NewGame", "DoneGame", "NewMap", "DoneMap", "LoadGame", "SaveGameStart", "SaveGameDone", "SaveGameFailed" } do
    OnMsg[name] = function() Trace[#Trace + 1] = name end
  end
  GameVar("Gold", 1) MapVar("Visits", 0)
]]

test("the order of messages", function()
  play(traced, [[
    DoneGame() DoneMap() names(Trace, "")
    ChangeMap("menu") eq(Visits, 0) eq(Gold, false) eq(GetMapName(), "menu")
    NewGame() ChangeMap("a") SaveGame("a") LoadGame("a") NewGame() eq(GetMapName(), false)
    names(Trace, "NewMap NewGame DoneMap NewMap SaveGameStart SaveGameDone DoneMap DoneGame LoadGame DoneMap DoneGame NewGame")
  ]])
end)

test("whoever sends NewGame or NewMap starts the lifetime", function()
  play(traced, [[
    Game = { level = 2 } eq(Gold, false) fails("no game is running", SaveGame, "a")
    Msg("NewGame", Game) eq(Gold, 1) eq(Game.level, 2)
    Msg("NewMap", "cave") eq(Visits, 0) eq(GetMapName(), "cave")
    SaveGame("a") LoadGame("a") eq(Game.level, 2)
  ]])
end)

test("an initializer that raises leaves its lifetime not running", function()
  play([[
    GameVar("Gold", 1) GameVar("Bad", function() assert(Game.fine, "not fine") end)
    MapVar("Here", function() return GetMapName() end) MapVar("Worse", function() assert(Here ~= "void", "no floor") end)
    function OnMsg.NewGame() assert(Game.fine) end
  ]], [[
    fails("Cannot start the game: the initializer of Bad (declared at main.lua:1) raised: main.lua:1: not fine", NewGame)
    eq(Gold, false) eq(Game, false) fails("no game is running", SaveGame, "a")
    NewGame{ fine = true }
    fails('Cannot start the map "void": the initializer of Worse', ChangeMap, "void")
    eq(Here, false) eq(GetMapName(), false) eq(Gold, 1)
  ]])
end)

test("a handler that raises stops nothing, except a save", function()
  play([[
    GameVar("Heard", 0) Fussy = { on = false }
    function OnMsg.Ping() error("first") end
    function OnMsg.Ping(a, b) Heard = a + b end
    function OnMsg.SaveGameStart() assert(not Fussy.on, "not now") end
    function OnMsg.SaveGameDone() error("late") end
  ]], [[
    NewGame() Msg("Ping", 1, 2) eq(Heard, 3) eq(notices(), "A handler of Ping raised: main.lua:2: first")
    SaveGame("a") eq(notices(), "A handler of SaveGameDone raised: main.lua:5: late")
    Fussy.on, Heard = true, 9
    fails('Cannot save "a": a handler of SaveGameStart raised: main.lua:4: not now', SaveGame, "a")
    LoadGame("a") eq(Heard, 3)
  ]])
end)

test("calls that would cut into another step are refused", function()
  play([[
    Hook = Transient{}
    local function run(name) if Hook[name] then Hook.error = select(2, pcall(Hook[name])) end end
    GameVar("X", function() run("init") end)
    function OnMsg.DoneGame() run("done") end
    function OnMsg.SaveGameStart() run("save") end
  ]], [[
    Hook.init = NewGame NewGame() assert(Hook.error:find("NewGame cannot be called by a variable's initializer"))
    Hook.init, Hook.done = nil, NewGame DoneGame() assert(Hook.error:find("NewGame cannot be called by a handler of DoneGame"))
    Hook.done = function() SaveGame("quit") end NewGame() X = 4 DoneGame() Hook.done = nil
    LoadGame("quit") eq(X, 4)
    Hook.save = DoneGame SaveGame("a") assert(Hook.error:find("DoneGame cannot be called while a save is being prepared"))
  ]])
end)

test("math.random is saved, and AsyncRand is not", function()
  local game = 'GameVar("X", 1) GameVar("Cache", function() return math.random() end) PersistableGlobals.Cache = false'
  play(game, [[
    NewGame() local first = math.random() NewGame() assert(first ~= math.random())
    math.randomseed(7) local a = math.random(1e6) math.randomseed(7) eq(math.random(1e6), a)
    SaveGame("a") local next1, free = math.random(), AsyncRand()
    LoadGame("a") assert(AsyncRand() ~= free) eq(math.random(), next1)
    local seen = {}
    for _ = 1, 200 do seen[AsyncRand(3) .. "/" .. math.random(2, 3)] = true end
    for _, pair in ipairs{ "0/2", "0/3", "1/2", "1/3", "2/2", "2/3" } do assert(seen[pair]) seen[pair] = nil end
    eq(next(seen), nil)
    fails("interval is empty", math.random, 0) fails("AsyncRand's bound must be above 0", AsyncRand, 0)
  ]])
end)
