---@meta keepsake.renderer

---A material's own properties, and the named values that drive them.
---@class keepsake.MaterialSpec
---@field shader? string The shader's name.
---@field floats? table<string, number> Its own numbers.
---@field colors? table<string, table|keepsake.Vector> Its own colours, each `{ r, g, b, a }` by name or in order.
---@field vectors? table<string, table|keepsake.Vector> Its own vectors.
---@field bools? table<string, boolean> Its own switches.
---@field textures? table<string, any> Its textures, which cannot be bound.
---@field values? table<string, string|{ value: string, scale?: number, offset?: number }> By property, the named value that drives it.

---A material, whose properties are worked out for the entity that wears it.
---@class keepsake.Material
---@field key? string The key that finds it again.
---@field shader? string The shader's name.
local Material = {}

---Returns a property as it is now for an entity: a number, a boolean, a vector or a colour.
---Without `property`, it returns a table of all of them.
---@param wearer keepsake.Entity|integer
---@param property? string
---@return any
function Material:Read(wearer, property) end

---Makes and finds materials.
---@class keepsake.Materials
local Materials = {}

---Makes a material.
---@param spec keepsake.MaterialSpec
---@param key? string Lets `find` return it.
---@return keepsake.Material
function Materials.create(spec, key) end

---Makes a material from a `mat.yaml` file.
---@param path string Below the scripts' folder.
---@param key? string Lets `find` return it. The default is the path.
---@return keepsake.Material
function Materials.load(path, key) end

---Returns the material with this key, or `nil`.
---@param key string
---@return keepsake.Material?
function Materials.find(key) end

---What the game draws with.
---@class keepsake.renderer
---@field material keepsake.Materials Makes and finds materials.
local renderer = {}

return renderer
