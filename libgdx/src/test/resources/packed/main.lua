DataType("Ship", { { "speed", "int" } })
GameVar("Gold", 100)
GameVar("Flagship", function() return data.asset("tern") end)
Origin = "class path"
