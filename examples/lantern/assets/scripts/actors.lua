-- What each kind of actor does. Its speed and its light are in kinds.aetable.
local FULL_HEALTH = 3

GameVar("Hearts", FULL_HEALTH)
GameVar("Oil", 0)
MapVar("Shielded", false)

local function Pace(crab)
  while true do
    crab.heading:set(crab.facesLeft and 1 or -1, 0)
    Sleep(math.random(1500, 3000))
  end
end

local function Flutter(bat)
  while true do
    bat.heading:set(1, 0):rotateDeg(math.random(360))
    Sleep(math.random(400, 1200))
  end
end

local function Blink(hero)
  for blink = 1, 10 do
    hero.tint.a = blink % 2 == 0 and 1 or 0.3
    Sleep(120)
  end
  Shielded = false
end

local function Hurt()
  if Shielded then return end
  Hearts = Hearts - 1
  if Hearts > 0 then
    Shielded = true
    MapThread(Blink, World:find("hero"))
  else
    Hearts = FULL_HEALTH
    Travel("shore", "@")
    Remark("You come round on the jetty, with your pockets as they were.")
  end
end

local function PickUp(flask)
  World:remove(flask)
  Oil = Oil + 1
  Msg("FoundOil")
end

-- "live" runs on a thread until the map ends, and "touch" when the hero meets the actor.
Rules = {
  crab = { live = Pace, touch = Hurt },
  bat = { live = Flutter, touch = Hurt },
  flask = { touch = PickUp },
  keeper = { touch = function() Msg("MetKeeper") end },
  door = { touch = function() Travel("cave", "@") end },
  ladder = { touch = function() Travel("shore", "<") end },
}

function Spawn(kind, x, y)
  local actor = World:spawn(kind, x, y)
  local rules = Rules[kind]
  if rules and rules.live then MapThread(rules.live, actor) end
  return actor
end

-- Java sends this.
function OnMsg.Touched(actor)
  local rules = Rules[actor.kind]
  if rules and rules.touch then rules.touch(actor) end
end
