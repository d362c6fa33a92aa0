-- The maps, and the way between them. The hero arrives at "@" or at "<".
local TILES = {
  ["~"] = "water", ["."] = "sand", [","] = "grass", ["*"] = "flowers",
  ["="] = "planks", ["T"] = "tree", ["#"] = "rock", ["_"] = "floor",
}

local ACTORS = {
  K = "keeper", L = "tower", D = "door", c = "crab",
  H = "ladder", b = "bat", f = "flask", i = "torch",
}

-- "under" gives the ground below an actor or an arrival, and "ground" that below the rest.
Maps = {
  shore = {
    darkness = 0.55,
    ground = "grass",
    under = { ["@"] = "planks", c = "sand", L = "plinth" },
    "~~~~~~~~~~~~~~~~~~~~~~~~",
    "~~~~~~~~~~~~~~~#######~~",
    "~~~~~~~.....~~#########~",
    "~~~~~...,,,,..#########~",
    "~~~~..,,,,*,,T,###D####~",
    "~~~~.,T,,,,,,,T,,i<i,T,~",
    "~~~..,,,L,,,,,,,,,,,,,.~",
    "~=@=.,K,,,*,,,,*,,,T,..~",
    "~~~..,,,,,,,T,,,,,,,,.~~",
    "~~~~..,*,T,,,,,,..c...~~",
    "~~~~~..,,,,,,....~~~~~~~",
    "~~~~~~....c....~~~~~~~~~",
    "~~~~~~~~~~~~~~~~~~~~~~~~",
    "~~~~~~~~~~~~~~~~~~~~~~~~",
  },
  cave = {
    kept = true,
    darkness = 0.78,
    ground = "floor",
    under = {},
    "########################",
    "########################",
    "##___####_____####___f##",
    "#__f__##___b___##_____##",
    "#_________###______b__##",
    "##__b____#####___##___##",
    "###___i___###___####_###",
    "####___________i####__##",
    "##____~~~~______###____#",
    "#i___~~~~~~__b______b__#",
    "#H_@__~~~~____###______#",
    "#____________#####__f_##",
    "####____################",
    "########################",
  },
}

GameVar("Arrival", "@")

function Travel(map, arrival)
  Arrival = arrival
  ChangeMap(map)
end

local function Autosave()
  Sleep(500) -- until the map has been drawn, for the thumbnail
  AutoSaveAsync()
end

local function ForEachMark(map, visit)
  for row, line in ipairs(map) do
    for column = 1, #line do
      visit(line:sub(column, column), column - 1, #map - row)
    end
  end
end

local function Arrive(name)
  ForEachMark(Maps[name], function(mark, x, y)
    if mark == Arrival then Spawn("hero", x, y) end
  end)
  Arrival = "@" -- which every map has
  MapThread(Autosave)
end

function OnMsg.NewMap(name)
  local map = Maps[name]
  if map.kept then KeepMap() end
  World.darkness = map.darkness
  ForEachMark(map, function(mark, x, y)
    World:lay(x, y, TILES[mark] or map.under[mark] or map.ground)
    if ACTORS[mark] then Spawn(ACTORS[mark], x, y) end
  end)
  Arrive(name)
end

-- All is as it was left, the bats in mid-flight. Only the hero comes in anew.
function OnMsg.ReturnToMap(name)
  World:remove(World:find("hero"))
  Arrive(name)
end
