GameVar("Gold", 100)
GameVar("Flagship", function() return NewShip("Tern") end)
MapVar("Trades", 0)

function OnMsg.Trade(profit)
  Gold = Gold + profit
  Trades = Trades + 1
end
