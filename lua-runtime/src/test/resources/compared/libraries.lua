-- Every name of the libraries, less the differences that docs/runtime.md lists.
local differs = {
  arg = true, luajava = true,
  ["debug.debug"] = true, ["debug.getuservalue"] = true, ["debug.setuservalue"] = true,
}
local names = {}
local function list(prefix, library)
  for key, value in pairs(library) do
    if not differs[prefix .. key] then
      names[#names + 1] = prefix .. key .. " " .. type(value)
      if prefix == "" and type(value) == "table" and value ~= _G then list(key .. ".", value) end
    end
  end
end
list("", _G)
table.sort(names)
print(table.concat(names, "\n"))

tryLines [[
return unpack == table.unpack, loadstring == load, package.loaders == package.searchers
return unpack({ 1, 2, 3 }, 2)
return unpack()
return loadstring("return ...")(4), loadstring("x =", "=name")
return table.maxn {}, table.maxn { 1, 2, [7.5] = 1, [-9] = 1, ["12"] = 1 }
return table.maxn()
return math.log10(1000), math.log10("0.01"), math.log10(0), math.log10(-1)
return math.log10({})
return package.config
local library, message = package.loadlib("absent.so", "open") return library, type(message)
return package.searchpath("a.b", "?.x;;/?/?")
return package.searchpath("a.b", "?.x", "")
return package.searchpath("a_b.c", "?.x", "_", "-")
return os.getenv("PATH"), os.getenv("java.home")
return os.getenv()
return os.difftime(5), os.difftime(5.9, 2)
return os.setlocale(), os.setlocale("C"), os.setlocale("no such locale")
return os.exit({})
module("plain") x = 1 return _NAME, _PACKAGE, _M == _ENV, print, x
return plain.x, x, package.loaded.plain == plain
module("plain") return x
module("deep.er.one", package.seeall) function f() return type(print) end return _NAME, _PACKAGE, deep.er.one.f()
local seen module("options", 1, function(m) seen = m end) return seen == _M
taken = 1 module("taken.part")
local meta = {} local t = setmetatable({}, meta) package.seeall(t) return t.print == print, getmetatable(t) == meta
package.preload.old = load("module(...) value = 3") return require("old").value
return module()
]]
