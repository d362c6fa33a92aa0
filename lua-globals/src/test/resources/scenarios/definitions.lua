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
  play(game"Moods = { Angry = {} } Mood = Moods.Angry", 'names(LoadGame("a").copied, "Moods.Calm") assert(State.mood ~= Mood and notices():find("copy of Moods.Calm"))')
  play(game'Moods = Permanent("Moods", { Angry = { 1 } }) Mood = Moods.Angry', 'LoadGame("a") eq(#State.mood, 0) notices()')
  play(game"Moods = { Still = {}, Angry = {} } Mood = Moods.Still", 'LoadGame("a") eq(State.mood, Moods.Still)')
end)

test("renaming one function does not lose the local class that two keep", function()
  local class = "local Unit = {} Unit.__index = Unit function Unit:V() return %d end function %s() return setmetatable({}, Unit) end function IsUnit(x) return getmetatable(x) == Unit end"
  play(game(class:format(1, "NewUnit")), 'NewGame() State.u = NewUnit() SaveGame("a")')
  play(game(class:format(2, "Spawn")), 'LoadGame("a") eq(State.u:V(), 2)')
  play(game"Troop = {}", [=[fails([[Permanent('<file "main.lua"><local Unit>', ...)]], LoadGame, "a")]=])
  play(game[[Troop = Permanent('<file "main.lua"><local Unit>', {})]], 'LoadGame("a") eq(getmetatable(State.u), Troop)')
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
    names(LoadGame("a").copied, "")
    eq(State[1], Account) eq(State[2], Methods) eq(State[3]:V(), 2) eq(State[4].new, true) eq(State[5].range, 2)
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

test("a number is trusted only as far as its contents, its spelling or its neighbours bear it out", function()
  local function item(name) return ('{ use = function() return "%s" end }'):format(name) end
  local function list(...) local all = {} for i, name in ipairs{ ... } do all[i] = item(name) end return game("Items = { " .. table.concat(all, ", ") .. " }") end
  play(list("bread", "potion", "rope"), 'NewGame() State = { Items[2], Items[2].use } SaveGame("a")')
  for name, scripts in pairs{
    potion = list("poison", "bread", "potion", "rope"),
    ["stronger potion"] = list("bread", "stronger potion", "rope"),
  } do
    play(scripts, ('LoadGame("a") eq(State[1].use, State[2]) eq(State[2](), %q)'):format(name))
  end
  for _, scripts in ipairs{ list("bread", "rope"), list("poison", "bread", "stronger potion", "rope") } do
    play(scripts, 'fails("no longer have the function Items[2].use", LoadGame, "a")')
  end
  play(game'Codes = { [7] = { "seven" }, [8] = { "eight" } }', 'NewGame() State = { Codes[7] } SaveGame("a")')
  play(game'Codes = { [6] = { "seven" }, [7] = { "VII" } }', 'LoadGame("a") eq(State[1], Codes[7])')
end)

test("ids that a script counts out follow their items", function()
  local items = "Items = {} for id, name in ipairs{ %s } do Items[id] = { id = id, label = name, use = function() return name end } end"
  play(game(items:format('"bread", "potion"')), 'NewGame() State = { Items[2], Items[2].use } SaveGame("a")')
  play(game(items:format('"bread", "poison", "potion"')), 'LoadGame("a") eq(State[1], Items[3]) eq(State[2](), "potion")')
end)

test("a file that moved unchanged is found, and an error names the module and not each function", function()
  local lib = "local M, count = {}, 0 function M.next() count = count + 1 return count end function M.other() end return M"
  play({ main = game'local ids = require "ids" function Take() State = { ids.next, ids.other } end', ids = lib }, 'NewGame() Take() State[1]() SaveGame("a")')
  play({ main = game'require "util.ids"', ["util/ids"] = lib }, 'LoadGame("a") eq(State[1](), 2)')
  local moved = { main = game'require "serials"', serials = lib:gsub("other%(%)", "other() print()") .. "" }
  play(moved, [=[fails([[Permanent('require("ids")', ...)]], LoadGame, "a")]=])
  moved.main = game[[Permanent('require("ids")', require "serials")]]
  play(moved, 'LoadGame("a") eq(State[1](), 2)')
end)

test("what is gone comes back as a copy or a stand-in, which a fixup can clear", function()
  play(game'function Gone() end function Lost() end Ghost = {} Ghost.__index = Ghost Map = { size = 1 } GameVar("Old", {})', [[
    NewGame() Old = { Gone } Map.size = 2 State = { Map } SaveGame("a")
    State = { Gone, { Lost }, setmetatable({}, Ghost) } SaveGame("b")
  ]])
  play(game"", [[
    local report = LoadGame("a") names(report.discarded, "Old") names(report.copied, "Map") eq(State[1].size, 2)
    assert(notices():find("its own copy of Map"))
    local e = fails("function Gone, which State[1] needs", LoadGame, "b")
    assert(e:find("function Lost, which State[2][1] needs", 1, true) and e:find("table Ghost, which State[3]<metatable> needs", 1, true))
    SaveGame("c")
  ]])
  play(game"Map = { size = 2 }", 'names(LoadGame("c").copied, "") eq(State[1], Map)')
  play(game[[
    function SavegameFixups.Clear(old)
      State = { IsMissing(old.Old[1]), IsMissing(State[2][1]), IsMissing(getmetatable(State[3])), IsMissing(State[2]), IsMissing(1) }
    end]], 'LoadGame("b") eq(table.concat(State, " ", 1, 3), "Gone Lost Ghost") eq(State[4], false) eq(State[5], false)')
end)

test("play's change to a copy outlasts a reload and the return of the copy's name", function()
  play(game"Map = { size = 1 }", 'NewGame() State.map = Map SaveGame("a")')
  play(game"Items = { sword = {} }", [[
    LoadGame("a")
    State.map.size = 2
    State.item = Items.sword
    write("main", 'Items = {} GameVar("State", {})')
    ReloadLua()
    noticed("its own copy of Map")
    SaveGame("b")
  ]])
  play(game'Map = Permanent("Map", { size = 1 })', [[
    LoadGame("b")
    eq(State.map.size, 2)
    noticed("its own copy of Map")
  ]])
end)
