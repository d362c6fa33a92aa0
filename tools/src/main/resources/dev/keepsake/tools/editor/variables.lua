---@meta _

---Declares a saved global that lives for one game, and is `false` outside one. Call it while the scripts load.
---@param name string
---@param initial? any A value, a table to copy, or a function that returns the value. The default is `false`.
---@param metatable? table Set on the copy, or on the table that the function returns.
function GameVar(name, initial, metatable) end

---Declares a saved global that lives for one map, and is `false` outside one. Call it while the scripts load.
---@param name string
---@param initial? any A value, a table to copy, or a function that returns the value. The default is `false`.
---@param metatable? table Set on the copy, or on the table that the function returns.
function MapVar(name, initial, metatable) end

---Marks an initial table as a record, and returns it. An old save then gets the fields that the record has gained.
---Leave it off a table whose keys are data, such as an inventory.
---@generic T: table
---@param record T
---@return T
function Fields(record) end

---Gives a table, a function or a Java object a name by which saves refer to it, and returns it.
---With an old name, it mends the saves from before a rename.
---@generic T
---@param name string
---@param value T
---@return T
function Permanent(name, value) end

---Says which globals are saved. `false` keeps a variable out of saves, and `true` saves a plain global.
---@type table<string, boolean>
PersistableGlobals = {}

---A metatable that makes a table's keys weak.
---@type metatable
weak_keys_meta = {}

---A metatable that makes a table's values weak.
---@type metatable
weak_values_meta = {}

---A metatable that makes a table's keys and values weak.
---@type metatable
weak_keyvalues_meta = {}

---The settings that `NewGame` was given, which are saved. It is `false` while no game runs.
---@type table
Game = {}

---Ends the running game, if any, and starts another. The game variables start afresh, and `NewGame` is sent.
---@param settings? table Becomes `Game`.
function NewGame(settings) end

---Ends the running game, if any, with its map. After the `DoneGame` handlers, its variables become `false`.
function DoneGame() end

---Ends the running map, if any, and starts this one. It sends `NewMap`, or `ReturnToMap` for a kept map.
---@param name string
function ChangeMap(name) end

---Ends the running map, if any. After the `DoneMap` handlers, its variables become `false`.
function DoneMap() end

---Returns the running map's name, or `false`.
---@return string|false
function GetMapName() end

---Returns a whole number from 0 and below `bound`, from a stream that is never saved. Use it for effects.
---@param bound? integer The default is 2^31.
---@return integer
function AsyncRand(bound) end

---Runs the scripts and reads the data assets again. Variables keep their values. If it fails, nothing changes.
---@return keepsake.Report
function ReloadLua() end

---True during the scripts' first run, and false in play and in a reload.
---@type boolean
FirstLoad = true
