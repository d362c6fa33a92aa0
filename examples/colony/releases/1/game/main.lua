-- Colony, as version 1 shipped.
SavegameVersion = 1

require "buildings"
require "people"
require "maps"
require "days"
