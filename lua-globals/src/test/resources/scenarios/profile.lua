local GAME = [[
  ProfileVar("Options", Fields{ volume = 1, music = true })
  ProfileVar("Unlocks", {})
  GameVar("Bag", {})
  Skins = { red = { price = 5 } }
  Medal = {}
  Medal.__index = Medal
  local options
  function OnMsg.ProfileLoaded(report)
    options = Options
    Report = report
  end
  function Louder() options.volume = options.volume + 1 end
]]

test("no game, load or reload changes the profile, and no slot holds it", function()
  play(GAME, [[
    eq(Options.volume, 1)
    names(Report.defaulted, "Options Unlocks")
    NewGame()
    SaveGame("a")
    Louder()
    Options.music = nil
    Unlocks.skin, Unlocks.medal = Skins.red, setmetatable({}, Medal)
    names(LoadGame("a").restored, "Bag")
    NewGame() ReloadLua() DoneGame()
    eq(Options.volume, 2) eq(Unlocks.skin, Skins.red)
    eq(#ListSaves(), 1)
  ]])
  play(GAME:gsub("price = 5", "price = 6"):gsub("music = true", "music = true, subtitles = false"), [[
    names(Report.defaulted, "Options.subtitles")
    eq(Options.volume, 2) eq(Options.music, nil) eq(Options.subtitles, false)
    eq(Unlocks.skin, Skins.red) eq(Skins.red.price, 6) eq(getmetatable(Unlocks.medal), Medal)
    NewGame() Louder()
  ]])
  play(GAME, "eq(Options.volume, 3)")
end)

test("a script that starts a game at its top level has the profile by then", function()
  local script = "ProfileVar('Runs', 0) NewGame() Runs = Runs + 1"
  play(script, "eq(Runs, 1)")
  play(script, "eq(Runs, 2)")
end)

test("a variable that the scripts lack is kept, and comes back in a reload", function()
  play(GAME, "Unlocks.red = true")
  play("ProfileVar('Options', {})", [[
    Options.volume = 9
    SaveProfile()
    write("main", "ProfileVar('Options', {}) ProfileVar('Unlocks', {})")
    Options.volume = 8
    ReloadLua()
    eq(Unlocks.red, true)
  ]])
  play(GAME, "eq(Options.volume, 8) eq(Unlocks.red, true)")
end)

test("the profile's fixups run once, and one that fails leaves it unwritten", function()
  play(GAME .. "function ProfileFixups.Early() error('never') end", "Options.volume = 4")
  play(GAME .. "function ProfileFixups.Bad() error('no') end", [[
    noticed("Cannot load the profile: the fixup Bad")
    assert(Report.problem)
    eq(Options.volume, 1)
    Options.volume = 99
    fails("did not load", SaveProfile)
    NewGame() SaveGame("a") engine.step(10)
  ]])
  local renamed = [[
    ProfileVar("Audio", Fields{ volume = 1, voices = 2 })
    function ProfileFixups.Rename(old)
      Audio = old.Options
      Audio.volume = Audio.volume * 10
    end
  ]]
  play(renamed, "eq(Audio.volume, 40) eq(Audio.voices, 2)")
  play(renamed, "eq(Audio.volume, 40)")
end)

test("a table that a game holds too is warned of, and what cannot be saved is named", function()
  play(GAME, [[
    NewGame()
    Bag.skin, Unlocks.skin = Skins.red, Skins.red
    SaveGame("a")
    eq(notices(), "")
    Bag.shared = {}
    Unlocks.shared = Bag.shared
    SaveGameAsync("a"):Wait()
    noticed("The profile's Unlocks.shared is in the game's state too")
    Unlocks.bad = io.stdout
    fails("Unlocks.bad", SaveProfile)
    SaveGame("a")
    Unlocks.bad = nil
  ]])
end)

test("a definition whose name is gone is a copy, with a warning, until the name comes back", function()
  local renamed = GAME:gsub("{ red =", "{ crimson =")
  play(GAME, "Unlocks.skin = Skins.red")
  play(renamed, [[
    noticed("After the profile's load, the state holds its own copy of Skins.red")
    names(Report.copied, "Skins.red")
    eq(Unlocks.skin.price, 5)
    Unlocks.more = true
  ]])
  play(renamed .. " Skins.red = Skins.crimson", "eq(Unlocks.skin, Skins.crimson) eq(Unlocks.more, true) names(Report.copied, '')")
  play(renamed .. " function ProfileFixups.Drop() Unlocks.skin = nil end", "eq(notices(), '')")
end)

test("play's change to a copy outlasts a new variable and the return of the copy's name", function()
  local renamed = GAME:gsub("{ red =", "{ crimson =")
  play(GAME, "Unlocks.skin = Skins.red")
  play(renamed, ([[
    Unlocks.skin.price = 9
    write("main", %q)
    ReloadLua()
    Unlocks.more = true
    noticed("its own copy of Skins.red")
  ]]):format(renamed .. " ProfileVar('Best', 0)"))
  play(renamed .. " Permanent('Skins.red', { price = 5 })", [[
    eq(Unlocks.skin.price, 9)
    noticed("its own copy of Skins.red")
  ]])
end)

test("a mod's profile cannot keep the game from starting", function()
  play(GAME, "Unlocks.red = true")
  play(GAME, [[
    noticed("the initializer of m:Broken")
    eq(Unlocks.red, true)
    fails("m:Odd", SaveProfile)
    Mods.m.Odd = false
  ]], { m = "ProfileVar('Broken', function() error('no') end) ProfileVar('Odd', { GameVar })" })
end)

test("a mod's part of the profile waits for it, and fails alone", function()
  local mod = "ProfileVar('Best', 0) Hat = {} Hat.__index = Hat function Wear() Unlocks.hat = setmetatable({}, Hat) end"
  play(GAME, "Mods.hats.Best = 7 Mods.hats.Wear()", { hats = mod })
  play(GAME, "assert(IsMissing(getmetatable(Unlocks.hat))) Unlocks.red = true")
  play(GAME, [[
    noticed("Cannot load the profile of the mod hats")
    eq(Mods.hats.Best, 0) eq(Unlocks.red, true)
    Mods.hats.Best = 1 Unlocks.blue = true
  ]], { hats = mod .. " function ProfileFixups.F() error('no') end" })
  play(GAME, "eq(Mods.hats.Best, 7) eq(getmetatable(Unlocks.hat), Mods.hats.Hat) eq(Unlocks.blue, true)", { hats = mod })
end)
