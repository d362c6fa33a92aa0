local function game(text) return 'GameVar("Log", {}) function Note(text) Log[#Log + 1] = text .. "@" .. GameTime() end\n' .. text end

test("threads run in order of time and then of scheduling, at any frame rate and across a save", function()
  local scripts = game[[
    function Tick(name, period) for _ = 1, 2 do Sleep(period) Note(name) end end
    GameRepeat("clock", 150, function() Note("r") end)
    function OnMsg.NewGame() GameThread(Tick, "a", 100) GameThread(Tick, "b", 50) GameThread(Tick, "c", 100) end
  ]]
  play(scripts, [[
    local want = "b@50 a@100 c@100 b@100 r@150 a@200 c@200 r@300"
    NewGame() engine.step(0.3) names(Log, want)
    NewGame()
    for _ = 1, 18 do engine.step(1 / 60) SaveGame("a") LoadGame("a") end
    names(Log, want) eq(GameTime(), 300)
    SetGameSpeed(0) engine.step(9) eq(GameTime(), 300)
    SetGameSpeed(2) engine.step(1) eq(GameTime(), 2300)
  ]])
end)

test("a woken thread runs after its waker, with its values", function()
  play(game[[
    function Listen() local heard, what = WaitMsg("Ping", 100) Note(tostring(heard) .. tostring(what)) Note(select(2, WaitWakeup())) end
  ]], [[
    NewGame()
    Log.thread = GameThread(Listen)
    eq(Wakeup(Log.thread), false) engine.step(0.01)
    Msg("Ping", "!") eq(#Log, 0)
    SaveGame("a") LoadGame("a") engine.step(1)
    eq(Wakeup(Log.thread, "up"), true) engine.step(0)
    names(Log, "true!@10 up@1010") eq(IsValidThread(Log.thread), false)
    GameThread(Listen) engine.step(1) eq(Log[3], "falsenil@1110")
  ]])
end)

test("a thread ends with its lifetime, and a real-time one outlives games and stays out of saves", function()
  play(game"function Forever() while true do Sleep(10) end end", [[
    fails("no game is running", GameThread, Forever)
    NewGame() ChangeMap("a")
    local of_game, of_map, ticks = GameThread(Forever), MapThread(Forever), 0
    local real = RealTimeThread(function() while true do Sleep(10) ticks = ticks + 1 end end)
    Log.real = real
    ChangeMap("b") eq(IsValidThread(of_map), false) eq(IsValidThread(of_game), true)
    SaveGame("a") LoadGame("a") eq(IsValidThread(of_game), false) eq(IsValidThread(Log.real), false) eq(#Threads(), 2)
    DoneGame() SetGameSpeed(0) engine.step(0.05) eq(ticks, 5) eq(Threads()[1], real)
    DeleteThread(real) DeleteThread(false) DeleteThread(nil) eq(#Threads(), 0)
  ]])
end)

test("an error or an endless loop ends that thread alone", function()
  play(game"function Fail()\nerror('boom') end", [[
    NewGame()
    GameThread(function() Fail() end)
    GameThread(function() while true do pcall(function() while true do end end) end end)
    GameThread(function() while true do Sleep(0) end end)
    local function again() GameThread(again) end
    again()
    GameThread(Note, "fine") engine.step(1)
    names(Log, "fine@0") eq(#Threads(), 0)
    local said = notices()
    assert(said:find("main.lua:3: boom\n  at main.lua:3\n  at driver:2", 1, true), said)
    eq(select(2, said:gsub("ran too long", "")), 3)
  ]])
end)

test("a wait raises where it could not be saved", function()
  play(game"function OnMsg.Poke() Note(select(2, pcall(Sleep, 1))) end", [[
    fails("outside a thread", Sleep, 1)
    NewGame()
    local thread = GameThread(function()
      Msg("Poke")
      fails("coroutine of the thread's own", coroutine.wrap(Sleep), 1)
      fails("in a handler, a sort", table.sort, { 1, 2 }, function() Sleep(1) end)
      fails("outside a coroutine", coroutine.yield)
      fails("cannot be ended by a thread", engine.step, 1)
      coroutine.wrap(function() DeleteThread(CurrentThread()) Note("never") end)()
      Note("never")
    end)
    eq(coroutine.resume(thread), false)
    engine.step(0) eq(#Log, 1) assert(Log[1]:find("in a handler")) eq(CurrentThread(), false) eq(IsValidThread(thread), false)
  ]])
end)

test("a save from a thread holds the state at the call, or waits for the thread if a handler lies between", function()
  local scripts = game[[
    function SaveAndQuit() local n = 1 Log.read = function() return n end local ok, why = SaveGameAsync("a") n = 2 if why ~= "loaded" then DoneGame() end Note("on") end
    function OnMsg.Checkpoint() SaveGame("b") end
    function Chapter() Msg("Checkpoint") Note("after") Sleep(5) Note("woke") end
    function Reload() LoadGame("b") Note("never") end
  ]]
  play(scripts, [[
    NewGame() GameThread(SaveAndQuit) engine.step(0) eq(Game, false)
    LoadGame("a") eq(Log.read(), 1) engine.step(0) names(Log, "on@0") eq(Log.read(), 2)
    NewGame() GameThread(Chapter) engine.step(0)
    GameThread(Reload) engine.step(0) names(Log, "after@0")
    engine.step(1) names(Log, "after@0 woke@5")
  ]])
end)

test("a patch can add, change and drop repeats", function()
  local repeats = 'GameRepeat("%s", %d, function() Note("%s") end) '
  play(game(repeats:format("tax", 100, "tax") .. repeats:format("gone", 100, "gone")), 'NewGame() engine.step(0.07) SaveGame("a")')
  play(game(repeats:format("tax", 500, "levy") .. repeats:format("new", 400, "new")), 'LoadGame("a") engine.step(0.6) names(Log, "levy@100 new@470 levy@600") ReloadLua() engine.step(0.3) eq(Log[4], "new@870")')
end)

local function quest(body) return game("Steps = { 'a', 'b', 'c' }\nfunction Quest()\n" .. body .. "\nend") end

test("a wait is found again after an edit, or is refused", function()
  local cases = {
    { "Note('a') Sleep(100) Note('b')", fits = {
      "Note('x') Note('a') Sleep(100) Note('b')", "Note('a') Sleep(900) Note('b')", "Sleep(7) Note('a') Sleep(100) Note('b')",
      "local unused = 1 Note('a') Sleep(unused * 100) Note('b')", "do Note('a') local ok = Sleep(100) end Note('b')",
    }, refused = {
      ["is gone"] = "Note('a') Note('b')", ["loop or a branch"] = "Note('a') if Log then Sleep(100) end Note('b')",
      ["cannot be told"] = "Note('a') Sleep(100) Sleep(100) Note('b')", ["changed sides"] = "Sleep(100) Note('a') Note('b')",
      ["needs the local who"] = "local who = 'b' Note('a') Sleep(100) Note(who)",
    } },
    { "::ambush:: Sleep(100) Sleep(100) Note('b')", fits = { "Sleep(100) ::ambush:: Sleep(1) Sleep(100) Sleep(0) Note('b')" }, ends = 200 },
    { "WaitMsg('Go', 100) Note('b')", refused = { ["another message"] = "WaitMsg('Come', 100) Note('b')" } },
    { "for i = 1, 1 do Sleep(100) end Note('b')", fits = { "for i = 1, 9 do Sleep(100) end Note('b')" },
      refused = { ["loop or a branch"] = "Sleep(100) Note('b')" } },
    { "for _, s in ipairs(Steps) do Sleep(100) end", refused = { ["new iterator"] = "for _, s in ipairs(Log) do Sleep(100) end",
      ["has shifted"] = "for _, s in ipairs(Steps) do Sleep(100) end end table.insert(Steps, 1, 'z') do" } },
    { "Log.sum = #Log + tonumber(Sleep(100) or 1)", refused = { ["in the middle of"] = "Log.sum = #Steps + tonumber(Sleep(100) or 1)" } },
  }
  for _, case in ipairs(cases) do
    play(quest(case[1]), 'NewGame() GameThread(Quest) engine.step(0.05) Log = {} SaveGame("a")')
    for _, patch in ipairs(case.fits or {}) do
      play(quest(patch), ('LoadGame("a") engine.step(9) names(Log, "b@%d")'):format(case.ends or 100))
    end
    for why, patch in pairs(case.refused or {}) do
      play(quest(patch), ('fails(%q, LoadGame, "a")'):format(why))
    end
  end
end)

test("a reward that moves to another function of the stack is not paid twice", function()
  local scripts = "function Rest() Sleep(100) %s end function Quest() %s Rest() end"
  play(game(scripts:format("", "Log.gold = 1")), 'NewGame() GameThread(Quest) engine.step(0) SaveGame("a")')
  play(game(scripts:format("Log.gold = 2", "")), 'fails("changed sides", LoadGame, "a")')
end)

test("what does not fit runs retired code, or is a stand-in for a fixup", function()
  local old = game"local bonus = 1 function Bounty(who) Note('paid') Sleep(100) Note(who .. bonus) end"
  local new = game"local bonus = 2 function Bounty(who) Sleep(100) Note('paid') end"
  play(old, 'NewGame() Log.thread = GameThread(Bounty, "ada") engine.step(0) SaveGame("a")')
  play({ main = new, ["1.retired/main"] = old .. " error('never run')" }, [[
    names(LoadGame("a").retired, "Bounty") SaveGame("b") names(LoadGame("b").retired, "Bounty") names(ReloadLua().retired, "Bounty")
    engine.step(1) names(Log, "paid@0 ada2@100")
  ]])
  play(new .. [[
    function SavegameFixups.Bounty()
      for _, thread in ipairs(Threads()) do
        if IsMissing(thread) == "Bounty" then
          local frame = ThreadFrames(thread)[1]
          DeleteThread(thread)
          GameThread(Note, frame.locals.who .. " " .. frame.place)
        end
      end
    end
  ]], 'LoadGame("a") engine.step(0) names(Log, "paid@0 ada main.lua:2@0") eq(IsValidThread(Log.thread), false)')
end)

test("a failed load leaves the threads and the time as they were", function()
  play(game"", 'NewGame() SaveGame("a")')
  play(game'function SavegameFixups.Bad() GameThread(Note, "bad") error("boom") end', [[
    NewGame() engine.step(1) GameThread(Note, "good")
    fails("boom", LoadGame, "a") engine.step(1) names(Log, "good@1000")
  ]])
end)

test("background saves race play, and hold the threads and shared locals of their moment", function()
  play(game[[
    function Worker(id)
      local own, shared = 0, 0
      Log[id] = function() return shared end
      while true do own, shared = own + 1, shared + 1 assert(own == shared and own == GameTime() + 1) Sleep(1) end
    end
  ]], [[
    NewGame()
    for id = 1, 300 do GameThread(Worker, id) end
    for _ = 1, 15 do
      engine.step(0.002)
      local time, save = GameTime(), SaveGameAsync("a")
      repeat engine.step(0.001) until save:IsDone()
      LoadGame("a") eq(GameTime(), time)
      for id = 1, 300 do eq(Log[id](), time + 1) end
    end
  ]])
end)
