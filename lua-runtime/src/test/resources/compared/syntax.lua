tryLines [====[
x = = 1
x
x + 1
f() = 1
(a) = 1
a, f() = 1
local 1
local function end
for i do end
for i = 1 do end
for a, b = 1, 2 do end
if x then
if x else end
while x end
repeat
return 1 x = 2
return return
f(1, 2
f(1,)
t = {1, 2
t = {a = }
t = {[1] 2}
t = {,}
a.b:c = 1
a.1 = 2
function a:b.c() end
function f(a, 1) end
function f(..., a) end
function f() return ... end
x = "abc
x = 'a\qb'
x = "\xzz"
x = "\x1"
x = "\300"
x = [[abc
x = [=abc
--[[ abc
x = 1..2
x = 3e
x = 0x
x = 12abc
x = 1 != 2
x = $
x = “a”
x = 1 "two"
x = 1 2.50
end
break
goto nowhere
::a:: ::a::
goto a; local x; ::a:: print(x)
do goto a; local x; ::a:: ; ::b:: end return 1
repeat goto a; local x; ::a:: until x
do ::a:: end goto a
while true do local function f() break end end
return 0x10, 0xA.8p1, 0x.1, 1e2, 1E-2, .5, 5., 3 .. 4, 0xffffffffffff, 1e400, 9007199254740993, 0XaBp-2
return "\65\066\0677\x41\z    b\a\b\f\n\r\t\v\\\"\'\0", '\u'
return "\65\066\0677\x41\z    b\a\b\f\n\r\t\v\\\"\'\0", "é🐉"
return [==[a]]b]=]]==], [[]] --[=[ x ]=] , 1 --[ y
return -2 ^ 2, 2 ^ -1, 2 ^ 3 ^ 2, not 1 == 2, 1 .. 2 .. 3, -"2", 1 + 2 .. 3 + 4, #"ab" + 1, 1 < 2 == true
return 1 or 2 and 3, nil and 1 or 2, false or nil, nil or false, 1 and nil, (1 < 2) and (2 < 1) or "c"
local a, b, c = (function() return 1, 2, 3 end)(), 10 return a, b, c
local function f() return 1, 2, 3 end return {f(), f()}, {(f())}, {f(), x = 1}, #{f(), nil, f()}, f()
local i, t = 1, {} i, t[i] = i + 1, 20 t[i], i = 30, 5 return i, t
local t = {} local u = t; (function() t.x, t = 1, 2 end)() return t, u
local a, b = 1, 2 a, b = b, a a = b and a or 5 b = {b} return a, b
local a = 1 a = a + 1 + a * a .. a return a
local a = 1, out("extra") a = 2, out("more") return a
local fs = {} for i = 1, 3 do fs[i] = function() i = i + 1 return i end end return fs[1](), fs[1](), fs[2]()
local fs, i = {}, 0 repeat local j = i; i = i + 1 fs[i] = function() return j end until j >= 2 return fs[1](), fs[3]()
local fs, i = {}, 0 ::top:: local j = i; i = i + 1 fs[i] = function() return j end if i < 3 then goto top end return fs[1](), fs[3]()
local f while true do local x = 1 f = function() return x end break end local y = 2 return f()
local s = "" for i = 1, 3 do for j = 1, 3 do if j == 2 then goto continue end s = s .. i .. j ::continue:: end end return s
local s = "" for i = 1, 0, -0.25 do s = s .. i .. " " end for i = 0.1, 1, 0.3 do s = s .. i .. " " end for i = "1", "2" do s = s .. i end return s
local n = 0 for i = 2147483645, 2147483647 do n = n + 1 end for i = 2147483647, 2147483649 do n = n + i end for i = 1, 0/0 do n = 0 end return n
local _ENV = {x = 5} y = x + 1 return _ENV
local function f(...) local a, b = ... return select("#", ...), a, b, (...), ... end return f(nil, 2, nil)
return #{1, nil, 3}, #{nil, nil, 3}, #{1, 2, nil}, #{n = 1}, {[1] = "a", "b"}, {"b", [1] = "a"}
return {nil, [2] = "field", nil}, {1, [3] = "field", nil, nil}, #{1, nil, 3, [9] = 9}
local a, b, c for x, y, z in next, {5} do a, b, c = x, y, z end return a, b, c
]====]
for _, newline in ipairs { "\n", "\r\n", "\r", "\n\r" } do
  try((("local s = [[|a|b]] .. 'c\\|d'|-- x||error(s)"):gsub("|", newline)))
end
try "if x then\nlocal t = {\n1,\n"
try "function f()\nx = 'a\nend"
try "local t = {}\nt.a\n.b\n.c = 1"
try "local x = 1 +\n{}\n+ 2"
try "undefined(\n1,\n2)"
try "for k in 5 do\n\nend"

local function big(code) out(pcall(assert(load(code, "=big")))) end
local function joined(count, template, separator)
  local parts = {}
  for i = 1, count do parts[i] = template:gsub("#", i) end
  return table.concat(parts, separator)
end
local many = {}
for i = 1, 270000 do many[i] = i end
big("local t = {" .. table.concat(many, ",") .. "} return #t, t[25551], t[270000]")
big("local t = {" .. joined(600, "k# = 'v#'", ",") .. "} function t:m() return self.k600 end return t:m(), t.k1 == 'v1', t.no.x")
big("local a = 1 return " .. joined(20000, "a", "+") .. "," .. joined(5000, "a == #", " and "))
big("local t = {} t.t = t function t:m() return self end return t" .. (".t:m()"):rep(10000) .. " == t")
big("local a = 3000 if a == 0 then " .. joined(3000, "elseif a == # then return #", " ") .. " end")
try("local " .. joined(201, "a#", ","))
out(load("return " .. ("("):rep(300) .. "1" .. (")"):rep(300)) == nil, load(("do "):rep(100000)) == nil)
