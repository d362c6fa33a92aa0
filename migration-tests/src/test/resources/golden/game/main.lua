-- Holds one of everything that a save can. The golden saves were made from this game, and must load in it.
SavegameVersion = 2
DataType("golden.Stats", { { "speed", "float" }, { "drops", "list", of = "string" } })

Lib = require("lib")
local Hidden = {}
Hidden.__index = Hidden
function OnMsg.NewGame() Hero.secret = setmetatable({}, Hidden) end
function IsHidden(value) return getmetatable(value) == Hidden end

Plans = { Attack = function() end, ["odd \"key\"\n"] = function() end, [404] = function() end }
Default = Plans.Attack
Items = { { id = "sword", use = function() end }, { name = "Rope", use = function() end } }
Waves = { { size = 1 } }
Callable = setmetatable({}, { __call = function() end })
Rules = Permanent("Rules", { speed = { max = 3 } })
Purse = { coins = 0 }
Account = {}
Ledger = { "first", open = true, tax = 1 }
local serial = 0
function NextSerial() serial = serial + 1 return serial end

GameVar("Hero", { on = function() end }, { __index = Lib.Unit })
GameVar("Options", Fields{ volume = 5, muted = true })
GameVar("Values")
GameVar("Held")
GameVar("Big")
GameVar("Unset", 1)
GameVar("Seen", {}, weak_keys_meta)
MapVar("Visits", 0)
Volume = 3
PersistableGlobals.Volume = true

function SavegameFixups.Done() error("a golden save has had this fixup") end

local function values()
  return { 1, nil, -2 ^ 31, 2 ^ 53, 0.5, 1 / 3, 1 / 0, "", "\0\255", "007", "😀", true, false,
    z = 1, [2.5] = 2, [false] = 3, [100] = 4, a = vector.create(1, 2.5, 3) }
end

local function held()
  return { Lib.Unit, Lib.Think, Default, Plans["odd \"key\"\n"], Plans[404], Items[1].use, Items[2].use, Waves[1],
    getmetatable(Callable).__call, Rules.speed, math.floor, Texture, data.asset("fast"), data.asset("fast").drops,
    data.table("loot"), data.table("loot"):Row("goblin") }
end

local function patrol(post, ...)
  local laps = 0
  Hero.laps = function() return laps end
  for _, stop in ipairs{ post, ... } do
    laps = laps + select("#", pcall(WaitMsg, "Relief", 100))
    Hero.stop = stop
  end
end
GameRepeat("tax", 1000, function() Hero.taxed = GameTime() end)

function Play()
  NewGame{ level = "hard" }
  ChangeMap("Île")
  Values, Held, Visits, Volume, Unset = values(), held(), 2, 9, nil
  Options.muted, Purse.coins, Account.__index = nil, 40, Account
  Hero.self, Hero.purse, Hero.nan, Hero.note, Hero.car = Hero, Purse, 0 / 0, NewNote("hello"), entity.spawn("car")
  Hero.account = setmetatable({}, Account)
  Seen[Hero], Seen[{}] = "kept", "dropped"
  for i = 1, 30000 do Big = { rest = Big, n = i % 10 } end
  Hero.held = { Ledger, NextSerial, require("late") }
  Ledger[2], Ledger.open, Ledger.owner, Hero.held[3].count = "second", nil, Hero, NextSerial()
  setmetatable(Ledger, Hidden)
  GameThread(patrol, "gate", "tower")
  engine.step(0.15)
  Hero.words = ("a b"):gmatch("%a")
  Hero.words()
  math.randomseed(1)
end

function Check()
  local function same(actual, expected)
    assert(#actual == #expected)
    local at
    for key, value in pairs(expected) do
      at = next(actual, at)
      assert(at == key and actual[at] == value, "differs at " .. tostring(key))
    end
    assert(next(actual, at) == nil)
  end
  same(Values, values())
  same(Held, held())
  assert(Game.level == "hard" and GetMapName() == "Île" and Visits == 2 and Volume == 9 and rawget(_G, "Unset") == nil)
  assert(Options.volume == 5 and Options.muted == nil and Hero.purse.coins == 40)
  assert(Hero.self == Hero and Hero.nan ~= Hero.nan and Hero.Speak == Lib.Unit.Speak and type(Hero.on) == "function")
  assert(IsHidden(Hero.secret) and getmetatable(Hero.account).__index == Account and Hero.car.valid == false)
  assert(next(Seen) == Hero and next(Seen, Hero) == nil and getmetatable(Seen) == weak_keys_meta)
  local sum, link = 0, Big
  while link do sum, link = sum + link.n, link.rest end
  assert(sum == 135000)
  return math.random(1000000)
end

-- Of what format 1 could not hold.
function CheckChanges()
  assert(Hero.held[1] == Ledger and IsHidden(Ledger) and table.concat(Ledger, " ") == "first second")
  assert(Ledger.open == nil and Ledger.tax == 1 and Ledger.owner == Hero)
  assert(GameTime() == 150 and Hero.laps() == 2 and Hero.words() == "b")
  engine.step(1)
  assert(Hero.laps() == 4 and Hero.stop == "tower" and Hero.taxed == 1000)
  return NextSerial() == 2 and Hero.held[3] == require("late") and Hero.held[3].count == 1
end
