local NAMES = { "Ada", "Bram", "Cleo", "Dov", "Edda", "Finn" }

Colonist = {}
Colonist.__index = Colonist

GameVar("People", {})

function Colonist:Eat()
  if Stock("food") > 0 then
    AddStock("food", -1)
    self.mood = self.workplace and "cheerful" or "content"
  else
    self.mood = "glum"
  end
end

function Colonist:Work()
  if not self.workplace then
    for _, building in ipairs(Buildings) do
      if not building.worker then
        building.worker, self.workplace = self, building
        break
      end
    end
  end
  if self.workplace then AddStock(self.workplace.kind.makes, self.workplace.kind.amount) end
end

function Welcome()
  local person = { name = NAMES[#People % #NAMES + 1], mood = "content", workplace = false }
  table.insert(People, setmetatable(person, Colonist))
  return person
end

function OnMsg.NewGame()
  Welcome()
  Welcome()
end
