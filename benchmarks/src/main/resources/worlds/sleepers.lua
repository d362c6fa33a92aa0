-- COUNT units, each with a thread that sleeps in a nested call. With PLAIN, the same state as tables.
GameVar("Units", {})
GameVar("Jobs", {})

local function rest(unit, time)
  Sleep(time)
  unit.rested = unit.rested + 1
end

function Live(unit)
  for day = 1, 1000 do rest(unit, 1e9 + unit.id + day) end
end

function OnMsg.NewGame()
  for id = 1, COUNT do
    local unit = { id = id, rested = 0 }
    Units[id] = unit
    if PLAIN then
      Jobs[id] = { { fn = Live, unit = unit, index = 1, limit = 1000, step = 1, day = 1 }, { fn = rest, unit = unit, time = 1e9 + id + 1 },
        status = "suspended", lifetime = "game", id = id, order = COUNT + id, due = 1e9 + id + 1 }
    else
      GameThread(Live, unit)
    end
  end
end
