-- For each world, a frame that writes to far more of its tables than a real one would.
return {
  colony = function()
    for _, colonist in ipairs(Colonists) do colonist.food = 101 - colonist.food; colonist.pos.z = 65 - colonist.pos.z end
  end,
  terrain = function()
    for _, row in ipairs(Explored) do row[1] = not row[1] end
  end,
  journal = function()
    for _, entry in ipairs(Journal) do entry.read = not entry.read end
    Flags.frame = not Flags.frame
  end,
  small = function() Var2 = -Var2 end,
}
