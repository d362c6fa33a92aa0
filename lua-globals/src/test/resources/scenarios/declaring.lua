test("each kind of initial value", function()
  play([[
    Calls = Transient{ n = 0 }
    GameVar("Plain") GameVar("Number", 5) GameVar("Text", "007") GameVar("Nothing", function() end)
    GameVar("Made", function() Calls.n = Calls.n + 1 return Calls.n end)
  ]], [[
    eq(Number, false)
    NewGame() eq(Plain, false) eq(Number, 5) eq(Text, "007") eq(Nothing, false) eq(Made, 1)
    NewGame() eq(Made, 2)
    DoneGame() eq(Number, false) eq(Game, false)
  ]])
end)

test("a table is copied deeply, with sharing and cycles, but not its classes or permanents", function()
  play([[
    Unit = {} Unit.__index = Unit
    Rules = Permanent("Rules", { speed = { max = 1 } })
    Kit, Rope = { rope = 1 }, {}
    local inner = setmetatable({}, Unit)
    Start = { a = inner, b = inner, rules = Rules, speed = Rules.speed, kind = Unit, kit = Kit, [Rope] = 1, nil, 2 }
    Start.self = Start
    GameVar("State", Start)
  ]], [[
    NewGame()
    assert(State ~= Start and State.a ~= Start.a and State.kit ~= Kit)
    eq(State.a, State.b) eq(State.self, State) eq(State[Rope], 1) eq(#State, 2)
    eq(getmetatable(State.a), Unit) eq(State.rules, Rules) eq(State.speed, Rules.speed) eq(State.kind, Unit)
    State.a.hp = 1 State.kit.rope = 2 Kit.rope = 3
    NewGame() eq(State.a.hp, nil) eq(State.kit.rope, 1) assert(notices():find("play changed Kit"))
  ]])
end)

test("a very deep initial table", function()
  play([[
    local chain = false
    for i = 1, 50000 do chain = { rest = chain } end
    GameVar("Chain", chain)
  ]], [[
    NewGame() SaveGame("a") LoadGame("a")
    local depth, link = 0, Chain
    while link do depth, link = depth + 1, link.rest end
    eq(depth, 50000)
  ]])
end)

test("the metatable goes on the copy, or on what the function returns", function()
  play([[
    local Bag = { __index = function() return 0 end }
    GameVar("A", {}, Bag) GameVar("B", function() return {} end, weak_values_meta) GameVar("C", 1, Bag)
  ]], [[
    NewGame() eq(A.x, 0) eq(getmetatable(B), weak_values_meta) eq(C, 1)
    B.gone = {} collectgarbage() eq(B.gone, nil)
    SaveGame("a") LoadGame("a") eq(A.x, 0) eq(getmetatable(B), weak_values_meta)
  ]])
end)

test("bad declarations", function()
  play('GameVar("Gold", 1)', [[
    fails("Cannot declare Gold at driver:1: that name was already given at main.lua:1.\nRemove or rename one of them.", function() MapVar("Gold") end)
    for _, name in ipairs{ "print", "Game", "end", "SaveGame", "FirstLoad", "_G", "SavegameVersion" } do
      fails("Cannot declare " .. name .. ": Lua or Keepsake uses that name.", GameVar, name)
    end
    fails('Cannot declare "a b": it is not a Lua name.', GameVar, "a b")
    fails("GameVar's name must be a string, but is 5.", GameVar, 5)
    fails("The metatable of X must be a table, but is 1.", GameVar, "X", {}, 1)
    GameVar("Late", 2) ChangeMap("menu")
    fails("Cannot declare Later once the scripts have loaded", GameVar, "Later")
    fails('Cannot make "X" permanent once the scripts have loaded', Permanent, "X", {})
    NewGame() eq(Late, 2)
  ]])
end)

test("replacing a table that collects declarations is an error", function()
  local ok, e = pcall(play, 'GameVar("Gold", 1) PersistableGlobals = { Gold = false }', "")
  assert(not ok and e:find("The scripts replaced PersistableGlobals, so what they put in it would be ignored.", 1, true), e)
end)

test("undeclared globals warn once each, and only in play", function()
  play('Known = 1 local _ = NotYet GameVar("Gold", 1)', [[
    Early = 1 NewGame() Known = 2 Early = 2 eq(notices(), "")
    Fresh = 1 Fresh = nil Fresh = 2
    eq(notices(), "driver:2: the undeclared global Fresh was created in play, and will not be saved.\nCheck its spelling, make it local, or declare it with GameVar or MapVar.")
    local _ = Typo, Typo, rawget(_G, "Quiet")
    eq(notices(), "driver:4: the undeclared global Typo was read, and is nil.\nCheck its spelling, make it local, or declare it with GameVar or MapVar.")
    eq(getmetatable(_G), nil)
  ]])
end)

test("a nil variable warns, and stays nil until its lifetime starts again", function()
  local game = 'GameVar("Gold", 1)'
  local warning = [["the variable Gold (declared at main.lua:1) was set to nil"]]
  play(game, [[
    NewGame() Gold = nil eq(notices(), "")
    ReloadLua() eq(rawget(_G, "Gold"), nil)
    SaveGame("a") assert(notices():find(]] .. warning .. [[, 1, true))
  ]])
  play(game, [[
    names(LoadGame("a").restored, "Gold") eq(Gold, nil) assert(notices():find(]] .. warning .. [[, 1, true))
    NewGame() eq(Gold, 1)
  ]])
end)
