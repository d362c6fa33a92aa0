-- What saves in a heap loads in it, and then takes at most a tenth more than it did.
GameVar("World")

local function rows(count, pick)
  local world = {}
  for y = 1, count do
    local row = {}
    for x = 1, 1000 do row[x] = pick() end
    world[y] = row
  end
  return world
end

local function palette(size, make)
  local values = {}
  for i = 1, size do values[i] = make(i) end
  return function() return values[math.random(size)] end
end

local worlds = {
  ["two numbers"] = function() return rows(9000, palette(2, function(i) return i * 1000.1 end)) end,
  ["some numbers"] = function() return rows(2000, palette(700, function(i) return i + 0.1 end)) end,
  ["many numbers"] = function() return rows(2000, palette(100000, function(i) return i * 1000 end)) end,
  ["a few numbers after many that never recur"] = function()
    local few, count = palette(20, function(i) return i + 0.1 end), 0
    return rows(2000, function()
      count = count + 1
      return count % 10000 < 600 and math.random() or few()
    end)
  end,
  ["many strings"] = function() return rows(2000, palette(20000, function(i) return ("text "):rep(12) .. i end)) end,
  ["names that an index shares"] = function()
    local list, index = {}, {}
    for i = 1, 100000 do
      list[i] = { name = ("long name "):rep(5) .. i }
      index[list[i].name] = i % 100
    end
    return { list, { { index } } }
  end,
  ["bags with keys of their own"] = function()
    local item = palette(100, function(i) return "item" .. i end)
    local bags = {}
    for i = 1, 60000 do bags[i] = { [item()] = 1, [item()] = 2, [item()] = 3 } end
    return bags
  end,
  ["text that fills most of the heap"] = function()
    local pages = {}
    for i = 1, 100000 do pages[i] = { ("page "):rep(70) .. i, 1, 2, 3, 4, 5 } end
    return pages
  end,
}

function Test()
  NewGame()
  SaveGame("slot")
  LoadGame("slot")
  for name, make in pairs(worlds) do
    NewGame()
    local empty = UsedHeap()
    World = make()
    collectgarbage()
    local original = UsedHeap() - empty
    SaveGame("slot")
    NewGame()
    LoadGame("slot")
    local ratio = (UsedHeap() - empty) / original
    assert(ratio <= 1.1, name .. " takes " .. ratio .. " times the heap")
  end
end
