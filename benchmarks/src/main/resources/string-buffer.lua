-- Prints the median milliseconds of LuaJIT's string.buffer for the job that its argument names.
-- The harness puts WORLD_SCALE and the function World before this.
local buffer = require("string.buffer")
local state = {}
function GameVar(name, make) _G[name] = make(); state[name] = _G[name] end
World()

local function equal(a, b)
  if type(a) ~= "table" then return a == b end
  for key, value in pairs(a) do if not equal(value, b[key]) then return false end end
  for key in pairs(b) do if a[key] == nil then return false end end
  return true
end

-- The collector is stopped while the clock runs, as it is idle in most of the JVM's samples.
local function median(job)
  local times = {}
  for i = 1, 15 do
    collectgarbage() collectgarbage("stop")
    local start = os.clock()
    job()
    times[i] = (os.clock() - start) * 1000
  end
  table.sort(times)
  return times[8]
end

local reused = buffer.new()
local bytes = buffer.encode(state)
assert(equal(state, buffer.decode(bytes)), "string.buffer did not round-trip the world")
local jobs = {
  encode = function() reused:reset():encode(state) end,
  decode = function() return buffer.decode(bytes) end,
}
print(median(jobs[...]))
