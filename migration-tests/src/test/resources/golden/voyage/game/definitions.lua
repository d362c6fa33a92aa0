Sailor = { hired = 0, wage = 2 }
Sailor.__index = Sailor
TransientFields(Sailor, "portrait")

local oaths = 0
function Sailor.hire(name)
  Sailor.hired = Sailor.hired + 1
  return setmetatable({ name = name }, Sailor)
end
function Sailor.swear()
  oaths = oaths + 1
  return oaths
end

Wares = {
  { id = "tea", price = 3, stock = 10 },
  { id = "rum", price = 5, stock = 10, taxed = true },
}
Storms = {
  { force = 6 },
  { force = 9 },
}
Route = GameState{ "Dover", "Calais" }
Sealed = { __index = { sealed = true } }

local tide = "low"
GameState("tide")
function Tide() return tide end

GameVar("Crew", {})

function PlayDefinitions()
  Crew.mate = Sailor.hire("Ann")
  Crew.mate.portrait = io.stdout
  Crew.mate.swear()
  Crew.ware = Wares[2]
  Crew.ware.stock = 4
  Crew.ware.taxed = nil
  Crew.ware.buyer = Crew.mate
  Crew.storm = Storms[2]
  table.insert(Route, 1, "Hull")
  setmetatable(Route, Sealed)
  tide = "high"
  Crew.gazette = require("gazette")
  Crew.gazette.issues = 7
end

function CheckDefinitions()
  Same(getmetatable(Crew.mate), Sailor)
  Same(Crew.mate.name, "Ann")
  Same(Crew.mate.portrait, nil)
  Same(Sailor.hired, 1)
  Same(Sailor.swear(), 2)
  Same(Crew.ware, Wares[#Wares])
  Same(Crew.ware.stock, 4)
  Same(Crew.ware.taxed, nil)
  Same(Crew.ware.buyer, Crew.mate)
  Same(Crew.storm, Storms[#Storms])
  Same(table.concat(Route, " "), "Hull Dover Calais")
  Same(Route.sealed, true)
  Same(Tide(), "high")
  Same(Crew.gazette, require("gazette"))
  Same(Crew.gazette.issues, 7)
end
