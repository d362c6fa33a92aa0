-- Resumes 200 coroutines, each of which waits in a nested call, and gives the microseconds for 1,000 resumes.
local all = {}
for i = 1, 200 do
  all[i] = coroutine.wrap(function()
    local function wait(n) coroutine.yield(n) end
    while true do wait(i) end
  end)
end

function Resume()
  local sum = 0
  for _ = 1, 5 do
    for _, step in ipairs(all) do sum = sum + step() end
  end
  return sum
end

if arg then
  local start = os.clock()
  for _ = 1, 10000 do assert(Resume() == 100500) end
  print((os.clock() - start) * 100)
end
