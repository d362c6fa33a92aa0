-- A small game: 200 numbers, strings and switches, and no tables.
for i = 1, 200 do
  GameVar("Var" .. i, function() return i % 4 == 0 and "state " .. i or i % 4 == 1 or i * 1.5 end)
end
