---@meta _

---The seeded random numbers of an action. As with `math.random`, `random(n)` is a whole number from 1 to `n`,
---`random(m, n)` one from `m` to `n`, and `random()` a fraction. `random(0)` is 1.
---@alias keepsake.Random fun(m?: integer, n?: integer): number

---What a play file returns: by name, what a player can do. Actions named `NewGame` and `ChangeMap` replace the kit's own.
---@alias keepsake.Actions table<string, fun(random: keepsake.Random)>
