local GAME = [[
  GameVar("Gold", 0)
  GameVar("Bag", {})
  GameVar("Listeners", {})
  Items = { sword = { price = 10 } }
  function Helper(name) GameVar(name, 1) end
  function WaitFor()
    local done = false
    table.insert(Listeners, function() done = true end)
    while not done do Sleep(100) end
  end
]]

local FISHING = [[
  GameVar("Score", 0)
  MapVar("Bites", 0)
  Helper("Boats")
  Rod = { made = 0 }
  Rod.__index = Rod
  function Rod:Cast() Score = Score + 1 Gold = Gold + 2 Boats = Boats + 1 end
  Items.bait = { price = 1, use = function() return "plop" end }
  local casts = 0
  function Count() casts = casts + 1 return casts end
  GameState("casts")
  function Angle(bag)
    Sleep(1000)
    bag.fish = "carp"
    WaitFor()
    Score = Score + 100
  end
  GameRepeat("Tide", 700, function() Bag.tides = (Bag.tides or 0) + 1 end)
  function OnMsg.NewGame()
    Rod.made = Rod.made + 1
    local n = 0
    Bag.rod, Bag.bait, Bag.cast = setmetatable({ length = 3 }, Rod), Items.bait, Rod.Cast
    Bag.reel = function() n = n + 1 return n end
    Bag.angler = GameThread(Angle, Bag)
  end
]]

test("what a mod declares is its own, and it shares the game's variables", function()
  local function counter(start)
    return {
      main = "GameVar('Score', " .. start .. ") SavegameVersion = " .. start .. [[
        Config = { mine = true }
        Util = require "util"
        function SavegameFixups.V2() end
        function Bump() Score = Score + 1 Gold = Gold + 1 end
        PersistableGlobals.Plain = true
        Plain = 0
      ]],
      util = "return { name = ..., start = " .. start .. " }",
    }
  end
  local mods = { a = counter(1), b = counter(50) }
  play(GAME .. "GameVar('Score', -1) Config = {}", [[
    NewGame()
    Mods.a.Bump() Mods.b.Bump()
    Mods.a.Plain, Bag.util = 5, Mods.b.Util
    eq(Score, -1) eq(Gold, 2) eq(Config.mine, nil) eq(SavegameVersion, 0) eq(Mods.c, nil)
    eq(Mods.a.Util.name, "util")
    ReloadLua()
    SaveGame("a")
    eq(ListSaves()[1].mods[2].id, "b")
  ]], mods)
  play(GAME .. "GameVar('Score', -1)", [[
    names(LoadGame("a").restored, "Gold Bag Listeners Score a:Score b:Score a:Plain b:Plain")
    eq(Mods.a.Score, 2) eq(Mods.b.Score, 51) eq(Mods.a.Plain, 5) eq(Bag.util, Mods.b.Util)
  ]], mods)
end)

test("turning a mod off loses nothing", function()
  play(GAME, [[
    NewGame()
    Bag.rod:Cast() Bag.reel() Mods.fishing.Count()
    Items.bait.price = 2
    ChangeMap("lake") KeepMap() Mods.fishing.Bites = 4
    ChangeMap("sea") Mods.fishing.Bites = 5
    engine.step(0.5)
    SaveGame("a")
  ]], { fishing = FISHING })
  local without = GAME .. "MissingClass = { Describe = function() return 'a relic' end } function SavegameFixups.Tax(old) assert(not old['fishing:Score']) end"
  for _ = 1, 2 do
    play(without, [[
      names(ListSaves()[1].missing_mods, "fishing")
      local report = LoadGame("a")
      names(report.missing_mods, "fishing") names(report.discarded, "") names(report.copied, "")
      eq(Bag.rod.length, 3) eq(Bag.rod:Describe(), "a relic") eq(IsMissing(getmetatable(Bag.rod)), "fishing:Rod")
      assert(Bag.bait.price >= 2 and IsMissing(Bag.bait.use) and IsMissing(Bag.reel) and IsValidThread(Bag.angler))
      fails("belongs to the mod fishing", Bag.cast)
      Bag.bait.price = Bag.bait.price + 1
      engine.step(60)
      ChangeMap("lake") ReloadLua() ChangeMap("lake")
      eq(Bag.fish, nil) eq(Bag.tides, nil)
      SaveGameAsync("a"):Wait()
    ]])
  end
  play(without, [[
    local report = LoadGame("a")
    names(report.missing_mods, "") names(report.missed_fixups, "Tax") names(report.defaulted, "")
    local mod = Mods.fishing
    eq(getmetatable(Bag.rod), mod.Rod) eq(Bag.bait, Items.bait) eq(Bag.cast, mod.Rod.Cast)
    eq(Items.bait.price, 4) eq(mod.Rod.made, 1) eq(mod.Count(), 2) eq(Bag.reel(), 2) eq(mod.Score, 1) eq(Boats, 2) eq(mod.Bites, 4)
    engine.step(0.19) eq(Bag.tides, nil)
    engine.step(0.3) eq(Bag.tides, 1) eq(Bag.fish, nil)
    engine.step(0.01) eq(Bag.fish, "carp")
    SaveGame("a")
  ]], { fishing = FISHING })
  play(without, [[LoadGame("a") Listeners[1]() SaveGame("a")]])
  play(without, [[LoadGame("a") engine.step(1) eq(Mods.fishing.Score, 101)]], { fishing = FISHING })
end)

test("a mod that joins starts then, with its fixups ticked off, and ForgetMod lets it start again", function()
  local mod = FISHING .. "function SavegameFixups.Old() error('never') end"
  play(GAME, [[NewGame() SaveGame("a")]])
  play(GAME, [[
    names(LoadGame("a").defaulted, "fishing:Score fishing:Boats")
    NewGame() Bag.rod:Cast() SaveGame("a")
  ]], { fishing = mod })
  play(GAME, [[
    LoadGame("a")
    eq(ForgetMod("fishing"), true) eq(ForgetMod("fishing"), false) eq(IsValidThread(Bag.angler), false)
    SaveGame("a")
    names(LoadGame("a").missing_mods, "")
    SaveGame("a")
  ]])
  play(GAME, [[
    LoadGame("a")
    eq(Mods.fishing.Score, 0) eq(Mods.fishing.Rod.made, 0) eq(getmetatable(Bag.rod), Mods.fishing.Rod) eq(#Threads(), 0)
  ]], { fishing = mod })
end)

test("a mod whose state does not load is carried as if it were absent", function()
  local needy = { main = "GameVar('Nets', 3)", ["mod.json"] = '{ "id": "nets", "version": "1", "requires": ["fishing"] }' }
  play(GAME, [[NewGame() Bag.rod:Cast() engine.step(0.5) SaveGame("a")]], { fishing = FISHING .. "SavegameVersion = 2", nets = needy })
  local updates = {
    ["the fixup fishing:Bad"] = FISHING .. "function SavegameFixups.Bad() Gold = 99 error('no') end",
    ["does not fit"] = FISHING:gsub("Sleep%(1000%)", ""):gsub("    WaitFor%(%)", ""),
    ["no longer have the table fishing:Rod"] = FISHING:gsub("Rod", "Pole"),
    ["the initializer of fishing:New"] = FISHING .. "GameVar('New', function() error('no') end)",
  }
  for reason, update in pairs(updates) do
    play(GAME, [[
      names(LoadGame("a").missing_mods, "fishing nets")
      noticed("]] .. reason .. [[")
      eq(Mods.fishing, nil) eq(Gold, 2)
      engine.step(5)
      eq(Bag.tides, nil)
      SaveGame("a")
    ]], { fishing = update .. " SavegameVersion = 2", nets = needy })
  end
  play(GAME, [[LoadGame("a") noticed("a newer version") SaveGame("a") NewGame() eq(Mods.fishing.Score, 0)]], { fishing = FISHING, nets = needy })
  play(GAME, [[
    names(LoadGame("a").fixups, "fishing:Rename")
    engine.step(0.5)
    eq(Mods.fishing.Points, 1) eq(Bag.fish, "carp") eq(Mods.nets.Nets, 3)
  ]], { fishing = FISHING .. "SavegameVersion = 3 GameVar('Points', 0) function SavegameFixups.Rename(old) Points = old.Score end", nets = needy })
end)

test("a mod's state may hold what a patch has taken from the game", function()
  local mod = "GameVar('Kept', false) function OnMsg.NewGame() Kept = { Old, Items.sword } end"
  play(GAME .. "function Old() end", [[NewGame() SaveGame("a")]], { m = mod })
  play(GAME, [[LoadGame("a") SaveGame("a")]])
  play(GAME, [[names(LoadGame("a").missing_mods, "m") noticed("no longer have the function Old") SaveGame("a")]], { m = mod })
  play(GAME .. "function Old() end", [[LoadGame("a") eq(Mods.m.Kept[1], Old) eq(Mods.m.Kept[2], Items.sword)]], { m = mod })
end)

test("a mod that fails to load leaves no trace, and a reload can bring it in", function()
  local half = [[
    GameVar("Half", 1) Helper("Other") Items.junk = {} Items.sword.price = 0
    RealTimeThread(function() Gold = -1 end)
    function OnMsg.NewGame() Gold = -1 end
    function SavegameFixups.F() error("never") end
  ]]
  play(GAME, [[
    local all = notices()
    for _, text in ipairs{ "The mod bad is left out: bad:main.lua", "The mod typo is left out", "replaced OnMsg", "while a mod loads", "needy is left out" } do
      assert(all:find(text, 1, true), all)
    end
    eq(Mods.bad, nil) eq(Items.junk, nil) eq(Items.sword.price, 10) eq(rawget(_G, "Other"), nil)
    NewGame() engine.step(1)
    eq(Gold, 0) eq(Mods.good.Fine, true)
    write("bad", { main = "GameVar('Half', 2) function SavegameFixups.F() error('never') end" })
    ReloadLua()
    eq(Mods.bad.Half, 2) assert(Mods.needy)
    SaveGame("a")
    names(LoadGame("a").fixups, "")
    write("good", { main = "error('oops')" })
    fails("the mod good failed", ReloadLua)
    eq(Mods.good.Fine, true)
  ]], {
    bad = half .. "error('no')",
    typo = "if then",
    sloppy = "OnMsg = {}",
    hasty = "NewGame()",
    good = "Fine = true",
    needy = { ["mod.json"] = '{ "id": "needy", "version": "1", "requires": ["bad"] }' },
  })
end)

test("a mod's failures stop no game and no save", function()
  play(GAME, [[
    NewGame()
    noticed("the initializer of m:Broken")
    eq(Mods.m.Broken, false)
    SaveGame("a")
    noticed("A handler of SaveGameStart in the mod m raised")
  ]], { m = "GameVar('Broken', function() error('no') end) function OnMsg.SaveGameStart() error('no') end" })
end)

test("a mod has data assets of its own, and finds the game's types", function()
  local function mod(speed)
    return {
      main = "DataType('Boat', { { 'speed', 'int' } }) Mine = data.asset('boat') function OnMsg.NewGame() Bag[#Bag + 1] = Mine end",
      ["boat.aedata"] = 'data version=1 type="Boat" { speed=' .. speed .. " }",
    }
  end
  play(GAME, [[NewGame() eq(Bag[1].speed, 2) eq(Bag[2].speed, 3) ReloadLua() SaveGame("a")]], { a = mod(2), b = mod(3) })
  play(GAME, [[LoadGame("a") assert(IsMissing(Bag[1])) eq(Bag[2].speed, 4) SaveGame("a")]], { b = mod(4) })
  play(GAME, [[LoadGame("a") eq(Bag[1], Mods.a.Mine) eq(Bag[1].speed, 5)]], { a = mod(5), b = mod(4) })
end)
