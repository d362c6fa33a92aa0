---@meta _

---Calls the handlers of a message in the order they were added, and wakes the threads that wait for it.
---A handler that raises is reported, and the others still run.
---@param name string
---@param ... any
function Msg(name, ...) end

---What a handler of `CanSaveGameQuery` answers with.
---@class keepsake.SaveQuery
---@field reason? string|boolean Set it to refuse the save.

---What loading the profile did.
---@class keepsake.ProfileReport: keepsake.Report
---@field problem? string What was wrong with the stored profile. Show it to the player.

---The messages that Keepsake sends. Any other name is one of the game's own.
---@class keepsake.Messages
---@field [string] function
local Messages = {}

---A new game has started, and its variables have their values.
---@param game table
function Messages.NewGame(game) end

---The game is about to end, or a load to replace it. Its variables still have their values.
function Messages.DoneGame() end

---A map has started, and its variables have their values.
---@param name string
function Messages.NewMap(name) end

---A kept map is back as it was left. It comes in place of `NewMap`.
---@param name string
function Messages.ReturnToMap(name) end

---The map is about to end. Its variables still have their values.
function Messages.DoneMap() end

---Comes first in a save. Set `query.reason` to refuse it.
---@param query keepsake.SaveQuery
function Messages.CanSaveGameQuery(query) end

---A save is about to read the state.
function Messages.SaveGameStart() end

---Follows `SaveGameStart`. Add fields for the save's header.
---@param metadata keepsake.Metadata
function Messages.GatherGameMetadata(metadata) end

---A save has been written. There is no slot if Java saved to bytes.
---@param slot string
function Messages.SaveGameDone(slot) end

---A save was refused, or could not be written.
---@param slot string
---@param message string
function Messages.SaveGameFailed(slot, message) end

---A loaded game has taken the running one's place.
---@param report keepsake.Report
function Messages.LoadGame(report) end

---The scripts have been reloaded.
---@param report keepsake.Report
function Messages.ReloadLua(report) end

---The scripts have loaded, and the profile's variables have their values.
---@param report keepsake.ProfileReport
function Messages.ProfileLoaded(report) end

---`function OnMsg.Name(...) end` adds a handler of the message `Name`, which can have any number of them.
---@type keepsake.Messages
OnMsg = {}
