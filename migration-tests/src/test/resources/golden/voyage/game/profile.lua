ProfileVar("Options", Fields{ volume = 1, hints = true })
ProfileVar("Unlocks", {})

function ProfileFixups.Done() error("a golden profile has had this fixup") end

function PlayProfile()
  Options.volume = 0.25
  Options.hints = nil
  SaveProfile()
  Unlocks[1] = "red sails"
  Unlocks.favourite = Storms[1]
  SaveProfile()
end

function CheckProfile()
  Same(Options.volume, 0.25)
  Same(Options.hints, nil)
  Same(Unlocks[1], "red sails")
  Same(Unlocks.favourite.force, 6)
  Same(Unlocks.favourite, Storms[#Storms - 1])
end
