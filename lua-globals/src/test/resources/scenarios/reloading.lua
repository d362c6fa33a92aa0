test("values and identity stay; handlers are replaced; new variables start last", function()
  play('First = FirstLoad GameVar("State", { n = 0 }) GameVar("Old", 1) function OnMsg.Hit() State.n = State.n + 1 end', [[
    eq(First, true) eq(FirstLoad, false)
    local reloads = 0 function OnMsg.ReloadLua() reloads = reloads + 1 end
    NewGame() local state = State Old = 2
    write("main", [=[
      First = FirstLoad GameVar("New", function() return Helper() end) MapVar("Idle", 1) GameVar("State", {}) State = 0
      function Helper() return State and State.n + 5 end function OnMsg.Hit() State.n = State.n + 10 end
    ]=])
    names(ReloadLua().defaulted, "New") ReloadLua() Msg("Hit")
    eq(First, false) eq(State, state) eq(State.n, 10) eq(New, 5) eq(Idle, false) eq(Old, 2) eq(reloads, 2)
    SaveGame("a") Old = 3 LoadGame("a") eq(Old, 2) NewGame() eq(Old, 1)
  ]])
end)

test("the state is linked to the new definitions by the rules of a load", function()
  local scripts = [[
    Unit = {} Unit.__index = Unit function Unit:V() return N end function Cheer() return N end
    Same, Tuned, Rules = { 1 }, { N }, Permanent("Rules", { N })
    GameVar("State", {}) GameVar("Direct", false) GameVar("Cache", {}) PersistableGlobals.Cache = false
  ]]
  play((scripts:gsub("%f[%w]N%f[%W]", 1)), [[
    NewGame() State = { setmetatable({}, Unit), Same, Tuned, Rules, [Cheer] = 1, last = 2 } Direct = Cheer
    Cache.unit, Cache.closure = setmetatable({}, Unit), function() end
    local unit = State[1]
    write("main", [=[]] .. scripts:gsub("%f[%w]N%f[%W]", 2) .. [[]=])
    names(ReloadLua().copied, "")
    eq(State[1], unit) eq(unit:V(), 2) eq(Cache.unit:V(), 2) eq(State[2], Same) eq(State[3], Tuned) eq(State[4], Rules)
    eq(Direct, Cheer) eq(next(State, 4), Cheer)
    SaveGame("a") names(LoadGame("a").copied, "") eq(State[1]:V(), 2)
  ]])
end)

test("a class that outlives reloads keeps its instances", function()
  local class = "Unit = Unit or {} Unit.__index = Unit function Unit:V() return %d end GameVar('State', {})"
  play(class:format(1), [[
    NewGame() State = { setmetatable({}, Unit), Unit.V }
    write("main", "]] .. class:format(2) .. [[") ReloadLua()
    eq(State[1]:V(), 2) eq(State[2], Unit.V) SaveGame("a") LoadGame("a") eq(State[1]:V(), 2)
  ]])
end)

test("what play made never becomes a definition", function()
  play('Hooks = Transient(Hooks or {}) GameVar("State", {})', [[
    NewGame() Hooks.late = function() end Hooks.data = { 1 } State = { Hooks.late }
    ReloadLua() fails("State[1]: the function made at driver:1 has no name", SaveGame, "a")
    State = { Hooks.data } SaveGame("a") names(LoadGame("a").copied, "") assert(State[1] ~= Hooks.data)
  ]])
end)

test("a reload that fails leaves everything as it was", function()
  local good = 'Plans = { go = function() end } Rules = Rules or { max = 1 } Lib = require("lib") GameVar("State", { n = 0 }) function OnMsg.Hit() State.n = State.n + 1 end '
  for fault, message in pairs{
    ["error('half written')"] = "Cannot reload the scripts: main.lua:1: half written",
    ["x = = 1"] = "main.lua:1:",
    ['GameVar("Bad", function() error("no start") end)'] = "the initializer of Bad",
    ["Plans = {}"] = "no longer have the function Plans.go, which State.plan needs",
    ['GameVar("State")'] = "already given",
    ["NewGame()"] = "NewGame cannot be called while the scripts reload",
    ["local function f() return f() + 1 end f()"] = "stack overflow",
  } do
    play({ main = good, lib = "return {}" }, ([[
      NewGame() State.plan = Plans.go local plans, lib = Plans, Lib
      write("main", %q) fails(%q, ReloadLua)
      eq(Plans, plans) eq(Lib, lib) eq(require("lib"), lib) eq(Rules.max, 1) eq(rawget(_G, "Extra"), nil) eq(rawget(_G, "Bad"), nil) eq(SavegameVersion, 0)
      eq(PersistableGlobals.Other, nil) Msg("Hit") eq(State.n, 1) SaveGame("a") LoadGame("a") eq(State.plan, Plans.go)
      write("main", %q) ReloadLua() eq(State.plan, Plans.go) assert(Lib ~= lib)
    ]]):format(good .. "Rules.max, Extra, State.n, SavegameVersion = 9, 1, 50, 3 PersistableGlobals.Other = false " .. fault, message, good))
  end
end)

test("a reload follows the scripts' PersistableGlobals, and keeps what play set", function()
  play('GameVar("A", 1) GameVar("B", 1) GameVar("C", 1) PersistableGlobals.A = false', [[
    NewGame() PersistableGlobals.B = nil
    write("main", 'GameVar("A", 1) GameVar("B", 1) GameVar("C", 1) PersistableGlobals.C = false')
    ReloadLua() ReloadLua() SaveGame("a") names(LoadGame("a").restored, "A")
  ]])
end)

test("a variable that changes lifetime", function()
  play('GameVar("A", 1) MapVar("B", 1)', [[
    NewGame() A = 2 write("main", 'MapVar("A", 1) GameVar("B", 5)') ReloadLua() eq(A, false) eq(B, 5)
    ChangeMap("m") A, B = 3, 3 write("main", 'GameVar("A", 1) MapVar("B", 5)') ReloadLua() eq(A + B, 6)
  ]])
end)

test("handlers are replaced wherever their code came from", function()
  play([[
    GameVar("Hits", 0) Log = {}
    load("function OnMsg.Hit() Hits = Hits + 1 end")()
    OnMsg.Log = table.insert
  ]], 'NewGame() ReloadLua() ReloadLua() Msg("Hit") eq(Hits, 1) Msg("Log", Log, "x") eq(#Log, 1)')
end)

test("a plain global that the scripts mark only once stays saved", function()
  play("", 'NewGame() SaveGame("old")')
  play("if FirstLoad then Stats = { n = 1 } PersistableGlobals.Stats = true end", [[
    NewGame() Stats.n = 2 ReloadLua() ReloadLua() SaveGame("a") Stats.n = 3
    LoadGame("a") eq(Stats.n, 2) LoadGame("old") eq(Stats.n, 1)
    write("main", "PersistableGlobals.Stats = false") ReloadLua() names(LoadGame("a").discarded, "Stats")
  ]])
end)

test("a global that a rename left behind does not keep the old definition in use", function()
  local scripts = [[
    local Unit = {} Unit.__index = Unit function Unit:V() return VERSION end
    function MAKE() return setmetatable({}, Unit) end function IsUnit(x) return getmetatable(x) == Unit end
    Make = MAKE GameVar("State", {})
    if FirstLoad then function Once() end end Usual = VERSION == 1 and Once or IsUnit
    Kept = Kept or {} Kept.__index = Kept Class = VERSION == 1 and Kept or { __index = {} }
  ]]
  local function version(n, make) return (scripts:gsub("VERSION", n):gsub("MAKE", make)) end
  play(version(1, "NewUnit"), ([[
    NewGame() State = { NewUnit(), NewUnit, Once, setmetatable({}, Kept) } SaveGame("a")
    local function check() eq(State[1]:V(), 2) eq(State[2], Spawn) eq(State[3], Once) eq(getmetatable(State[4]), Kept) end
    write("main", %q) ReloadLua() check() ReloadLua() LoadGame("a") check()
  ]]):format(version(2, "Spawn")))
end)
