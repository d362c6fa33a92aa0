---@meta keepsake.data

---@alias keepsake.FieldKind "bool"|"int"|"float"|"string"|"enum"|"color"|"vector"|"asset"|"list"|"struct"

---A field of a data type, such as `{ "speed", "float", default = 1 }`.
---@class keepsake.FieldSpec
---@field [1] string Its name.
---@field [2] keepsake.FieldKind Its type.
---@field default? any Without one it starts at zero, empty or the first enum value.
---@field min? number The least value, also of a list's items and a vector's components.
---@field max? number The greatest value, also of a list's items and a vector's components.
---@field live? boolean Whether it can be tuned in play.
---@field values? string[] The words of an enum.
---@field of? keepsake.FieldKind|table The type of a list's items, as `"int"` or `{ "list", of = "int" }`.
---@field fields? keepsake.FieldSpec[] The fields of a struct.

---Declares the type of some data assets and tables.
---@param name string Such as "mygame.Enemy". The part after the last dot must be unique.
---@param fields keepsake.FieldSpec[]
function DataType(name, fields) end

---A record or a row, or a struct or a list inside one. It is read-only, and a save holds a reference to it.
---@class keepsake.Data
local Data = {}

---Returns a deep copy as plain tables, which can be changed and which no patch reaches. Asset fields stay references.
---@return table
function Data:Copy() end

---A colour field.
---@class keepsake.Color: keepsake.Data
---@field r number Red, from 0 to 1.
---@field g number Green, from 0 to 1.
---@field b number Blue, from 0 to 1.
---@field a number Opacity, from 0 to 1.

---A read-only table of rows. Its `Copy` has the rows by id.
---@class keepsake.DataTable: keepsake.Data
---@operator len: integer
local DataTable = {}

---Returns whether there is a row with this id.
---@param id string|number
---@return boolean
function DataTable:Has(id) end

---Returns a row, which also has `id`. It raises if there is none.
---@param id string|number
---@return any
function DataTable:Row(id) end

---Returns the list of rows, in the file's order. `for id, row in t:Rows()` works too.
---@return any
function DataTable:Rows() end

---Returns the number of rows.
---@return integer
function DataTable:Len() end

---A field that has been tuned.
---@class keepsake.Tuning
---@field asset any The record.
---@field path string The record's name.
---@field field string The field, such as "knockback.force".
---@field before any What the files give.
---@field after any What it was tuned to.

---Data assets: typed records and tables in files.
---@class keepsake.data
local data = {}

---Returns a record, and raises if there is none.
---@param name string Its id, or its path without the extension.
---@return any
function data.asset(name) end

---Returns a table of rows, and raises if there is none.
---@param name string Its id, or its path without the extension.
---@return keepsake.DataTable
function data.table(name) end

---Returns whether a name, or the value of an asset field, leads anywhere.
---@param nameOrValue string|table
---@return boolean
function data.exists(nameOrValue) end

---Changes a live field in play, also for each record that inherits it. No file changes until the tuning is kept.
---@param asset string|table A record, or its name.
---@param field string Such as "speed" or "knockback.force".
---@param value any
function data.tune(asset, field, value) end

---Returns the fields that have been tuned.
---@return keepsake.Tuning[]
function data.tuning() end

---Writes the tuning to the files. Play must have stopped.
function data.keepTuning() end

---Gives every field the value of its file again.
function data.discardTuning() end

return data
