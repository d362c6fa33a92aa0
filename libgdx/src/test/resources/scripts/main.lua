-- MyGame's scripts.
GameVar("Launches", 1)

function OnMsg.LoadGame() Launches = Launches + 1 end
