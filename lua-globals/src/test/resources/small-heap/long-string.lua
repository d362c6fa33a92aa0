-- A long string is saved, and loaded, once.
GameVar("Holders", function()
  local pieces = {}
  for i = 1, 100000 do pieces[i] = math.random(1e9) end
  local text = table.concat(pieces)
  local holders = {}
  for i = 1, 100000 do holders[i] = { text, i % 10, true, false, [text] = text } end
  return holders
end)

function Test()
  NewGame()
  local text = Holders[1][1]
  SaveGame("slot")
  assert(ListSaves()[1].size < #text)
  NewGame()
  LoadGame("slot")
  assert(Holders[100000][text] == text and Holders[1][1] == text)
end
