---@meta keepsake.vector

---An immutable vector. It compares by value, as a table key too, and can be saved.
---@class keepsake.Vector
---@field x number Also at index 1.
---@field y number Also at index 2.
---@field z number Also at index 3.
---@field w number Also at index 4.
---@field [integer] number

---Makes vectors.
---@class keepsake.vector
local vector = {}

---Returns the vector with these components.
---@param x number
---@param y number
---@param z? number The default is 0.
---@param w? number The default is 0, which is all that a named value can hold.
---@return keepsake.Vector
function vector.create(x, y, z, w) end

return vector
