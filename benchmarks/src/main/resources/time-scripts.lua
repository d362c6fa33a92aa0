-- Follows the jobs, which are in `work`. Prints each one's answer and its median milliseconds, in the order of JOBS.
-- The jobs take turns in one process, as a game's scripts do, so that no JIT can fit the interpreter to one of them.
local times, answers = {}, {}
for round = 1, WARM_UP + ROUNDS do
  for i, name in ipairs(JOBS) do
    local start = CLOCK()
    answers[i] = work[name]()
    times[i] = times[i] or {}
    if round > WARM_UP then table.insert(times[i], (CLOCK() - start) * 1000) end
  end
end
for i = 1, #JOBS do
  table.sort(times[i])
  print(answers[i])
  print(times[i][math.ceil(ROUNDS / 2)])
end
