---@meta keepsake.asset

---Makes assets in memory. Data assets are under `data`.
---@class keepsake.asset
local asset = {}

---Makes a material, as `renderer.material.create(spec, key)` does.
---@param kind "material"
---@param key string
---@param spec keepsake.MaterialSpec
---@return keepsake.Material
function asset.create(kind, key, spec) end

return asset
