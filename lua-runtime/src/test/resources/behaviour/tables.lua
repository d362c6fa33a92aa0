-- A string that spells a number stays a string.
local t = { x = 1 }
t.x = "007" eq(t.x, "007")
Code = 1 Code = "007" eq(Code, "007")

-- Keys come and go.
local ids, count = {}, 0
for id = 1, 1000 do ids[id] = true if id % 3 == 0 then ids[id - 1] = nil end end
for _ in pairs(ids) do count = count + 1 end
eq(count, 667)

-- A list that was filled after the fields can be sorted.
t = { a = 1, b = 2, c = 3, d = 4, e = 5 }
for i = 1, 3 do t[i] = 4 - i end
table.sort(t) eq(table.concat(t), "123")

-- The sequence comes first, and then the other keys as they were added.
t = { z = 1, [10] = 1, a = 1, "first", [1.5] = 1, [true] = 1 }
eq(keys(t), "1 z 10 a 1.5 true")
t.z = nil t.z = 2 t.a = 3 t[2] = "second"
eq(keys(t), "1 2 10 a 1.5 true z")

-- Sorting is stable, and survives an order that is none.
t = {}
for i = 1, 9 do t[i] = i end
table.sort(t, function(a, b) return a % 3 < b % 3 end) eq(table.concat(t), "369147258")
table.sort(t, function() return true end) eq(#t, 9)

-- One loop runs over tables of different shapes, inside itself, and as they are cleared.
local function drain(node)
  local names = ""
  for k, v in pairs(node) do
    node[k] = nil
    names = names .. k .. (type(v) == "table" and "(" .. drain(v) .. ")" or "")
  end
  eq(next(node), nil)
  return names
end
eq(drain { 1, { 2, b = 1, a = { a = 1 } }, a = { x = 1, a = 1 }, b = 2 }, "12(1ba(a))a(xa)b")

-- One instruction meets records of different shapes, and fields that have gone.
local function get(record) return record.hp end
local function set(record, hp) record.hp = hp end
local function make() return { id = 1, hp = 2 } end
local a, b, c = make(), make(), { hp = 3, id = 4 }
eq(get(a), 2) eq(get(c), 3) set(a, nil) eq(get(a), nil) eq(get(b), 2)
setmetatable(a, { __index = { hp = 9 }, __newindex = function(_, _, v) c.hp = v end })
set(b, 5) set(a, 7) eq(get(a), 9) eq(get(b), 5) eq(get(c), 7)
