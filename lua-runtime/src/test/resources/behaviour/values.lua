eq(tostring(1 / 3), "0.33333333333333")
eq(tostring(1e100), "1e+100")
eq("" .. 123456.789, "123456.789")
eq(string.format("%.1f %d %5s", 3.14159, 2 ^ 40, "a"), "3.1 1099511627776     a")
eq(#"🐉", 4) eq(load("return '🐉\255'")(), "🐉\255")
eq(load("\239\187\191return 1")(), 1)
eq(#{ 1, nil, 3 }, 3)

-- Where we differ from Lua 5.2 on purpose.
eq(tostring(-0.0), "0") eq(1 / -0.0, math.huge) eq(tostring(0 / 0), "nan")
local problem = {}
eq(select(2, pcall(assert, false, problem)), problem)
eq(select(2, pcall(coroutine.wrap(function() error("once", 0) end))), "once")

local function deep() return 1 + deep() end
eq(select(2, pcall(deep)), "values.lua:15: stack overflow")
local function through() return ("x"):gsub("x", through) end
eq(select(2, pcall(through)), "values.lua:17: stack overflow")

-- Userdata are the same if their Java objects are, whatever equals says.
local a, b = luajava.newInstance("java.util.ArrayList"), luajava.newInstance("java.util.ArrayList")
local t = { [a] = "a", [b] = "b" }
eq(a == b, false) eq(rawequal(a, b), false) eq(t[a], "a") eq(t[b], "b")
b:add(a)
eq(b:get(0) == a, true) eq(t[b:get(0)], "a") eq(t[b], "b")
eq(select(2, pcall(function() a:get(0) end)), "values.lua:26: Index 0 out of bounds for length 0")
eq(("%s|"):format("a\0b"), "a\0b|")
eq(select(2, pcall(luajava.bindClass, "no.Such")), "values.lua:28: java.lang.ClassNotFoundException: no.Such")
