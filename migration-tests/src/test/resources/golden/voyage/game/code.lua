GameVar("Code", {})

local function purse(coins)
  local function earn(amount) coins = coins + amount end
  local function count() return coins end
  return earn, count
end

local function signals(ship)
  local all = {}
  all[#all + 1] = function() return ship .. " hoists red" end
  all[#all + 1] = function() return ship .. " hoists blue" end
  return all
end

local function sum(first, ...)
  local total = first
  Code.total = function() return total end
  for step = 1, 3 do
    total = total + step * coroutine.yield(total)
  end
  return total, ...
end

local function guarded()
  return xpcall(function()
    local ok, word = pcall(coroutine.yield)
    error(word, 0)
  end, function(problem) return "caught " .. problem end)
end

local function unload(hold)
  for ware in pairs(hold) do
    hold[ware] = nil
    coroutine.yield(ware)
  end
end

Oracle = { __index = function(_, question) return coroutine.yield(question) end }

local function ask()
  local unsavable = io.stdout
  return "the wind is " .. setmetatable({}, Oracle).wind
end

function PlayCode()
  Code.earn, Code.count = purse(10)
  Code.earn(5)
  Code.otherCount = select(2, purse(1))
  Code.signals = signals("Tern")
  Code.fresh = coroutine.create(sum)
  Code.dead = coroutine.create(purse)
  coroutine.resume(Code.dead, 0)
  Code.sum = coroutine.create(sum)
  coroutine.resume(Code.sum, 1, "extra", nil, 3)
  coroutine.resume(Code.sum, 10)
  Code.guarded = coroutine.wrap(guarded)
  Code.guarded()
  Code.unload = coroutine.wrap(unload)
  Code.unload{ tea = 1, rum = 2, salt = 3 }
  Code.ask = coroutine.wrap(ask)
  Code.ask()
  Code.words = ("fore mid aft"):gmatch("%a+")
  Code.words()
  Code.jobs = { swab = 1, cook = 2, steer = 3 }
  next(Code.jobs)
  Code.jobs.cook = nil
  Code.builtIn = { next, pcall, Sleep }
end

function CheckCode()
  Code.earn(1)
  Same(Code.count(), 16)
  Same(Code.otherCount(), 1)
  Same(Code.signals[1](), "Tern hoists red")
  Same(Code.signals[2](), "Tern hoists blue")
  Same(coroutine.status(Code.dead), "dead")
  Same(Code.total(), 11)
  Same(select(2, coroutine.resume(Code.sum, 100)), 211)
  Same(Code.total(), 211)
  local results = table.pack(coroutine.resume(Code.sum, 1000))
  Same(results.n, 5)
  Same(results[2], 3211)
  Same(results[3], "extra")
  Same(results[5], 3)
  Same(select(2, coroutine.resume(Code.fresh, 8)), 8)
  Same(select(2, Code.guarded("a crab")), "caught a crab")
  Same(Code.unload(), "rum")
  Same(Code.unload(), "salt")
  Same(Code.ask("west"), "the wind is west")
  Same(Code.words(), "mid")
  Same(next(Code.jobs, "cook"), "steer")
  Same(Code.builtIn[1], next)
  Same(Code.builtIn[2], pcall)
  Same(Code.builtIn[3], Sleep)
end
