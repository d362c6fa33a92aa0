-- The story, on one thread. A save can fall at any of its waits.
local FLASKS = 3

GameVar("Goal", "Find the keeper")
GameVar("Lit", false)

local function Sail(ship)
  ship.heading:set(1, 0)
  Sleep(3000)
  ship.heading:setZero()
end

local function ShowTheLight()
  local tower = World:find("tower")
  if tower then
    tower.kind = "lamp"
    MapThread(Sail, Spawn("ship", 0, 3))
  end
end

function LightTheLamp()
  WaitMsg("MetKeeper")
  Goal = "Fetch three flasks of oil from the cave"
  Say("Keeper: A ship is due tonight, and the lamp is dry.")
  Remark("Keeper: I store the oil in the cave. Mind the bats.")

  while Oil < FLASKS do WaitMsg("FoundOil") end
  Goal = "Take the oil to the keeper"

  WaitMsg("MetKeeper")
  Oil, Lit = Oil - FLASKS, true
  Goal = "The lamp is lit"
  ShowTheLight()
  Say("Keeper: There she comes. Well done!")
  Goal = "The ship is home. The end."
end

function OnMsg.NewMap()
  if Lit then ShowTheLight() end
end
