local function game(text) return text .. ' GameVar("State", {})' end

test("classes and functions are found through modules, locals, metatables, lists and declarations", function()
  local function version(n)
    return {
      main = ([[
        Unit = require("unit")
        local Hidden = {} Hidden.__index = Hidden function Hidden:V() return N end
        function OnMsg.NewGame() State.hidden = setmetatable({}, Hidden) end
        local Made = {} Made.__index = Made function Made:V() return N end
        GameVar("Made", function() return setmetatable({}, Made) end)
        GameVar("Inline", { on = function() return N end }, { __call = function() return N end })
        Items = N == 1 and { { id = "a", use = function() return "a" .. N end }, { name = "b", use = function() return "b" .. N end } }
          or { { name = "b", use = function() return "b" .. N end }, { id = "new" }, { id = "a", use = function() return "a" .. N end } }
        Codes = { [404] = function() return N end, ["odd key.\"]<"] = function() return N end }
        Callable = setmetatable({}, { __call = function() return N end })
        GameVar("State", {})
      ]]):gsub("%f[%w]N%f[%W]", n),
      unit = ("local M = {} M.__index = M function M:V() return N end return M"):gsub("N", n),
    }
  end
  local function files(n) local v = version(n) return { main = v.main, unit = v.unit } end
  play(files(1), [[
    NewGame()
    State.unit = setmetatable({}, Unit) State.a, State.b = Items[1].use, Items[2].use
    State.code, State.odd, State.call = Codes[404], Codes["odd key.\"]<"], getmetatable(Callable).__call
    SaveGame("a")
  ]])
  play(files(2), [[
    names(LoadGame("a").copied, "")
    eq(State.unit:V() + State.hidden:V() + Made:V() + Inline.on() + Inline() + State.code() + State.odd() + State.call(), 16)
    eq(State.a(), "a2") eq(State.b(), "b2")
  ]])
end)

test("a bare list position names only a table, by its contents", function()
  play(game'Steps = { function() end } Waves = { { size = 1 }, { size = 2 } } Permanent("Waves", Waves)', [[
    NewGame() State = { Steps[1] } fails("State[1]: the function made at main.lua:1 has no name but a place in a list", SaveGame, "a")
    State = { Waves[1], Waves[2] } SaveGame("a")
  ]])
  play(game'Waves = Permanent("Waves", { { size = 1 }, { id = "x", size = 5 }, { size = 2 } })', [[
    names(LoadGame("a").copied, "Waves[2]") eq(State[1], Waves[1]) eq(State[2].size, 2)
  ]])
end)

test("an alias never outranks the definition, nor stands in for it once it points elsewhere", function()
  local attack, defend = 'function() return "attack" end', 'function() return "defend" end'
  for _, v1 in ipairs{
    "Plans = { Attack = ATTACK, Defend = DEFEND } Default = Plans.Attack",
    "Default = false Plans = {} Plans.Attack = ATTACK Plans.Defend = DEFEND Default = Plans.Attack",
    "local attack = ATTACK Default = attack Plans = { Attack = attack, Defend = DEFEND }",
    "Plans = { Attack = ATTACK } Other = { Defend = DEFEND } Plans.Defend = Other.Defend Default = Plans.Attack",
  } do
    local function scripts(text) return game((text:gsub("ATTACK", attack):gsub("DEFEND", defend))) end
    local other = v1:find("Other") and "Other = { Defend = DEFEND } " or "Other = {} "
    play(scripts(v1), 'NewGame() State.plan = Default SaveGame("a")')
    play(scripts("Plans = { Attack = ATTACK, Defend = DEFEND } Default = Plans.Defend"), 'LoadGame("a") eq(State.plan(), "attack")')
    play(scripts("Plans = { Assault = ATTACK, Defend = DEFEND } Default = Plans.Assault"), 'LoadGame("a") eq(State.plan, Plans.Assault)')
    play(scripts(other .. "Plans = { Defend = Other.Defend or DEFEND } Default = Plans.Defend"), [[
      fails('Cannot load "a": the scripts no longer have the function Plans.Attack, which State.plan needs.\nBring it back, or give its name to what replaces it: Permanent("Plans.Attack", ...).', LoadGame, "a")
    ]])
    play(scripts('Plans = { Defend = DEFEND } Permanent("Plans.Attack", Plans.Defend)'), 'LoadGame("a") eq(State.plan(), "defend")')
  end
end)

test("an alias of a table does not lead to its neighbour", function()
  play(game"Moods = { Calm = {}, Angry = {} } Mood = Moods.Calm", 'NewGame() State.mood = Mood SaveGame("a")')
  play(game"Moods = { Angry = {} } Mood = Moods.Angry", 'names(LoadGame("a").copied, "Moods.Calm") assert(State.mood ~= Mood)')
  play(game'Moods = Permanent("Moods", { Angry = { 1 } }) Mood = Moods.Angry', 'LoadGame("a") eq(#State.mood, 0)')
  play(game"Moods = { Still = {}, Angry = {} } Mood = Moods.Still", 'LoadGame("a") eq(State.mood, Moods.Still)')
end)

test("renaming one function does not lose the local class that two keep", function()
  local class = "local Unit = {} Unit.__index = Unit function Unit:V() return %d end function %s() return setmetatable({}, Unit) end function IsUnit(x) return getmetatable(x) == Unit end"
  play(game(class:format(1, "NewUnit")), 'NewGame() State.u = NewUnit() SaveGame("a")')
  play(game(class:format(2, "Spawn")), 'LoadGame("a") eq(State.u:V(), 2)')
  play(game"Troop = {}", [[fails('Permanent("NewUnit<local Unit>", ...)', LoadGame, "a")]])
  play(game'Troop = Permanent("NewUnit<local Unit>", {})', 'LoadGame("a") eq(getmetatable(State.u), Troop)')
end)

test("Permanent keeps an old name alive, even beside a new class of that name", function()
  play(game"Soldier = { Fire = function() end } Soldier.__index = Soldier", 'NewGame() State = { setmetatable({}, Soldier), Soldier.Fire } SaveGame("a")')
  local v2 = game'Unit = { Fire = function() end } Unit.__index = Unit Permanent("Soldier", Unit) Soldier = {} Soldier.__index = Soldier'
  play(v2, 'LoadGame("a") eq(getmetatable(State[1]), Unit) eq(State[2], Unit.Fire) State[3] = setmetatable({}, Soldier) SaveGame("b")')
  play(v2, 'LoadGame("b") eq(getmetatable(State[1]), Unit) eq(getmetatable(State[3]), Soldier)')
end)

test("Permanent follows a name to whatever has it today", function()
  local foes = 'Foes = { dragon = { hp = %d }, lich = {} } Permanent("Boss", Foes.%s)'
  play(game(foes:format(1, "dragon")), 'NewGame() State.boss = Foes.dragon SaveGame("a")')
  play(game(foes:format(1, "lich")), 'LoadGame("a") eq(State.boss, Foes.lich)')
  play(game"Foes = { dragon = { hp = 2 } }", 'LoadGame("a") eq(State.boss, Foes.dragon)')
  play('Permanent("A", {})', [[fails('Cannot make "A" permanent at driver:1: that name was already given at main.lua:1', function() Permanent("A", {}) end)]])
end)

test("a later Permanent reaches old saves and old copies, but not what play had changed", function()
  local arms = "Arms = { bow = { range = %d }, axe = { stats = { edge = %d } }, club = { mass = %d } }"
  play(game(arms:format(1, 1, 1)), 'NewGame() State = { Arms.bow, Arms.axe, Arms.club } Arms.axe.stats.edge = 7 SaveGame("a")')
  play(game(arms:format(2, 2, 2)), 'names(LoadGame("a").copied, "Arms.bow Arms.axe Arms.club") State[3].mass = 8 SaveGame("b")')
  local v3 = game(arms:format(3, 3, 3) .. ' Permanent("Arms", Arms)')
  play(v3, 'names(LoadGame("a").copied, "Arms.axe") eq(State[1], Arms.bow) eq(State[2].stats.edge, 7) eq(State[3], Arms.club)')
  play(v3, 'names(LoadGame("b").copied, "Arms.axe Arms.club") eq(State[1], Arms.bow) eq(State[3].mass, 8)')
end)

test("same contents means the tables inside link too, through cycles and odd keys", function()
  local map = 'Map = { a = { odd = { [1.5] = {}, [true] = { 0/0 } } }, b = { size = %d }, c = {} } Map.a.self = Map.a Map.c.next = Map.b Map.b.next = Map.c'
  play(game(map:format(1)), 'NewGame() State = { Map.a, Map.c, [Map.a] = "key", last = 1 } SaveGame("a") Map.a.made = {} SaveGame("b")')
  play(game(map:format(1)), [[
    names(LoadGame("a").copied, "") eq(State[1], Map.a) eq(State[2], Map.c) eq(next(State, 2), Map.a)
    Map.a.made = {} names(LoadGame("b").copied, "Map.a") eq(State[1].self, State[1]) eq(State[1].odd, Map.a.odd)
  ]])
  play(game(map:format(2)), 'names(LoadGame("a").copied, "Map.c Map.b") eq(State[1], Map.a) eq(State[2].next.size, 1) eq(State[2].next.next, State[2])')
end)

test("a copy and its definition stay two tables", function()
  play(game"Purse = { coins = 0 }", [[
    NewGame() State.old = Purse Purse.coins = 1 SaveGame("a") Purse.coins = 0
    LoadGame("a") State.old.coins = 0 State.new = Purse SaveGame("b")
    LoadGame("b") eq(State.new, Purse) assert(State.old ~= Purse)
  ]])
end)

test("every way to write a class gets today's methods", function()
  local classes = [[
    Account = {} function Account:V() return %d end
    function Account:new() self.__index = self return setmetatable({}, self) end
    Methods = { V = function() return %d end, [%q] = true }
    Weapons = { bow = { range = %d } }
  ]]
  play(game(classes:format(1, 1, "old", 1)), [[
    NewGame() State = { Account, Methods, Account:new(), setmetatable({}, { __index = Methods }), setmetatable({}, { __index = Weapons.bow }) } SaveGame("a")
  ]])
  play(game(classes:format(2, 2, "new", 2)), [[
    names(LoadGame("a").copied, "Weapons.bow")
    eq(State[1], Account) eq(State[2], Methods) eq(State[3]:V(), 2) eq(State[4].new, true) eq(State[5].range, 1)
  ]])
end)

test("a variable that is a changed Permanent table warns once", function()
  play('Rules = Permanent("Rules", { speed = { max = 1 } }) GameVar("Mine", function() return Rules end)', [[
    NewGame() SaveGame("a") eq(notices(), "")
    Mine.speed.max = 2 SaveGame("a") SaveGame("a")
    eq(notices(), "Mine is the class or Permanent table Rules, which play has changed. A save holds only its name, so those changes are not saved.\nKeep what changes in a table of the variable's own.")
  ]])
end)

test("a missing name matters only where it is needed", function()
  play(game'function Gone() end function Lost() end Spells = { fire = { cast = Gone } } GameVar("Old", {})', [[
    NewGame() Old = { Gone } State = { Spells.fire } SaveGame("a")
    State = { Gone, { Lost } } SaveGame("b")
  ]])
  local v2 = 'Spells = Permanent("Spells", { fire = {} })'
  play(game(v2), [[
    names(LoadGame("a").discarded, "Old") eq(State[1], Spells.fire)
    local e = fails("function Gone, which State[1] needs", LoadGame, "b") assert(e:find("function Lost, which State[2][1] needs", 1, true))
    eq(State[1], Spells.fire)
  ]])
  play(game(v2 .. " function SavegameFixups.Read(old) return old.Old end"), [[
    local e = fails("the fixup Read", LoadGame, "a") assert(e:find("function Gone, which Old[1] needs", 1, true))
  ]])
end)

test("a definition that was made in a nameless table still outranks its alias", function()
  for _, plans in ipairs{
    "for id, run in pairs{ Attack = ATTACK, Defend = DEFEND } do Plans[id] = { run = run } end",
    'for _, plan in ipairs{ { key = "Attack", run = ATTACK }, { key = "Defend", run = DEFEND } } do Plans[plan.key] = plan end',
    'List = { { "Attack", ATTACK }, { "Defend", DEFEND } } for _, row in ipairs(List) do Plans[row[1]] = { run = row[2] } end',
  } do
    plans = plans:gsub("ATTACK", 'function() return "attack" end'):gsub("DEFEND", 'function() return "defend" end')
    local scripts = game("Plans = {} " .. plans .. " Default = Plans.%s Run = Default.run")
    play(scripts:format("Attack"), 'NewGame() State = { Default, Run } SaveGame("a")')
    play(scripts:format("Defend"), 'names(LoadGame("a").copied, "") eq(State[1], Plans.Attack) eq(State[2](), "attack")')
  end
end)

test("a module that passes on a definition is an alias", function()
  for _, version in ipairs{
    { plans = "Plans = { Attack = function() return 1 end, Defend = function() end }", default = "return Plans.%s" },
    { plans = "local function a() return 1 end return { Attack = a, Defend = function() end }", default = 'return require("plans").%s' },
    { plans = "", default = 'return require("%s")' },
  } do
    local function files(plan)
      return {
        main = game'Default = require("default") require("plans") require("Attack") require("Defend")',
        plans = version.plans, default = 'require("plans") ' .. version.default:format(plan),
        Attack = "return function() return 1 end", Defend = "return function() end",
      }
    end
    play(files"Attack", 'NewGame() State.plan = Default SaveGame("a")')
    play(files"Defend", 'LoadGame("a") eq(State.plan(), 1)')
  end
end)

test("an __index that is no metatable is state once play changes it", function()
  local shop = game'Shop = { stock = { apples = 5 }, Buy = function() end } Stall = setmetatable({}, { __index = Shop }) GameVar("Own", Shop)'
  play(shop, [[
    NewGame() assert(Own ~= Shop) State = { Shop } Shop.stock.apples = 1 SaveGame("a")
    State = { setmetatable({}, { __index = Shop }) } SaveGame("b")
  ]])
  play(shop, 'for _, slot in ipairs{ "a", "b" } do names(LoadGame(slot).copied, "Shop") eq(State[1].stock.apples, 1) end')
end)

test("a changed table that only the state shows to be a class warns too", function()
  play('Base = { made = 0 } GameVar("Mine", function() return Base end) GameVar("One", function() return setmetatable({}, Base) end)', [[
    NewGame() Mine.made = 1 SaveGame("a") assert(notices():find("Mine is the class or Permanent table Base", 1, true))
  ]])
end)
