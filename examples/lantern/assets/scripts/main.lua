-- The rules of Lantern. Started from the assets folder, the game reloads each file as it is saved.
require "options"
require "speech"
require "actors"
require "maps"
require "quest"

function OnMsg.NewGame()
  GameThread(LightTheLamp)
  Travel("shore", "@")
end

-- What the load screen shows.
function OnMsg.GatherGameMetadata(metadata)
  metadata.display_name = Goal
end
