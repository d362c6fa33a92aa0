GameVar("Log", {})
GameVar("Watch", {})

local function note(text)
  Log[#Log + 1] = text .. " at " .. GameTime()
end

local function sleeper(name)
  local dream = "gulls"
  ::nap:: Sleep(700)
  note(name .. " dreamt of " .. dream)
end

local function lookout()
  local _, what = WaitMsg("Sighted")
  note("sighted " .. what)
end

local function impatient()
  if not WaitMsg("Dinner", 900) then note("gave up") end
end

local function cabinBoy()
  local _, errand = WaitWakeup()
  note("fetched " .. errand)
end

local function chronicler(slot)
  local _, why = SaveGame(slot)
  if why == "loaded" then note("loaded") end
end

GameRepeat("bell", 1000, function() note("bell") end)

function PlayThreads()
  GameThread(sleeper, "Bo")
  GameThread(lookout)
  MapThread(impatient)
  Watch.boy = GameThread(cabinBoy)
  Watch.effect = RealTimeThread(function() Sleep(60000) end)
  engine.step(0.25)
end

-- Saves from a thread, while another has yet to start.
function SaveFromThread(slot)
  GameThread(chronicler, slot)
  GameThread(note, "started")
  engine.step(0)
end

function CheckThreads()
  Same(GameTime(), 375)
  Same(IsValidThread(Watch.effect), false)
  engine.step(0.125)
  Msg("Sighted", "land")
  Same(Wakeup(Watch.boy, "water"), true)
  engine.step(1)
  Same(IsValidThread(Watch.boy), false)
  return table.concat(Log, "\n")
end
