test("variables move between lifetimes, and new ones see the loaded values", function()
  play('GameVar("A", 1) MapVar("B", 1) GameVar("C", 1)', [[
    NewGame() A, C = 2, 2 SaveGame("bare") ChangeMap("m") B = 2 SaveGame("map")
  ]])
  play('MapVar("Late", function() return Early + A end) MapVar("A", 0) GameVar("B", 0) GameVar("Early", function() return C * 5 end) GameVar("C", 0)', [[
    local report = LoadGame("map") eq(A + B + C, 6) eq(Late, 12)
    names(report.restored, "A B C") names(report.defaulted, "Early Late") names(report.discarded, "")
    report = LoadGame("bare") eq(A, false) eq(Late, false) eq(B, 0) eq(GetMapName(), false)
    names(report.discarded, "A") names(report.defaulted, "B Early")
  ]])
end)

test("a failed load changes nothing and sends nothing", function()
  play('GameVar("Gold", 1) MapVar("Spot", 1)', 'NewGame{ old = true } ChangeMap("there") SaveGame("a")')
  for _, fault in ipairs{
    'function SavegameFixups.Bad() Rules.max, Gold, Game.x = 0, 0, 0 math.random() error("boom") end',
    'GameVar("New", function() if Game.old then Rules.max = 0 setmetatable(Rules, {}) error("boom") end end)',
  } do
    play([[
      Rules, Heard = { max = 5 }, Transient{} GameVar("Gold", 1) MapVar("Spot", 1)
      for _, name in ipairs{ "DoneMap", "DoneGame", "LoadGame" } do OnMsg[name] = function() Heard[1] = name end end
    ]] .. fault, [[
      NewGame() ChangeMap("here") Gold = 7 local game = Game
      math.randomseed(1) local want = math.random() math.randomseed(1)
      fails("boom", LoadGame, "a") fails('"nope"', LoadGame, "nope")
      eq(Gold, 7) eq(Game, game) eq(GetMapName(), "here") eq(Rules.max, 5) eq(getmetatable(Rules), nil) eq(math.random(), want) eq(Heard[1], nil)
      SaveGame("b") names(LoadGame("b").fixups, "")
    ]])
  end
end)

test("the ending game's handlers see its state, and cannot change the loaded one", function()
  play([[
    Purse, Seen = { coins = 0 }, Transient{}
    GameVar("Mine", function() return Purse end) GameVar("Gold", 1) MapVar("Spot", 1)
    function OnMsg.DoneMap() Seen[#Seen + 1] = GetMapName() .. Spot end
    function OnMsg.DoneGame() Seen[#Seen + 1] = Gold Gold = 0 Mine.coins = 0 Mine.junk = 1 math.random() ChangeMap("menu") end
    function OnMsg.LoadGame(report) Seen[#Seen + 1] = report.restored[1] .. Gold end
  ]], [[
    NewGame() ChangeMap("a") Mine.coins, Gold = 40, 2 SaveGame("a") local want = math.random()
    ChangeMap("b") Gold, Spot = 3, 3
    LoadGame("a")
    names(Seen, "a1 b3 3 menu1 Mine2") eq(Mine, Purse) eq(Mine.coins, 40) eq(Mine.junk, nil) eq(GetMapName(), "a") eq(math.random(), want)
  ]])
end)

test("a newer SavegameVersion is refused, with both numbers", function()
  play("SavegameVersion = 3", 'NewGame() SaveGame("a")')
  play("SavegameVersion = 2", [[
    fails('Cannot load "a": the save has SavegameVersion 3, and these scripts have 2.\nUpdate the game to load it.', LoadGame, "a")
  ]])
  local ok, e = pcall(play, "SavegameVersion = 1.5", "")
  assert(not ok and e:find("SavegameVersion must be a whole number from 0 up, but is 1.5.", 1, true), e)
end)

test("fixups run in order, once in a playthrough", function()
  local one = 'function SavegameFixups.Zed(old) Log = Log .. "z" .. (old.Money or "") end '
  local two = 'function SavegameFixups.Abe(old) for key in pairs(old) do Log = Log .. key:sub(1, 1) end end '
  local log = 'GameVar("Log", "") '
  play(log .. 'GameVar("Money", 5)', 'NewGame() SaveGame("a")')
  play(log .. one .. two, [[
    names(LoadGame("a").fixups, "Zed Abe") eq(Log, "z5GLM") SaveGame("b")
    NewGame() SaveGame("new") names(LoadGame("new").fixups, "")
    fails("Cannot define the fixup Zed at driver:3: that name was already given at main.lua:1", function() SavegameFixups.Zed = print end)
  ]])
  play(log, 'LoadGame("b") SaveGame("c") write("main", [[' .. log .. 'function SavegameFixups.New() Log = "new" end]]) ReloadLua() eq(Log, "z5GLM") SaveGame("d") names(LoadGame("d").fixups, "New")')
  play(log .. one .. two, 'names(LoadGame("c").fixups, "")')
end)

test("Fields fills what the saving scripts did not declare", function()
  play('GameVar("Options", { volume = 5, muted = true, audio = { music = 1 }, keys = { up = "w" }, gone = {} })', [[
    NewGame() Options.muted, Options.gone, Options.extra = nil, nil, "mine" SaveGame("a")
  ]])
  play([[
    GameVar("Options", Fields{ volume = 9, muted = true, subtitles = true, extra = "theirs", gone = Fields{ x = 1 }, list = { 1 },
      audio = Fields{ music = 9, voice = 2 }, keys = { up = "w", down = "s" } })
    function SavegameFixups.Sees() assert(Options.subtitles) end
  ]], [[
    names(LoadGame("a").defaulted, "Options.subtitles Options.list Options.audio.voice")
    eq(Options.volume, 5) eq(Options.muted, nil) eq(Options.gone, nil) eq(Options.extra, "mine") eq(Options.audio.music, 1) eq(Options.keys.down, nil)
    Options.list[1], Options.subtitles = 7, nil SaveGame("b") names(LoadGame("b").defaulted, "") eq(Options.subtitles, nil)
    LoadGame("a") eq(Options.list[1], 1)
    write("main", 'GameVar("Options", Fields{ muted = true, fresh = 1, audio = Fields{ bass = 3 } })')
    names(ReloadLua().defaulted, "Options.fresh Options.audio.bass") eq(Options.muted, nil)
  ]])
end)

test("Fields takes any plain key as a field, and keeps the declaration's sharing", function()
  play('GameVar("Keys", { "a", "b", [404] = 1, list = {}, rows = { { x = 1 } } })', [[
    NewGame() Keys[2], Keys[404], Keys.rows[1].x = nil, nil, nil SaveGame("a")
  ]])
  play([[
    local list, new = {}, {}
    local keys = Fields{ "a", "b", "c", [404] = 1, [500] = 2, [true] = 3, list = list, current = list, one = new, two = new, rows = { Fields{ x = 1, y = 2 } } }
    keys.all = keys GameVar("Keys", keys)
  ]], [[
    names(LoadGame("a").defaulted, "Keys[3] Keys[500] Keys[true] Keys.current Keys.one Keys.two Keys.all Keys.rows[1].y")
    eq(Keys.current, Keys.list) eq(Keys.one, Keys.two) eq(Keys.all, Keys)
  ]])
end)

test("a plain global that the save lacks points at the definitions that the scripts chose", function()
  play("", 'NewGame() SaveGame("a")')
  play([[
    Skins = { red = {}, blue = {} } Skin, Prefs = Skins.red, { skin = Skins.blue, n = 1 }
    PersistableGlobals.Skin, PersistableGlobals.Prefs = true, true
  ]], [[
    NewGame() Skin, Prefs.skin, Prefs.n = Skins.blue, false, 2
    LoadGame("a") eq(Skin, Skins.red) eq(Prefs.skin, Skins.blue) eq(Prefs.n, 1)
  ]])
end)

test("old and SavegameFixups can be walked", function()
  play('GameVar("A", 1) GameVar("B", 2)', 'NewGame() SaveGame("a")')
  play([[
    Seen = {}
    function SavegameFixups.Look(old)
      for key in next, old do Seen[#Seen + 1] = key end
      Seen[#Seen + 1] = rawget(old, "B")
    end
    function SavegameFixups.Other() end
  ]], [[
    LoadGame("a")
    names(Seen, "Game A B 2")
    local fixups = {}
    for name in pairs(SavegameFixups) do fixups[#fixups + 1] = name end
    names(fixups, "Look Other")
    eq(next(SavegameFixups), "Look")
    notices()
  ]])
end)
