local positions = { -100, -6, -5, -2, -1, 0, 1, 2, 5, 6, 7, 100, 2.7, 2 ^ 40, -2 ^ 40 }
for _, i in ipairs(positions) do
  for _, j in ipairs(positions) do out(i, j, ("hello"):sub(i, j), ("hello"):byte(i, j)) end
  out(("hello"):sub(i), ("hello"):find("l", i), ("hello"):find("", i), ("hello"):find("l+", i), ("hello"):match(".", i), ("hello"):byte(i))
end
local texts = { "", "a", "A", "ab", "b", "a\0b", "é", "z", "\255", "🐉" }
for _, a in ipairs(texts) do
  for _, b in ipairs(texts) do out(a < b, a <= b, a == b, (a .. b):find(b, 1, true)) end
  out(a:upper(), a:lower(), a:reverse(), a:len(), a:rep(2), a:rep(3, ", "), a:rep(0), a:rep(-1, "x"), ("%q"):format(a))
end
for class in ("acdglpsuwxzACDGLPSUWXZ.]"):gmatch(".") do
  local members = {}
  for code = 0, 255 do members[#members + 1] = string.char(code):match("%" .. class) end
  out(class, table.concat(members))
end
print("bytes \255\0 🐉", 1.5, nil) io.write("bytes \255\0 🐉", 1 / 3, " ", 2 ^ 53, "\n")

-- Patterns put together at random, the malformed ones too.
local state = 1
local function pick(list)
  state = state * 16807 % 2147483647
  return list[state % #list + 1]
end
local pieces = { "a", "b", ".", "%a", "%d", "%s", "%W", "[ab]", "[^a]", "[a-c1]", "[]]", "[%d-]", "[a-]", "*", "+", "-", "?", "*", "(", ")", "(.)", "(%w+)",
  "()", "(a*)", "^", "$", "%1", "%2", "%b()", "%f[%w]", "%f[^a]", "%", "[", "%b", "%f", "%.", "\0" }
local subjects = { "", "a", "aab", "abc abc", "a1 (b(2)) c.", "]-^$", "a\0b" }
local replacements = { "", "x", "%0%0", "<%1>", "%2", "%%", "%z", 7, { a = "A", b = false, [1] = 1 }, function(a, b) return b or a == "a" and {} or nil end }
for _ = 1, 2500 do
  local pattern, subject, replacement = "", pick(subjects), pick(replacements)
  for _ = 1, pick { 1, 2, 3, 4, 5 } do pattern = pattern .. pick(pieces) end
  out(pattern, subject, pcall(function() return { subject:find(pattern) }, { subject:match(pattern, 2) } end))
  out(pcall(function() return { subject:gsub(pattern, replacement, pick { 1, 2, 99, 99 }) } end))
  out(pcall(function()
    local found = {}
    for a, b in subject:gmatch(pattern) do found[#found + 1] = { a, b } end
    return found
  end))
end
tryLines [[
return string.char(), string.char(0, 65, 255), string.len(123), string.rep(1.5, 2), ("x"):gsub("x", "y", 0)
string.char(256)
string.gsub("a", "a")
return ("abc"):gsub("%w", "x", -1)
return #("a"):rep(100000):match("^(.-)$"), ("a"):rep(100000):gsub("a", "") 
return ("a"):rep(300):match(("a?"):rep(300))
return ("a"):match(("()"):rep(33))
return ("%c%c%5c%-3c|%%|%5s|%-5s|%.1s|%s %s"):format(65, 200, 66, 67, "é", "b", "xyz", nil, true)
return ("%d %5.1f % d"):format("10", "2.55", 3), ("%q"):format("\r1\0002\n\127"), ("%q"):format(1.5)
string.format("%d")
string.format("%d", "x")
string.format("%y", 1)
string.format("%100d", 1)
string.format("%------d", 1)
local t = {1, 2, 3} table.insert(t, 4) table.insert(t, 1, 0) table.insert(t, 6, 5) return t, table.remove(t), table.remove(t, 1), table.remove(t, #t + 1)
table.insert({}, 3, 1)
table.insert({}, 0, 1)
table.insert({})
table.insert({}, 1, 2, 3)
table.insert(nil, 1)
return table.remove({}), table.remove({}, 0), table.remove({[0] = "zero"}), select("#", table.remove({}))
table.remove({1}, 5)
return table.concat({1, 2.5, "x"}, ", "), table.concat({}, "x"), table.concat({1, 2, 3}, "", 2), table.concat({1, 2, 3}, 0, 3, 2)
table.concat({1, {}})
table.concat({1}, "", 1, 2)
return table.pack(), table.pack(nil, 2, nil), table.unpack({1, 2, 3}, -1, 2)
return table.unpack({1, 2}, 3), select("#", table.unpack({}, 1, 5000))
table.unpack({}, 1, 1e8)
local t = setmetatable({1, 2, 3}, {__len = function() return 2 end}) table.insert(t, "x") return table.concat(t), t, table.unpack(t)
local t = {3, 1, 2, -5, 2.5} table.sort(t) local u = {"b", "é", "A"} table.sort(u, function(a, b) return a > b end) return t, u
return (pcall(table.sort, {1, "a", 2}))
table.sort({}, 1)
]]
