-- A game whose saves have closures, frames and kept maps, for the fuzzer's first inputs.
GameVar("Hooks", {})
MapVar("Count", 0)

function Quest(...)
  local seen = 0
  Hooks.see = function() seen = seen + 1 end
  Hooks.words = coroutine.wrap(function() for word in ("a b"):gmatch("%a") do coroutine.yield(word) end end)
  Hooks.words()
  for i = 1, 2 do pcall(WaitMsg, "Go", 500) end
end

function OnMsg.NewMap()
  KeepMap()
  MapThread(Quest, 1, "two")
end
