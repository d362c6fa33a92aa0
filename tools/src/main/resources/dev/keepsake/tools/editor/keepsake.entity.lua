---@meta keepsake.entity

---A reference to an entity. A save holds only its id. Once it is dead, reads give `nil` and writes raise.
---@class keepsake.Entity
---@field id integer Its id.
---@field name string Its name.
---@field parent? keepsake.Entity The entity that it is under.
---@field synced boolean Whether it appears on every peer.
---@field valid boolean Whether it is alive.
---@field values keepsake.EntityValues Its named values.
---@field component keepsake.Components Adds components to it.
local Entity = {}

---Puts it under another entity, or with `nil` under none.
---@param parent keepsake.Entity|integer|nil
function Entity.setParent(parent) end

---Sets whether it appears on every peer.
---@param synced boolean
function Entity.setSynced(synced) end

---Makes this peer its owner, whose writes are those that the other peers take.
function Entity.takeOwnership() end

---Ends it, its descendants and their values.
function Entity.destroy() end

---A part of an entity. It also has the fields that it was given.
---@class keepsake.Component
---@field type string Its type.
---@field entity keepsake.Entity The entity that it is on.
---@field valid boolean Whether it is still there.
---@field [string] any
local Component = {}

---Takes it off its entity, and ends the subscriptions that were given it.
function Component:Remove() end

---For an `Audio` component, returns `pitch` times the named value that `pitchValue` names.
---@return number
function Component:Pitch() end

---For an `Audio` component, returns `volume` times the named value that `volumeValue` names.
---@return number
function Component:Volume() end

---An entity's `component`.
---@class keepsake.Components
local Components = {}

---Adds a component. Keepsake acts only on the type `Audio`. Any other just keeps its fields.
---@param type "Audio"|string
---@param fields? table<string, any>
---@return keepsake.Component
function Components.add(type, fields) end

---The built-in entity system.
---@class keepsake.entity
local entity = {}

---Makes an entity.
---@param name string
---@param parent? keepsake.Entity|integer
---@return keepsake.Entity
function entity.spawn(name, parent) end

---Makes an entity that appears on every peer.
---@param name string
---@return keepsake.Entity
function entity.spawnSynced(name) end

---Returns the oldest living entity of a name, or the one with an id, or `nil`.
---@param nameOrId string|integer
---@return keepsake.Entity?
function entity.find(nameOrId) end

return entity
