---@meta keepsake.engine

---The mode, and the end of a frame.
---@class keepsake.engine
local engine = {}

---Returns the mode. A game starts in play.
---@return "play"|"edit"
function engine.mode() end

---Sets the mode. A change empties every named value, and starts or stops play for the data assets.
---@param mode "play"|"edit"
function engine.setMode(mode) end

---Ends a frame: runs the threads that are due, calls the subscribers, and reports finished background saves.
---@param seconds? number The frame's length. The default is 0.
function engine.step(seconds) end

return engine
