path = os.tmpname()
function fill(text) local file = assert(io.open(path, "wb")) file:write(text) file:close() end
tryLines [[
fill "one\ntwo\r\n\n🐉\255" local lines = {} for line in io.lines(path) do lines[#lines + 1] = line end return lines
fill "one\ntwo" local lines = {} for line in io.lines(path, "*L") do lines[#lines + 1] = line end return lines
fill "abcde" local f, parts = io.open(path), {} for a, b in f:lines(1, 2) do parts[#parts + 1] = {a, b} end f:close() return parts
fill "12 0x1F -2.5e1 x" local f = io.open(path) return f:read("*n", "*n", "*n", "*n")
fill "one\ntwo\nrest" local f = io.open(path) return f:read(), f:read("*L"), f:read(0), f:read(2), f:read("*a"), f:read("*a"), f:read(0), f:read(1), f:read("*l")
fill "abcdef" local f = io.open(path, "r+") return f:seek("end"), f:seek("set", 2), f:write("X", 1.5) == f, f:seek(), f:seek("set"), f:read("*a"), f:close()
fill "a" local f = io.open(path, "a") f:write("b") f:close() return io.open(path):read("*a")
fill "long text" local f = io.open(path, "w+") f:write("s") f:seek("set") return f:read("*a")
local f = io.open(path) local before = io.type(f) f:close() return before, io.type(f), io.type(1), type(f), tostring(f), (pcall(f.read, f))
local f, message = io.open(path .. ".absent") return f, type(message), (pcall(io.lines, path .. ".absent"))
io.output(path) io.write("to ", "file") io.close() io.output(io.stdout) io.input(path) return io.read("*a"), io.stdout == io.stdout
fill "\239\187\191#!/usr/bin/lua\r\nreturn debug.getinfo(1, 'l').currentline, x" return loadfile(path, "t", {x = 1, debug = debug})(), dofile(path)
fill "\239\187\191return ..." package.path = path return require("anything")
return (loadfile(path .. ".absent")), (os.remove(path .. ".absent"))
local f = io.tmpfile() f:write("scratch") f:seek("set", 3) return f:setvbuf("no"), f:read("*a"), f:flush(), io.flush(), f:close()
fill "abc" local f = io.open(path, "r+") f:read(1) f:seek("cur") f:write("X") f:seek("set") return f:read(1e6), (io.open(path):write("x")), (io.open(path, "a"):read())
local p = io.popen("echo piped") return p:read("*l"), p:close()
io.open(path, "x")
io.read("*z")
io.stdout:write({})
local f = io.open(path) f:close() f:read()
return io.stdout:close()
]]
os.remove(path)
