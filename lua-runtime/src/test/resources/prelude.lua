-- Runs before each test script, here and in the reference Lua.

-- Text for a value that hides what may differ: addresses, key order, and the sign of 0 and NaN.
local function show(value, depth)
  local kind = type(value)
  if kind == "number" then
    return value ~= value and "nan" or value == 0 and "0" or tostring(value)
  elseif kind == "string" then
    return (string.format("%q", value):gsub("\n", "n"):gsub("0x%x%x%x%x%x%x+", "address"))
  elseif kind == "table" and depth < 3 then
    local entries = {}
    for k, v in next, value do entries[#entries + 1] = show(k, depth + 1) .. "=" .. show(v, depth + 1) end
    table.sort(entries)
    return "{" .. table.concat(entries, ",") .. "}"
  end
  return (kind == "boolean" or kind == "nil") and tostring(value) or kind
end

function out(...)
  local values = table.pack(...)
  for i = 1, values.n do values[i] = show(values[i], 0) end
  print(table.concat(values, " "))
  return ...
end

-- Prints a piece of code, and its results or its error.
function try(code, ...)
  local chunk, problem = load(code, "=code")
  if chunk then out(code, ...) out(pcall(chunk, ...)) else out(code, problem) end
end

-- Tries each line of a text.
function tryLines(text)
  for line in text:gmatch("[^\n]+") do try(line) end
end

function eq(actual, expected)
  if actual ~= expected then error("expected " .. show(expected, 0) .. ", got " .. show(actual, 0), 2) end
end

-- The keys of a table in pairs order.
function keys(t)
  local list = {}
  for k in pairs(t) do list[#list + 1] = type(k) == "table" and k.name or tostring(k) end
  return table.concat(list, " ")
end
