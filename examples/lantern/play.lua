-- What a player can do, for `keepsake compat`.
return {
  walk = function(random)
    World:find("hero").heading:set(1, 0):rotateDeg(random(360))
    engine.step(random(20) / 10)
  end,
  options = function(random)
    Msg("ToggleOption", ({ "bright", "slow_text" })[random(2)])
  end,
  touch = function(random)
    Msg("Touched", World.actors:get(random(World.actors.size) - 1))
    engine.step(0.1)
  end,
}
