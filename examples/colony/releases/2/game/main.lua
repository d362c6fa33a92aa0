-- Colony, as version 2 shipped.
SavegameVersion = 2

require "buildings"
require "people"
require "maps"
require "days"
require "fixups"
