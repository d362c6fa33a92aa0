-- The player's choices. They are in the profile, so no new game or load changes them.
ProfileVar("Options", Fields{ bright = false, slow_text = false })

local LABELS = { bright = "Bright picture", slow_text = "Slow text" }

-- Java sends this.
function OnMsg.ToggleOption(name)
  Options[name] = not Options[name]
  Msg("OptionChanged", LABELS[name] .. (Options[name] and ": on" or ": off"))
end
