-- A quest. It can be saved at any of its waits.
local function search()
  local found = WaitMsg("NewMap", 60000)
  if not found then return end
  for _ = 1, 3 do
    Sleep(2000)
    AddStock("wood", 1)
  end
  Welcome()
  Gold = Gold + 10
end

GameVar("Search", false)

-- Once the colony moves on, a party looks for the lost miner.
function SendSearchParty()
  if not IsValidThread(Search) then Search = GameThread(search) end
end
