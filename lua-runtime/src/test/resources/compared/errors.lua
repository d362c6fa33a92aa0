tryLines [====[
return x.y
x.y = 1
local a return a.b
local a = {} return a.b.c
local a = {b = {}} a.b.c.d = 1
local a = {} return a[1][2]
local a, k = {}, "key" return a[k].z
local a return (function() return a.b end)()
local a; (function() a.b = 1 end)()
local a; (function() a() end)()
undefined()
local a = {} a:method()
local a a:method()
string.nothing()
("x"):nothing()
local a = 5 a()
local a = "x" a.y = 1
return (x or y).z
return print.x
return 1 + nil
return x + 1
local a = {} return 1 - a
local a = "ten" return a * 2
return "ten" * 2
local a = {} return -a
local a = {} return a.n % 2
return #x
local n = 5 return #n
local a = {} return "a" .. a .. "b"
return "a" .. "b" .. x
return x .. y
return 1 < "2"
return {} < {}
return nil >= 1
return print <= print
for i = "a", 2 do end
for i = 1, {} do end
for i = 1, 2, nil do end
for k in nil do end
local t = {} t[nil] = 1
local t = {} t[0/0] = 1
return {[nil] = 1}
local t = {} return t[nil], t[0/0], rawget(t, nil)
return pcall(rawset, {}, nil, 1) or select(2, pcall(next, {}, "absent")):match("invalid.*")
error("plain")
error("bare", 0)
error()
error(nil)
error(42)
error({code = 1})
error("é🐉\255")
local function f() error("caller", 2) end local function g() f() end g()
error("beyond", 2)
error("far", 50)
return pcall(error, "direct")
return pcall(pcall, error, {})
return select(2, pcall(function() local ok, e = pcall(error, "x") error(e) end))
assert(false)
assert(nil, "message")
return assert(1, 2, 3)
return xpcall(function(a, b) return a + b end, print, 1, 2)
return xpcall(function() error({1}) end, function(e) return e[1] + 1, 5 end)
return xpcall(function() local x = nil + 1 end, function(e) return debug.getinfo(2, "l").currentline .. e end)
return (xpcall(error, function() error("again") end))
local function f() return 1 + f() end return pcall(f)
local function f() return 1 + f() end return xpcall(f, function(e) return "handled " .. e end)
local function f(n) if n == 0 then return 0 end return 1 + f(n - 1) end return f(150000)
local function f(n) if n == 0 then return "done" end return f(n - 1) end return f(1000000)
local t = setmetatable({}, {__index = function(t, k) return t[k] end}) return (pcall(function() return t.x end))
local t = {} setmetatable(t, {__index = t}) return t.x
local t = {} setmetatable(t, {__newindex = t}) t.x = 1
setmetatable(1, {})
setmetatable({})
setmetatable(setmetatable({}, {__metatable = 1}), {})
return getmetatable(setmetatable({}, {__metatable = "mine"})), getmetatable("").__index == string, getmetatable(1), getmetatable(print)
pairs()
ipairs(nil)
("x"):rep({})
local s = {rep = string.rep} s:rep(2)
local r = string.rep r()
tostring()
type()
return select(-1, 1, 2, 3), select(2, 1, 2, 3)
return select(5, 1)
select(0)
select(-3, 1)
rawlen(1)
return rawlen({1, 2}), rawlen("abc"), rawequal("a", "a"), rawequal({}, {}), rawset({}, 1, 2)
collectgarbage("no")
return collectgarbage(), type(collectgarbage("count")), collectgarbage("isrunning")
return load("return 1", "x", "b")
return load("x =")
return load("x =\n=", nil)
return load("x =", "name")
return load("x =", "@file.lua")
return load("#x")
return load("return a", "c", "t", {a = 7})()
local parts, i = {"return ", "4", "2"}, 0 return load(function() i = i + 1 return parts[i] end)()
return load(function() return {} end)
return load(string.dump(function(a) return a * 2.5, "s" end))(2)
string.dump(print)
load(string.dump(function() local a return a.b end))()
package.preload.m = function(...) return {...} end return require("m"), require("m") == package.loaded.m
package.preload.n = function() end return require("n"), require("_G") == _G, require("debug") == debug, _VERSION
package.preload.bad = function() error("no") end pcall(require, "bad") require("bad")
local mt = {} for _, e in ipairs {"add", "sub", "mul", "div", "mod", "pow", "unm", "concat", "len", "call"} do mt["__" .. e] = function(a, b) return e .. type(a) .. type(b) end end local o = setmetatable({}, mt) return o + 1, 1 - o, "2" * o, o / o, 1.5 % o, o ^ "x", -o, 1 .. o, o .. "a" .. "b", o(1)
local mt = {__eq = function() return 1 end, __lt = function(a, b) return type(a) == "table" end} local a, b = setmetatable({}, mt), setmetatable({}, mt) return a == b, a ~= b, a == {}, a < 1, 1 < a, a <= b, 1 <= a, a > 1
local o = setmetatable({}, {__len = function() return "long" end, __tostring = function() return "me" end}) return #o, tostring(o), ("%s"):format(o)
local log = {} local o = setmetatable({}, {__newindex = log, __index = "text"}) o.a = 1 o[1] = 2 return log, o.len == string.len, next(o)
local s = "" for k, v in pairs(setmetatable({}, {__pairs = function() return ipairs {"a", "b"} end})) do s = s .. k .. v end for k, v in ipairs(setmetatable({}, {__ipairs = function() return next, {x = 1} end})) do s = s .. k .. v end return s
local n = 0 for _ in ipairs(setmetatable({1}, {__index = {1, 2, 3}})) do n = n + 1 end return n, pairs({}) == next, next({})
local n = 0 for i in setmetatable({}, {__call = function(_, _, i) if not i then return 1 end end}) do n = n + i end return n
debug.setmetatable(1, {__index = math}) local r = (2.5):floor() debug.setmetatable(1, nil) return r, getmetatable(1)
local a, b = 1, "two" local function f(p, ...) local q = 3 return debug.getlocal(1, 2), debug.getlocal(2, 2), debug.getlocal(1, -1) end return 0, f(5, 6)
local a = 1 debug.setlocal(1, 1, 9) local function f() return a end return debug.getupvalue(f, 1), debug.setupvalue(f, 1, 4), a, debug.getupvalue(f, 2)
local a, b = 1, 2 local function f() return a end local function g() return b end debug.upvaluejoin(f, 1, g, 1) return f(), debug.upvalueid(f, 1) == debug.upvalueid(g, 1)
local function named(a) local i = debug.getinfo(1, "nSlut") return i end return named(), debug.getinfo(print, "S"), debug.getinfo(100)
local co = coroutine.create(function(a, b) local c = coroutine.yield(a + b) local d, e = coroutine.yield(c * 2) return d + e end) return {coroutine.resume(co, 1, 2)}, {coroutine.resume(co, 4)}, coroutine.status(co), {coroutine.resume(co, 1, 2)}, coroutine.status(co), coroutine.resume(co)
local f = coroutine.wrap(function(...) return select("#", coroutine.yield(...)), pcall(function() return coroutine.yield(2) end) end) return {f(1, nil, 3)}, f(nil, nil), f("x", "y")
local f = coroutine.wrap(function() return coroutine.yield(1) end) return f(), f(2, 3)
local f = coroutine.wrap(coroutine.yield) return f(1), f(2)
local f = coroutine.wrap(function() return setmetatable({}, {__index = function(_, k) return coroutine.yield(k) end}).key end) return f(), f(5)
local co = coroutine.create(function() error({1}) end) return coroutine.resume(co)
local co co = coroutine.create(function() return coroutine.status(co), coroutine.wrap(function() return coroutine.status(co) end)(), coroutine.resume(co) end) return coroutine.resume(co)
local f = coroutine.wrap(function() end) f() f()
return coroutine.running()
coroutine.resume(1)
coroutine.create()
local n = 0 for v in coroutine.wrap(function() for i = 1, 5 do coroutine.yield(i) end end) do n = n + v end return n
local function f() return coroutine.wrap(f)() end return (pcall(f))
local co = coroutine.create(function() local function inner() coroutine.yield() end inner() end) coroutine.resume(co) return debug.traceback(co, "at")
local co = coroutine.create(function() local x = nil + 1 end) coroutine.resume(co) return debug.traceback(co), debug.traceback({})
return coroutine.wrap(function() local function f() return debug.traceback("here") .. "" end local function g() return f() end return (g()) end)()
return coroutine.wrap(function() local _, text = xpcall(function() error("x") end, debug.traceback) return text end)()
local n = 0 debug.sethook(function() n = n + 1 if n > 5 then debug.sethook() error("hooked", 0) end end, "", 100) while true do end
]====]
try "local seen = {}\ndebug.sethook(function(_, line) seen[#seen + 1] = line end, 'l')\nlocal a = 1\nif a then\na = 2\nend\ndebug.sethook()\nreturn seen"
