---@meta _

---What goes into a save's header: booleans, numbers, strings, lists, and tables whose keys are strings.
---@class keepsake.Metadata
---@field display_name? string Names the save.
---@field thumbnail? string The bytes of a PNG. A libGDX game supplies its last frame if there is none.
---@field [string] any

---A save that another thread is writing.
---@class keepsake.BackgroundSave
---@field slot string Where it goes.
local BackgroundSave = {}

---Returns whether the save has been written or has failed.
---@return boolean
function BackgroundSave:IsDone() end

---Waits until the save is on disk, and raises if it failed.
---@return string slot
function BackgroundSave:Wait() end

---Saves, and returns once the save is on disk. It raises if it cannot, and then leaves the slot as it was.
---For a thread that calls it, it returns nothing now, and `false, "loaded"` in a game that has loaded this save.
---@param slot string|number
---@param metadata? keepsake.Metadata
---@return false?
---@return "loaded"?
function SaveGame(slot, metadata) end

---Saves to a new quick slot. Old ones rotate out.
---For a thread that calls it, it returns `false, "loaded"` in a game that has loaded this save.
---@param metadata? keepsake.Metadata
---@return string slot
---@return "loaded"?
function QuickSave(metadata) end

---Saves to a new automatic slot. Old ones rotate out.
---For a thread that calls it, it returns `false, "loaded"` in a game that has loaded this save.
---@param metadata? keepsake.Metadata
---@return string slot
---@return "loaded"?
function AutoSave(metadata) end

---As `SaveGame`, but it takes a snapshot and returns. Another thread writes it.
---@param slot string|number
---@param metadata? keepsake.Metadata
---@return keepsake.BackgroundSave
---@return "loaded"?
function SaveGameAsync(slot, metadata) end

---As `QuickSave`, but it takes a snapshot and returns. Another thread writes it.
---@param metadata? keepsake.Metadata
---@return keepsake.BackgroundSave
---@return "loaded"?
function QuickSaveAsync(metadata) end

---As `AutoSave`, but it takes a snapshot and returns. Another thread writes it.
---@param metadata? keepsake.Metadata
---@return keepsake.BackgroundSave
---@return "loaded"?
function AutoSaveAsync(metadata) end

---What a load or a reload did.
---@class keepsake.Report
---@field restored string[] The variables that took their saved values.
---@field defaulted string[] The variables and fields that the save lacked, which got their initial values.
---@field discarded string[] The saved keys that nothing took.
---@field fixups string[] The fixups that ran.
---@field copied string[] The definitions that came back as copies.
---@field overridden string[] The keys of definitions that both play and a patch changed. Play's value won.
---@field retired string[] The closures and waiting calls that run an earlier release's code.
---@field unclaimed string[] The saved Java sections that nothing took. Later saves still carry them.
---@field missing_mods string[] The mods that are absent or did not load, whose state is only carried.
---@field missed_fixups string[] The game's fixups that ran while a mod which is now back was absent.

---Replaces the running game with a saved one. If that fails, it raises and the running game stays as it was.
---@param slot string|number
---@return keepsake.Report
function LoadGame(slot) end

---A mod that a save lists.
---@class keepsake.SavedMod
---@field id string Its id.
---@field version string Its version at the save.

---A slot. One whose header cannot be read has only `slot`, `size`, `problem`, `damaged`, `missing_mods` and `metadata`.
---@class keepsake.Slot
---@field slot string The name to give `LoadGame`.
---@field display_name string The name to show.
---@field time integer When it was saved, in seconds since 1970.
---@field play_time number The seconds played.
---@field map string|false The map that was running.
---@field kind "manual"|"quick"|"auto" How it was saved.
---@field playthrough string An id that the saves from one new game share.
---@field savegame_version integer The `SavegameVersion` of the scripts that saved it.
---@field size integer In bytes.
---@field metadata table<string, any> What the save was given, and what `GatherGameMetadata` added.
---@field mods keepsake.SavedMod[] The mods whose state it holds.
---@field missing_mods string[] The ids of those that this game lacks.
---@field problem? string Why it cannot be loaded.
---@field damaged? boolean True if the file is damaged.

---Returns the slots, newest first.
---@return keepsake.Slot[]
function ListSaves() end

---Deletes a slot and its backups, and returns whether there was one.
---@param slot string|number
---@return boolean
function DeleteSave(slot) end

---Goes into each save. Scripts refuse a save with a higher number than their own, so raise it at each release.
---@type integer
SavegameVersion = 0

---Each function that is put here runs once in a playthrough, while a save from before it loads. `old` has every saved
---key, also those that no variable took. They run in the order they are defined. Never rename one that has shipped.
---@type table<string, fun(old: table)>
SavegameFixups = {}
