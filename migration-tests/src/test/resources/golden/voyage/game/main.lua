-- Holds each kind of value that format 2 added. The golden saves beside this folder were made from it.
-- Each file has a Play function, which makes some state, and a Check function, which plays on from it.
SavegameVersion = 3
GameVar("Day", 0)
GameVar("Bag", {})

require("definitions")
require("code")
require("threads")
require("objects")
require("maps")
require("profile")

function Same(actual, expected)
  if actual ~= expected then
    error(("expected %s, found %s"):format(tostring(expected), tostring(actual)), 2)
  end
end

-- Java sets Patched once the mod "cards" has been turned off, which therefore misses this fixup.
if Patched then
  function SavegameFixups.AddCompass() Bag.compass = (Bag.compass or 0) + 1 end
end

function Play()
  PlayDefinitions()
  PlayCode()
  PlayObjects()
  PlayMaps()
  PlayThreads()
  Mods.fishing.Play()
  Mods.cards.Play()
end
