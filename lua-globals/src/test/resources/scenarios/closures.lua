local function game(text) return text .. ' GameVar("S", {})' end

test("closures keep their shared locals, and top-level ones are today's", function()
  local scripts = [[
    local made = 0
    function Account(balance)
      made = made + 1
      return { %s pay = function(n) balance = balance + n * %d end, read = function() return balance, made end }
    end
  ]]
  play(game(scripts:format("", 1)), [[
    NewGame()
    S = { Account(10), Account(0) }
    S[1].pay(5)
    S[S[2].read] = "key"
    SaveGameAsync("a")
    S[1].pay(100)
  ]])
  play(game(scripts:format("close = function() balance = 0 end,", 2)), [[
    LoadGame("a")
    S[1].pay(1)
    eq(S[1].read(), 17) eq(S[2].read(), 0) eq(S[S[2].read], "key")
    Account(0)
    eq(select(2, S[1].read()), 3)
  ]])
end)

test("a closure is told from its siblings by its source, and never by being the last", function()
  local function version(...)
    local lines = {}
    for i, body in ipairs{ ... } do lines[i] = "table.insert(all, function() " .. body .. " end)" end
    return game("function Make() local all = {}\n" .. table.concat(lines, "\n") .. "\nreturn all end")
  end
  local heal, hurt = "Health = Max(Health, 10) return 'heal'", "Poison = true Die() return 'hurt'"
  play(version("return 'first', Health, Max", hurt), 'NewGame() S = Make()[1] SaveGame("a")')
  play(version(hurt, "return 'other', Rain", "return 'first', Health, Max"), 'LoadGame("a") eq(S(), "first") notices()')
  play(version(hurt, "return 'edited', Health, Max"), 'LoadGame("a") eq(S(), "edited") notices()')
  for _, scripts in ipairs{ version(hurt), version(hurt .. ", 1"), version("return Rain", hurt) } do
    play(scripts, 'fails("does not fit the closure Make > table.insert()", LoadGame, "a")')
  end
end)

test("a closure follows the function around it to another name or file", function()
  play(game"function Old(n) return function() return n end end", 'NewGame() S = Old(4) SaveGame("a")')
  play({ main = game'Permanent("Old", require "new")', new = "return function(n) return function() return n + 1 end end" }, 'LoadGame("a") eq(S(), 5)')
  play(game"function Old(count) return function() return count end end", 'LoadGame("a") eq(S(), 4)')
  play(game"function Old(n, extra) return function() return n + extra end end", 'fails("it needs the local extra", LoadGame, "a")')
end)

test("what has no name, or is running, fails the save with its path", function()
  play(game[[
    function Hold(value) return function() return value end end
    function Sandboxed(_ENV) return function() return x end end
  ]], [[
    NewGame()
    S = { load("return 1") } fails("S[1]: the function made at", SaveGame, "a")
    S = { Hold(io.stdout) } fails("S[1]<local value>: the userdata", SaveGame, "a")
    S = { Sandboxed{} } fails("has an _ENV of its own", SaveGame, "a")
    S = { coroutine.create(function() fails("S[1]: it is a coroutine that is running", SaveGame, "a") end) }
    assert(coroutine.resume(S[1]))
  ]])
end)

test("iterators, base functions and coroutines in every state are saved", function()
  local scripts = game"function Twice(...) coroutine.yield(...) return ... end"
  play(scripts, [[
    NewGame()
    S = { words = ("a b"):gmatch("%a"), new = coroutine.wrap(Twice), dead = coroutine.create(print), half = coroutine.create(Twice),
      bare = coroutine.wrap(coroutine.yield), base = { next, ipairs{}, pcall, select, bit32.band, coroutine.yield } }
    S.words() S.bare() S.dead = coroutine.create(type) coroutine.resume(S.dead, 1) coroutine.resume(S.half, 1, nil, 3)
    SaveGameAsync("a")
    S.words() coroutine.resume(S.half)
  ]])
  play(scripts, [[
    LoadGame("a")
    eq(S.words(), "b") eq(S.new(7), 7) eq(S.bare(8), 8) eq(coroutine.status(S.dead), "dead")
    eq(select(4, coroutine.resume(S.half)), 3) eq(S.base[2], (ipairs{})) eq(S.base[3], pcall) eq(S.base[6], coroutine.yield)
  ]])
end)

test("a traversal goes on from a key that was removed", function()
  local scripts = game"function Drain(t) for key in pairs(t) do t[key] = nil coroutine.yield(key) end end"
  play(scripts, [[
    NewGame()
    local unit = {}
    S = { drain = coroutine.wrap(Drain), jobs = { 1, [unit] = 2, dig = 3, [io.stdout] = 4, cut = 5 }, unit = unit }
    S.drain{ "x", a = 1, b = 2 } S.drain()
    next(S.jobs)
    S.jobs[unit], S.jobs.dig, S.jobs[io.stdout] = nil
    SaveGame("a")
  ]])
  play(scripts, 'LoadGame("a") eq(S.drain(), "b") eq(next(S.jobs, "dig"), "cut") eq(next(S.jobs, S.unit), "cut") eq(S.jobs.dig, nil) SaveGame("b") LoadGame("b") eq(next(S.jobs, "dig"), "cut")')
end)

test("a local that cannot be saved is left out if nothing reads it again", function()
  local scripts = "function Draw() local file, box, n = io.stdout, { io.stdout }, 1 coroutine.yield() return %s end"
  play(game(scripts:format("n")), 'NewGame() S = coroutine.wrap(Draw) S() SaveGame("a") LoadGame("a") eq(S(), 1)')
  play(game(scripts:format("file")), [[
    fails("it needs the local file", LoadGame, "a")
    NewGame() S = coroutine.wrap(Draw) S() fails("S<local coroutine><local file>", SaveGame, "b")
  ]])
end)

test("a reload gives saved closures and coroutines the new code, and what does not fit keeps its own", function()
  local scripts = [[
    local calls = 0
    function Make(n) return function() n, calls = n + 1, calls + 1 return n * %d, calls end end
    function Count() local n = 0 S.peek = function() return n end while true do n = n + %d coroutine.yield(n) end end
    function Pay() %s return "old" end
  ]]
  play(game(scripts:format(1, 1, "S.paid = 1 coroutine.yield()")), ([[
    NewGame()
    S = { f = Make(1), count = coroutine.wrap(Count), pay = coroutine.wrap(Pay) }
    S.f() S.count() S.pay()
    local first = QuickSave()
    write("main", %q)
    ReloadLua()
    assert(notices():find("call of Pay.*changed sides.*keeps its old code"))
    local value, calls = S.f()
    eq(value, 30) eq(calls, 2) eq(S.count(), 11) eq(S.peek(), 11)
    for _ = 1, 12 do QuickSave() end
    assert(notices():find("No older save was rotated out")) eq(#ListSaves(), 13)
    eq(S.pay(), "old")
    QuickSave() eq(notices(), "") assert(#ListSaves() < 13)
  ]]):format(game(scripts:format(10, 10, "coroutine.yield() S.paid = 2"))))
end)

test("a coroutine that the scripts made is saved where it stands", function()
  local scripts = [[
    local function count() for i = 1, 9 do coroutine.yield(i) end end
    Ids = GameState{ next = coroutine.wrap(count) }
    GameVar("S", { next = coroutine.wrap(count) })
  ]]
  play(scripts, 'NewGame() S.next() NewGame() eq(S.next(), 1) Ids.next() ReloadLua() eq(Ids.next(), 2) SaveGame("a")')
  play(scripts, 'names(LoadGame("a").overridden, "") eq(S.next(), 2) eq(Ids.next(), 3)')
end)

test("a loop over a definition that play has changed goes on after a reload", function()
  play(game"Jobs = { 'a' } function Work() for key, job in pairs(Jobs) do Jobs[key] = key ~= 'x' and job or nil coroutine.yield(job) end end", [[
    NewGame()
    Jobs[2] = "b" Jobs[3] = "c" Jobs.x = "d" Jobs.y = "e"
    S = coroutine.wrap(Work)
    for job in ("abcde"):gmatch(".") do eq(S(), job) ReloadLua() end
  ]])
end)
