-- Present in every golden save.
GameVar("Score", 0)

Rod = {}
Rod.__index = Rod
function Rod:Cast() Score = Score + self.length end

local function angler()
  WaitMsg("Bite")
  Bag.rod:Cast()
end

function Play()
  Bag.rod = setmetatable({ length = 3 }, Rod)
  Bag.rod:Cast()
  GameThread(angler)
end

function Check()
  Same(getmetatable(Bag.rod), Rod)
  Same(Score, 3)
  Msg("Bite")
  engine.step(0)
  Same(Score, 6)
end
