-- Present in one golden save, and carried by another that was made without it.
SavegameVersion = 2
GameVar("Score", 0)
GameVar("Table", {})

Deck = { shuffles = 0 }
Deck.__index = Deck
function Deck:Draw() return table.remove(self) end

local function dealer()
  WaitMsg("Deal")
  Score = Score + Table.stake()
end

function Play()
  local stake = 20
  Score = 1
  Deck.shuffles = 4
  Table.player = Crew.mate
  Table.stake = function() return stake end
  Bag.deck = setmetatable({ "two", "ace" }, Deck)
  Bag.draw = Deck.Draw
  GameThread(dealer)
  engine.step(0)
end

function Check()
  Same(Deck.shuffles, 4)
  Same(Table.player, Crew.mate)
  Same(Bag.draw, Deck.Draw)
  Same(Bag.deck:Draw(), "ace")
  Msg("Deal")
  engine.step(0)
  Same(Score, 21)
end
