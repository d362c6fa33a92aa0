-- Colony, version 3. Its earlier versions, and saves from all three, are in ../releases.
SavegameVersion = 3

require "balance"
require "buildings"
require "people"
require "maps"
require "days"
require "fixups"
