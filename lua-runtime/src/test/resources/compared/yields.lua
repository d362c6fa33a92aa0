-- Where a coroutine can yield, and what then becomes of the instruction that was running.
local function drive(name, body)
  local co, turn = coroutine.create(body), 0
  local function show(ok, ...)
    print(name, ok, ok and ... or (tostring(...):gsub("^.*: ", "")))
  end
  repeat
    turn = turn + 1
    show(coroutine.resume(co, turn))
  until coroutine.status(co) == "dead"
end

local meta = {}
for _, event in ipairs{ "add", "sub", "mul", "div", "mod", "pow", "unm", "len", "concat", "index", "newindex", "call" } do
  meta["__" .. event] = function() return coroutine.yield(event) end
end
meta.__eq = function() return coroutine.yield("eq") % 2 == 0 end
meta.__lt = function() return coroutine.yield("lt") % 2 == 0 end
local a, b = setmetatable({}, meta), setmetatable({}, meta)

drive("arithmetic", function() return (a + 1) * 100 + (2 - a) + a * a + a / 2 + a % 2 + a ^ 2 + -a + #a end)
drive("concatenation", function() return "x" .. a .. "y" .. 1 .. b .. "z" end)
drive("comparison", function() return tostring(a == b) .. tostring(a ~= b) .. tostring(a < b) .. tostring(a <= b) .. tostring(a >= b) .. tostring(a > b) end)
drive("indexing", function() a.x = 1 local v = a.y a[1], b[2] = v, v return v + a(1) end)
drive("method", function()
  local object = setmetatable({ n = 7 }, { __index = function() coroutine.yield("find") return function(self, k) return self.n + k end end })
  return object:add(1)
end)
drive("library handler", function() return type(setmetatable({}, { __call = function() return select(2, pcall(coroutine.yield, "in")) end })()) end)
drive("iterator", function() local sum = 0 for n in function() return coroutine.yield("next") < 4 and 1 or nil end do sum = sum + n end return sum end)
drive("yield as iterator", function() for n in coroutine.yield, "state" do if n > 2 then return n end end end)
drive("yield as body", coroutine.yield)
drive("error after a yield", function() return select(2, pcall(function() coroutine.yield("before") error("boom", 0) end)) end)
drive("error in a resumed metamethod", function()
  return select(2, xpcall(function() return setmetatable({}, { __add = function() coroutine.yield("add") error("boom", 0) end }) + 1 end, string.upper))
end)
drive("nested", function() return select("#", pcall(pcall, xpcall, coroutine.yield, print, "deep")) end)
drive("sort", function() table.sort({ 2, 1 }, function() coroutine.yield() end) end)
drive("gsub", function() string.gsub("x", ".", coroutine.yield) end)
drive("tostring", function() return tostring(setmetatable({}, { __tostring = function() coroutine.yield() end })) end)
