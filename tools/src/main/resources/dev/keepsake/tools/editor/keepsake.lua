---@meta keepsake

---Each of these is a global too, unless the game has its own of that name.
---@class keepsake
local keepsake = {}

---Declares a global that belongs to the player and outlives every game, such as the options. No slot holds it.
---@param name string
---@param initial? any A value, a table to copy, or a function that returns the value. The default is `false`.
---@param metatable? table Set on the copy, or on the table that the function returns.
function keepsake.ProfileVar(name, initial, metatable) end

---Writes the profile now if it has changed, and raises if that fails. Keepsake also does so by itself.
function keepsake.SaveProfile() end

---As `SavegameFixups`, for the profile. Each runs once for each player.
---@type table<string, fun(old: table)>
keepsake.ProfileFixups = {}

---A save that `LoadNewest` could not load.
---@class keepsake.PassedOver
---@field slot string Its slot.
---@field problem string Why it did not load.

---What `LoadNewest` did.
---@class keepsake.NewestReport: keepsake.Report
---@field slot string The slot that was loaded.
---@field passed_over keepsake.PassedOver[] The saves that were tried first.

---Loads the newest save that can load. It returns `false` if there are no saves, and raises if none of them loads.
---@return keepsake.NewestReport|false
function keepsake.LoadNewest() end

---Says that play's changes to these are saved, even if no variable reaches them. Call it while the scripts load.
---@generic T
---@param value T A table, a function, a Java object, or the name of a top-level local of this file.
---@param ... any More of them.
---@return T value
function keepsake.GameState(value, ...) end

---Says that changes to these are never saved, undone or warned of. Call it while the scripts load.
---@generic T
---@param value T A table, a function, a Java object, or the name of a top-level local of this file.
---@param ... any More of them.
---@return T value
function keepsake.Transient(value, ...) end

---Keeps some fields of a table out of saves. For a class, that covers its instances, in which they load as `nil`.
---@generic T: table
---@param owner T
---@param field string
---@param ... string More fields.
---@return T owner
function keepsake.TransientFields(owner, field, ...) end

---Returns the old name of a saved function, class, asset or thread that the game no longer has, and otherwise `false`.
---@param value any
---@return string|false
function keepsake.IsMissing(value) end

---Marks the running map, so that its variables and threads are put aside when it ends, and are back at a return.
function keepsake.KeepMap() end

---Drops a map that was put aside, or the running one's mark. Returns whether there was either.
---@param name string
---@return boolean
function keepsake.ForgetMap(name) end

---Returns the names of the maps that are put aside.
---@return string[]
function keepsake.KeptMaps() end

---Calls a function for the running map and each kept one, with that map's variables in place. Only a fixup can call it.
---@param visit fun(name: string, old: table)
function keepsake.ForEachMap(visit) end

---The globals of each mod, by its id. One that is not there is `nil`.
---@class keepsake.Mods
---@field [string] table<string, any>?
keepsake.Mods = {}

---Drops what the running game carries for an absent mod, and returns whether it carried anything.
---@param id string
---@return boolean
function keepsake.ForgetMod(id) end

---Returns a thread that calls `body` in game time, once the caller has returned or waited.
---It is saved with the game, and ends with it.
---@param body function
---@param ... any Its arguments.
---@return thread
function keepsake.GameThread(body, ...) end

---As `GameThread`, for a thread that ends with the map.
---@param body function
---@param ... any Its arguments.
---@return thread
function keepsake.MapThread(body, ...) end

---Returns a thread for screens and effects, which follows the frames' own time and outlives games. It is not saved.
---@param body function
---@param ... any Its arguments.
---@return thread
function keepsake.RealTimeThread(body, ...) end

---Declares, while the scripts load, a call that repeats in every game. Each call runs in a thread.
---@param name string Saves hold its due time under this name.
---@param milliseconds number
---@param body function
function keepsake.GameRepeat(name, milliseconds, body) end

---Declares, while the scripts load, a call that repeats on every map. Each call runs in a thread.
---@param name string Saves hold its due time under this name.
---@param milliseconds number
---@param body function
function keepsake.MapRepeat(name, milliseconds, body) end

---Makes the running thread wait. It raises outside a thread, and in a handler.
---@param milliseconds number
function keepsake.Sleep(milliseconds) end

---Makes the running thread wait for a message. Returns `true` and its arguments, or `false` when the time is up.
---@param name string
---@param milliseconds? number|false The default is no limit.
---@return boolean heard
---@return any ...
function keepsake.WaitMsg(name, milliseconds) end

---Makes the running thread wait for `Wakeup`. Returns `true` and what that passed, or `false` when the time is up.
---@param milliseconds? number|false The default is no limit.
---@return boolean woken
---@return any ...
function keepsake.WaitWakeup(milliseconds) end

---Wakes a thread that is in `WaitWakeup`, and returns whether it was.
---@param thread thread|false|nil
---@param ... any What `WaitWakeup` returns after `true`.
---@return boolean
function keepsake.Wakeup(thread, ...) end

---Ends a thread. `false` and `nil` are ignored.
---@param thread thread|false|nil
function keepsake.DeleteThread(thread) end

---Returns whether a value is a thread that has not ended.
---@param value any
---@return boolean
function keepsake.IsValidThread(value) end

---Returns the running thread, or `false`.
---@return thread|false
function keepsake.CurrentThread() end

---Returns the living threads, apart from those of maps that are put aside.
---@return thread[]
function keepsake.Threads() end

---One call of a thread.
---@class keepsake.Frame
---@field name string The function's name.
---@field place string Its file and line.
---@field locals table<string, any> A copy of its locals, by name.

---Returns the calls of a thread or a coroutine, the innermost first.
---@param thread thread
---@return keepsake.Frame[]
function keepsake.ThreadFrames(thread) end

---Returns the milliseconds of game time since the game began.
---@return number
function keepsake.GameTime() end

---Scales game time: 1 is the usual speed, and 0 pauses. It is not saved.
---@param factor number
function keepsake.SetGameSpeed(factor) end

return keepsake
