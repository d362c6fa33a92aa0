-- Java gives the scripts NewShip, NewBuoy, Wrap and the metatable Hull, and declares the variable Hold.
GameVar("Fleet", {})

Hailing = { __index = { hail = function() return "ahoy" end } }
Flagship = NewShip("Albatross")
Beacon = NewBuoy(1)

function PlayObjects()
  Fleet.coerced = NewShip("Tern")
  Fleet.bare = Wrap(Fleet.coerced)
  Fleet.hailing = Wrap(Fleet.coerced, Hailing)
  Fleet.hull = Wrap(NewShip("Skua"), Hull)
  Fleet.buoy = NewBuoy(5)
  Fleet.flagship = Flagship
  Fleet.beacon = Beacon
  Flagship.name = "Petrel"
  local hits = 2
  Fleet.coerced.onHit = function()
    hits = hits + 1
    return hits
  end
end

function CheckObjects()
  Same(Fleet.coerced.name, "Tern")
  Same(getmetatable(Fleet.bare), nil)
  Same(Fleet.hailing:hail(), "ahoy")
  Same(getmetatable(Fleet.hull), Hull)
  Same(Fleet.flagship, Flagship)
  Same(Flagship.name, "Petrel")
  Same(Fleet.beacon, Beacon)
end
