-- Colony, version 3.
SavegameVersion = 3

require "balance"
require "buildings"
require "people"
require "maps"
require "days"
require "rescue"
require "fixups"
