-- Colony, version 4. Its earlier versions, and their saves, are in ../releases.
SavegameVersion = 4

require "balance"
require "buildings"
require "people"
require "maps"
require "days"
require "rescue"
require "fixups"
