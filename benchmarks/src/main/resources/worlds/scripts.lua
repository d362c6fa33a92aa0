-- Work that game scripts do. Each function runs for a while and returns a number that must be the same on every Lua.
local work = {}

function work.steering()
  local units = {}
  for i = 1, 2000 do units[i] = { x = i * 0.5, y = i * 0.25, vx = 0.1, vy = -0.2 } end
  for _ = 1, 200 do
    for i = 1, #units do
      local u = units[i]
      local dx, dy = 500 - u.x, 250 - u.y
      local d = math.sqrt(dx * dx + dy * dy) + 1
      u.vx, u.vy = u.vx * 0.9 + dx / d, u.vy * 0.9 + dy / d
      u.x, u.y = u.x + u.vx * 0.016, u.y + u.vy * 0.016
    end
  end
  return math.floor(units[77].x * 1000)
end

function work.methods()
  local Base = {} Base.__index = Base
  function Base:Armour() return self.armour end
  function Base:Hit(damage) self.hp = self.hp - math.max(1, damage - self:Armour()) if self.hp < 1 then self.hp = 900 end end
  local Knight = setmetatable({}, Base) Knight.__index = Knight
  function Knight:Armour() return self.armour * 2 end
  local units = {}
  for i = 1, 1000 do units[i] = setmetatable({ hp = 900, armour = i % 7 }, i % 3 == 0 and Knight or Base) end
  for round = 1, 400 do for _, u in ipairs(units) do u:Hit(round % 20) end end
  return units[300].hp
end

function work.pathfinding()
  local size, total = 120, 0
  for _ = 1, 12 do
    local cost, queue, head = { [1] = 0 }, { 1 }, 1
    local function visit(from, to)
      if not cost[to] and (to * 7919) % 11 ~= 0 then cost[to] = cost[from] + 1 queue[#queue + 1] = to end
    end
    while queue[head] do
      local at = queue[head] head = head + 1
      if at % size ~= 0 then visit(at, at + 1) end
      if at % size ~= 1 then visit(at, at - 1) end
      if at > size then visit(at, at - size) end
      if at <= size * (size - 1) then visit(at, at + size) end
    end
    total = total + #queue
  end
  return total
end

function work.text()
  local length = 0
  for i = 1, 40000 do
    local line = ("%s found %d coins"):format("unit" .. i % 50, i)
    length = length + #line:gsub("%d+", "#") + (line:find("coins", 1, true) or 0)
  end
  return length
end

function work.coroutines()
  local all, sum = {}, 0
  for i = 1, 200 do
    all[i] = coroutine.wrap(function()
      local function wait(n) coroutine.yield(n) end
      while true do wait(i) end
    end)
  end
  for _ = 1, 200 do for _, step in ipairs(all) do sum = sum + step() end end
  return sum
end

function work.vectors()
  local Vector = {} Vector.__index = Vector
  local function vector(x, y) return setmetatable({ x = x, y = y }, Vector) end
  function Vector.__add(a, b) return vector(a.x + b.x, a.y + b.y) end
  function Vector.__sub(a, b) return vector(a.x - b.x, a.y - b.y) end
  function Vector.__mul(a, factor) return vector(a.x * factor, a.y * factor) end
  function Vector:Length() return math.sqrt(self.x * self.x + self.y * self.y) end
  local place, speed, goal = vector(0.5, 0.5), vector(0, 0), vector(300, 200)
  for _ = 1, 30000 do
    local way = goal - place
    speed = speed * 0.9 + way * (1 / (way:Length() + 1))
    place = place + speed * 0.016
  end
  return math.floor(place.x * 1000)
end

function work.callbacks()
  local listeners, total = { hit = {}, heal = {} }, 0
  local function emit(event, ...)
    for _, listener in ipairs(listeners[event]) do listener(...) end
  end
  local function each(list, action) for i = 1, #list do action(list[i], i) end end
  for i = 1, 10 do
    table.insert(listeners.hit, function(_, damage) total = total + damage % i end)
    table.insert(listeners.heal, function(unit) if type(unit) == "table" then total = total + 1 end end)
  end
  local units = { { hp = 3 }, { hp = 5 }, { hp = 8 }, { hp = 13 } }
  for round = 1, 5000 do
    each(units, function(unit, i) emit(i % 2 == 0 and "hit" or "heal", unit, round + unit.hp) end)
    if pcall(emit, "hit", units[1], round) then total = total + 1 end
  end
  return total
end

function work.sorting()
  local seed, total = 1, 0
  for _ = 1, 10 do
    local scores, numbers = {}, {}
    for i = 1, 2000 do
      seed = seed * 16807 % 2147483647
      scores[i], numbers[i] = { id = i, points = seed % 5000 }, seed % 100000
    end
    table.sort(scores, function(a, b) return a.points > b.points or a.points == b.points and a.id < b.id end)
    table.sort(numbers)
    total = total + scores[10].id + numbers[10]
  end
  return total
end

function work.inventory()
  local names, total = {}, 0
  for i = 1, 60 do names[i] = "item" .. i end
  local bags = {}
  for i = 1, 100 do
    local bag = {}
    for j = 1, 20 do bag[names[(i * 7 + j * 3) % 60 + 1]] = j end
    bags["unit" .. i] = bag
  end
  for _ = 1, 150 do
    local stock = {}
    for _, bag in pairs(bags) do
      for name, count in pairs(bag) do stock[name] = (stock[name] or 0) + count end
    end
    for _, count in pairs(stock) do total = total + count end
  end
  return total
end

return work
