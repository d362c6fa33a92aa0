local function game(text) return text .. ' GameVar("State", {})' end

local unit = [[
  Unit = { next_id = 1, speed = %d, gone = true } Unit.__index = Unit
  local made = 0
  function Unit.new() Unit.next_id, made = Unit.next_id + 1, made + 1 return setmetatable({}, Unit) end
  function Unit.made() return made end
]]

test("a definition loads as today's, with play's changes on top", function()
  play(game(unit:format(2)), 'NewGame() State = { Unit.new(), Unit.new() } Unit.gone = nil SaveGame("a")')
  play(game(unit:format(3) .. "function Unit:Run() return self.speed end"), [[
    local report = LoadGame("a") names(report.copied, "") names(report.overridden, "")
    eq(Unit.next_id, 3) eq(Unit.made(), 2) eq(Unit.gone, nil) eq(State[1]:Run(), 3) SaveGame("b")
    NewGame() eq(Unit.next_id, 1) eq(Unit.made(), 0) eq(Unit.gone, true)
    LoadGame("b") eq(Unit.next_id, 3) eq(Unit.made(), 2)
  ]])
end)

test("a reload keeps play's changes, and they stay play's", function()
  play(game(unit:format(2)), ([[
    NewGame() State = { Unit.new() } write("main", %q)
    ReloadLua() eq(Unit.next_id, 2) eq(Unit.made(), 1) eq(State[1].speed, 3)
    Unit.new() ReloadLua() eq(Unit.made(), 2)
    DoneGame() eq(Unit.next_id, 1) eq(Unit.made(), 0)
  ]]):format(game(unit:format(3))))
end)

test("where play and a patch changed the same thing, play wins and the report says so", function()
  play(game'Shop = { price = 1, stock = { "a" } }', [[
    NewGame() State.shop = Shop Shop.price, Shop.stock[2], Shop.sold = 5, "b", { a = 1 } State.sold = Shop.sold SaveGame("a")
  ]])
  play(game'Shop = { price = 2, stock = { "x", "y", "z", open = true }, sold = { z = 0 } }', [[
    names(LoadGame("a").overridden, "Shop.price Shop.sold Shop.stock")
    eq(Shop.price, 5) names(Shop.stock, "a b") eq(Shop.stock.open, true) eq(Shop.sold.a, 1) eq(Shop.sold.z, 0) eq(State.sold, Shop.sold)
  ]])
end)

test("changes whose local is gone are discarded, and a fixup can read them", function()
  play(game"local n = 0 function Next() n = n + 1 end", 'NewGame() State.next = Next Next() SaveGame("a")')
  play(game[[function Next() end function SavegameFixups.Keep(old) State.n = old['<file "main.lua"><variable n>'] end]],
    [[names(LoadGame("a").discarded, '<file "main.lua"><variable n>') eq(State.n, 1)]])
end)

test("what was once held and changed stays held, in saves too", function()
  local scripts = game(unit:format(2))
  play(scripts, 'NewGame() State = { Unit.new() } SaveGame("a") State = {} Unit.new() SaveGame("b")')
  play(scripts, 'LoadGame("b") eq(Unit.next_id, 3) SaveGame("c") NewGame() eq(Unit.next_id, 1) LoadGame("c") eq(Unit.made(), 2)')
end)

test("a map's end notes what the map held", function()
  play(unit:format(2) .. 'MapVar("Foes", {})', 'NewGame() ChangeMap("a") Foes[1] = Unit.new() ChangeMap("b") SaveGame("a") NewGame() eq(Unit.next_id, 1) LoadGame("a") eq(Unit.next_id, 2)')
end)

test("weak references, globals that are only read and other files' modules are not held", function()
  play({
    main = game[[
      local ui = require "ui"
      Seen, Read = { n = 0 }, { n = 0 }
      function Touch() ui.n, Seen.n, Read.n = 1, 1, 1 end
    ]], ui = "return { n = 0 }",
  }, [[
    NewGame() State = { Touch, setmetatable({ Seen }, weak_values_meta) } Touch() SaveGame("a")
    local said = notices()
    for _, name in ipairs{ 'require("ui")', "Seen", "Read" } do assert(said:find("main.lua:3: play changed " .. name .. ",", 1, true), name) end
    NewGame() eq(Seen.n + Read.n + require("ui").n, 3) eq(notices(), "")
  ]])
end)

test("fixups see the save's changes alone, and a failed load puts the running game's back", function()
  local scripts = game(unit:format(2))
  play(scripts, 'NewGame() State = { Unit.new() } SaveGame("a")')
  play(scripts .. [[
    Seen = Transient{}
    function SavegameFixups.Look() Seen.fixup = Unit.next_id .. tostring(Unit.boss) assert(not Seen.fail, "boom") end
    function OnMsg.DoneGame() Seen.done = Unit.next_id .. tostring(Unit.boss) end
  ]], [[
    NewGame() State = { Unit.new(), Unit.new(), Unit.new() } Unit.boss = 1
    Seen.fail = true fails("boom", LoadGame, "a") eq(Unit.next_id, 4) eq(Unit.made(), 3) eq(Unit.boss, 1)
    Seen.fail = nil LoadGame("a") eq(Seen.fixup, "2nil") eq(Seen.done, "41") eq(Unit.next_id, 2) eq(Unit.made(), 1) eq(Unit.boss, nil)
  ]])
end)

test("a game's end undoes changes back to its start, and no further", function()
  play(game"Rules = { speed = 1, tax = 1 }", 'Rules.speed = 2 NewGame() State.rules = Rules Rules.tax = 2 DoneGame() eq(Rules.speed, 2) eq(Rules.tax, 1)')
end)

test("a class may cache what cannot be saved, and plain data may not", function()
  local scripts = game(unit:format(2) .. "Chest = {}")
  play(scripts, [[
    NewGame() State = { Unit.new(), Chest } Unit.texture = io.stdout SaveGame("a") SaveGame("a")
    local said = notices() assert(said:find("leaves out all that play did to Unit, since Unit.texture", 1, true)) eq(select(2, said:gsub("leaves out", "")), 1)
    Chest.lid = io.stdout fails("Cannot save Chest.lid", SaveGame, "b")
  ]])
  play(scripts, 'LoadGame("a") eq(Unit.next_id, 1) eq(Unit.made(), 1)')
end)

test("a load never changes Lua's libraries", function()
  play(game"", 'NewGame() State.lib = string string.shout = 1 SaveGame("a") string.shout = 2 LoadGame("a") eq(State.lib, string) eq(string.shout, 2)')
end)

test("content that differs at each start is kept, with a warning", function()
  for i, source in ipairs{ "AsyncRand(1e9)", "tostring({})" } do
    local scripts = game("World = { seed = " .. source .. ", Grow = function() end }")
    play(scripts, 'NewGame() State = { World, World.seed } SaveGame("a") notices()')
    play(i == 1 and scripts .. " Patched = true" or scripts, [[
      LoadGame("a") eq(State[1], World) eq(World.seed, State[2]) assert(notices():find("Make such content in an initializer"))
      SaveGame("b") NewGame() assert(World.seed ~= State[2]) LoadGame("b") eq(World.seed, State[2])
    ]])
  end
end)

test("GameState holds tables, functions and locals that no variable reaches", function()
  local files = {
    main = [[
      Timer = GameState(require "timer")
      local turn = 0 GameState("turn")
      function EndTurn() turn = turn + 1 return turn end
      NextId = GameState((function() local id = 0 return function() id = id + 1 return id end end)())
    ]],
    timer = "local due = {} return { add = function(n) due[#due + 1] = n return #due end }",
  }
  play(files, 'NewGame() Timer.add(1) EndTurn() NextId() SaveGame("a")')
  play(files, [[
    LoadGame("a") eq(Timer.add(1), 2) eq(EndTurn(), 2) eq(NextId(), 2)
    ReloadLua() eq(Timer.add(1), 3) eq(EndTurn(), 3) eq(NextId(), 3)
    NewGame() eq(Timer.add(1), 1) eq(EndTurn(), 1) eq(NextId(), 1)
    fails("cannot be called once the scripts have loaded", GameState, Timer)
  ]])
  play("", [[fails('GameState("nope") names no top-level local', GameState, "nope") fails("a Java object or the name", Transient, 5)]])
end)

test("transient values and fields are never saved, undone or warned of", function()
  local scripts = game[[
    Settings = Transient{ audio = { volume = 5 } }
    Hover = { at = {} } PersistableGlobals.Hover = false
    Base = TransientFields({}, "sprite") Base.__index = Base
    Orc = setmetatable({}, Base) Orc.__index = Orc
  ]]
  play(scripts, [[
    NewGame() State = { Settings, Hover, setmetatable({ hp = 1, sprite = io.stdout }, Orc) }
    Settings.audio.volume, Hover.at.x, Orc.sprite, Orc.count = 9, 1, io.stdout, 1 SaveGame("a")
    NewGame() eq(Settings.audio.volume, 9) eq(Hover.at.x, 1) eq(Orc.sprite, io.stdout) eq(Orc.count, nil)
  ]])
  play(scripts, 'LoadGame("a") eq(State[1], Settings) eq(Settings.audio.volume, 5) eq(Hover.at.x, nil) eq(State[3].hp, 1) eq(State[3].sprite, nil) eq(Orc.count, 1)')
end)

test("forgotten state is warned of once, with its line and both remedies", function()
  play("local kills = 0\nWeather = 'sun'\nfunction Kill() kills = kills + 1 end\nfunction Rain() Weather = 'rain' end", [[
    NewGame() Kill() SaveGame("a")
    eq(notices(), 'main.lua:3: play changed kills, which no save holds.\nTo save it, in main.lua: GameState("kills")\nTo keep it out: Transient("kills")')
    Kill() Rain() DoneGame()
    eq(notices(), 'main.lua:4: play changed the global Weather, which no save holds.\nTo save it, declare it: GameVar("Weather", ...)\nTo keep it out: PersistableGlobals.Weather = false')
  ]])
end)

test("a module that play requires makes definitions, and a load or a reload requires it again", function()
  local files = {
    main = game'Kinds = {} function Summon() return require("boss").new() end',
    boss = "local Boss, count = {}, 0 Boss.__index = Boss Kinds.boss = Boss function Boss.new() count = count + 1 return setmetatable({ id = count }, Boss) end return Boss",
  }
  play(files, 'NewGame() State = { Summon(), Kinds } SaveGame("a") NewGame() assert(Kinds.boss) eq(Summon().id, 1) notices()')
  play(files, [[
    LoadGame("a") eq(getmetatable(State[1]), Kinds.boss) eq(Summon().id, 2)
    ReloadLua() eq(getmetatable(State[1]), require "boss") eq(Summon().id, 3)
  ]])
end)

test("a save cannot make a load run a file that no script requires", function()
  local boss = "Ran = true local Boss = {} Boss.__index = Boss return Boss"
  play({ main = game'function Summon() return require "boss" end', boss = boss }, 'NewGame() State = setmetatable({}, Summon()) SaveGame("a")')
  play({ main = game"", boss = boss }, [[fails('require("boss")', LoadGame, "a") eq(rawget(_G, "Ran"), nil)]])
end)

test("what an earlier run of the scripts made is saved as today's", function()
  play(game"Bullet = {} Bullet.__index = Bullet", [[
    NewGame() local pooled = setmetatable({}, Bullet)
    ReloadLua() ReloadLua() State = { pooled } SaveGame("a") LoadGame("a") eq(getmetatable(State[1]), Bullet)
  ]])
end)

test("a background save holds the changes of its moment", function()
  play(game(unit:format(2)), [[
    NewGame() State = { Unit.new() }
    for i = 1, 20 do
      local made, save = Unit.made(), SaveGameAsync("a")
      for _ = 1, 500 do Unit.new() end
      save:Wait() LoadGame("a") eq(Unit.made(), made) eq(Unit.next_id, made + 1) Unit.new()
    end
  ]])
end)

test("a class that keeps its instances' metatable in a field is one class in every game", function()
  local library = [[
    return function(name, parent)
      local methods = {} methods.__index = methods
      local class = { name = name, super = parent, instanceMethods = methods, subclasses = setmetatable({}, { __mode = "k" }) }
      if parent then parent.subclasses[class] = true setmetatable(methods, parent.instanceMethods) end
      function class.new() return setmetatable({ class = class }, methods) end
      return setmetatable(class, { __index = methods, __newindex = function(_, key, value) methods[key] = value end })
    end
  ]]
  local main = 'local class = require "class" Enemy = class("Enemy") Orc = class("Orc", Enemy) function Enemy:%s() return 1 end GameVar("Foe", Orc.new())'
  play({ main = main:format("Unused"), class = library }, 'NewGame() eq(Foe.class, Orc) Foe.hp = 1 SaveGame("a") NewGame() eq(Foe.hp, nil)')
  play({ main = main:format("Added"), class = library }, 'LoadGame("a") eq(Foe.class, Orc) eq(Foe.class.super, Enemy) eq(Foe:Added(), 1) eq(Foe.hp, 1)')
end)

test("an initializer that picks a definition follows a balance patch", function()
  local scripts = 'Levels = { hard = { tax = %d } } GameVar("Level", function() return Levels[Game.level] end)'
  play(scripts:format(1), 'NewGame{ level = "hard" } SaveGame("a")')
  play(scripts:format(2), 'LoadGame("a") eq(Level, Levels.hard) eq(Level.tax, 2)')
end)
