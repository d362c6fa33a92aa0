local function named(name) return { name = name } end
local kept = named "kept"

local t = setmetatable({}, { __mode = "v" })
t[6] = kept t[2] = kept t[1] = kept
eq(keys(t), "1 2 6")
for k in pairs(t) do t[k] = nil end
eq(next(t), nil)

-- No register of a finished statement keeps a value alive.
t.gone, t.kept, t.text, t[1], t[2] = {}, kept, "text", kept, function() return t end
do local a, b, c, d = 1, 2, 3, {} t.scoped = d end
collectgarbage()
eq(t.gone, nil) eq(t.scoped, nil) eq(t.kept, kept) eq(t.text, "text") eq(#t, 1)
t.later = kept eq(t.later, kept)

-- A mode that is set after filling counts, and so does taking it away.
t = { [named "gone"] = 1, [kept] = 2, other = {} }
setmetatable(t, { __mode = "k" })
collectgarbage()
eq(keys(t), "kept other")
local late = named "late"
t[late] = 3
setmetatable(t, nil)
late = nil
collectgarbage()
eq(keys(t), "kept other late")

-- A value that points at its own weak key does not keep the entry, and one under a live key stays.
t = setmetatable({}, { __mode = "k" })
do local key = named "cycle" t[key] = { key } end
t[kept] = { "value" }
collectgarbage()
eq(keys(t), "kept") eq(t[kept][1], "value")

-- Collections in the middle of a traversal that clears its entries.
t = setmetatable({}, { __mode = "kv" })
local held = { named "a", named "b", named "c" }
for _, key in ipairs(held) do t[key] = key t[{}] = kept end
collectgarbage()
local seen = ""
for key in pairs(t) do t[key] = nil seen = seen .. key.name collectgarbage() end
eq(seen, "abc")

-- A key that was removed from a strong table is let go.
local strong, watch = {}, setmetatable({}, { __mode = "v" })
do local key = {} strong[key] = 1 watch[1] = key strong[key] = nil end
-- So is what a suspended coroutine has finished with, and a coroutine that nothing can resume.
local waiting = coroutine.wrap(function() do local a, b, c = 1, 2, {} watch[2] = c end coroutine.yield() end)
waiting()
watch[3] = coroutine.create(function() coroutine.yield() end)
coroutine.resume(watch[3])
collectgarbage()
eq(next(watch), nil)

-- The mode may be put into a new metatable after that is set.
local cache, mode, own = { {} }, {}, {}
setmetatable(cache, mode) mode.__mode = "v"
setmetatable(own, own) own[{}] = 1 own.__mode = "k"
collectgarbage()
eq(next(cache), nil) eq(keys(own), "__mode")
