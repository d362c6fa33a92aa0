local numbers = { 0, 1, -1, 2, 3, -7, 0.5, -0.5, 1.5, 2.5, 0.1, 1 / 3, 255, 1e-5, 0.0001, 123456.789, 99999.95, 2 ^ 31, -2 ^ 31,
  2 ^ 31 - 1, 2 ^ 32 + 5, 2 ^ 40, 2 ^ 53, 1e14, 1e15, 123456789012345, 0.30000000000000004, 1e100, -1e-100, 5e-324, 1 / 0, -1 / 0 }
for _, x in ipairs(numbers) do
  out(x, x .. "", -x, math.floor(x), math.ceil(x), math.abs(x), math.sqrt(x), math.deg(x), math.rad(x), math.exp(x), math.log(x), math.log(x, 10), math.log(x, 2))
  out(math.sin(x), math.cos(x), math.atan(x), math.tanh(x), math.asin(x), { math.modf(x) }, { math.frexp(x) }, math.ldexp(x, 3))
  for _, y in ipairs(numbers) do
    out(x, y, x + y, x - y, x * y, x / y, x % y, x ^ y, x < y, x <= y, x == y, math.fmod(x, y), math.max(x, y), math.min(x, y), math.atan2(x, y))
  end
  for format in ("d i 5d -5d| 05d +d .3d 8.3d .0d x X #x 08x o #o u e .0e 12.3E #.0e f .0f .1f .2f 010.3f -10.1f| +.1f #.0f .20f g .3g G #g .0g .17g 10g a A .2a .0a s 8s .3s"):gmatch("%S+") do
    out(format, pcall(function() return (string.format("%" .. format, x)) end))
  end
end
local state = 1
for i = 1, 2500 do
  state = state * 16807 % 2147483647
  local x, near = state / 7 * 10 ^ (i % 26 - 17), 10 ^ (i % 22 - 6) * (1 + (state % 41 - 20) * 2 ^ -49)
  out(x, near, state % 1000 / 8, string.format("%.2f %.9f %.2f %.0f", x, near, state % 1000 / 200, state % 100 / 2))
end
for _, text in ipairs { "", " ", "1", " 12 ", "\t1\n", "+1", "-1", "- 1", "1e", "1e+2", "1E-2", ".", ".5", "5.", "0x", "0x1F", "-0x10", "0x1p4", "0x.8",
  "1f", "1d", "1L", "inf", "nan", "Infinity", "1 2", "1\0", "007", "1,5", "9007199254740993", "1e999", "z", "Zz", "101", "-ff", "1.0" } do
  out(text, tonumber(text), tonumber(text, 2), tonumber(text, 16), tonumber(text, 36), (pcall(function() return text + 1 end)))
end
local words = { 0, 1, 5, -1, 255, 2 ^ 31, 2 ^ 32 - 1, 2 ^ 32 + 3, 0x12345678, 1.5, -2.5 }
for _, x in ipairs(words) do
  for _, y in ipairs(words) do out(bit32.band(x, y), bit32.bor(x, y), bit32.bxor(x, y), bit32.btest(x, y), bit32.bnot(x), bit32.replace(x, y, 4, 8)) end
  for _, by in ipairs { -33, -32, -4, 0, 1, 31, 32, 40 } do
    out(bit32.lshift(x, by), bit32.rshift(x, by), bit32.arshift(x, by), bit32.lrotate(x, by), bit32.rrotate(x, by), pcall(function() return (bit32.extract(x, by, 2)) end))
  end
end
for _, time in ipairs { 0, 86399, 951782400, 1104537600, 1230768000, 1700000000, 4102444800, -1 } do
  out(os.date("!*t", time), os.date("*t", time), os.date("!%c", time), os.date(nil, time), os.time(os.date("*t", time + 7200)))
  out(os.date("!%a %A %b %B %C %d %D %e %F %g %G %h %H %I %j %m %M %n %p %r %R %S %t %T %u %U %V %w %W %x %X %y %Y %z %Z %% %Ey %Od é$", time))
end
tryLines [[
tonumber()
tonumber("1", 99)
return tonumber(nil), tonumber({}), tonumber(1.5), tonumber(10, 2)
math.floor("x")
math.max()
return math.floor("2.5"), math.huge, math.pi, "10" + "0x10", "1e1" * 1
return os.time {year = 2020, month = 14, day = -3}, os.time {year = "2000", month = 1, day = 1, hour = 0, min = 90, sec = 5}, os.difftime(5, 2)
os.time {year = 2020}
os.date("%Q and more")
return os.time() % 1, type(os.clock()), os.getenv("NO_SUCH_VARIABLE"), os.getenv("PATH")
]]
