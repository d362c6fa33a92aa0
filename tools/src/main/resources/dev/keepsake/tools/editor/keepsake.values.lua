---@meta keepsake.values

---@alias keepsake.Value number|boolean|string|keepsake.Vector
---@alias keepsake.ValueKind "number"|"boolean"|"string"|"vector"
---@alias keepsake.Subscriber fun(value: any, name: string, entityId: integer)

---What `declare` takes.
---@class keepsake.ValueOptions
---@field type? keepsake.ValueKind The kind of every value that the name will hold.
---@field default? keepsake.Value Written now, unless the name has a value.
---@field replicate? number|false How often it may be sent to other peers: above 0, and up to 60 times a second.

---The state of one name.
---@class keepsake.ValueState
---@field value any Its value, or `nil`.
---@field type keepsake.ValueKind Its kind.
---@field writer? "script"|"engine"|"remote" Who wrote the value.
---@field revision integer How often it has changed.
---@field replicate? number How often it may be sent, in a second.

---A subscription.
---@class keepsake.Connection
---@field connected boolean Whether it is still on.
local Connection = {}

---Ends the subscription.
function Connection:Disconnect() end

---What `bind` takes.
---@class keepsake.BindingOptions
---@field format? string Text with one of `%d`, `%f`, `%g`, `%s` and `%x`.
---@field scale? number Multiplies the value.
---@field offset? number Is added after the scale.
---@field fallback? keepsake.Value Shown as it is while there is no value.

---A named value that stands for a prop of a widget.
---@class keepsake.Binding
---@field text string The value now, as text.
---@field number number The value now, as a number.
---@field flag boolean The value now, as a switch that is off for false, 0 and empty text.

---The named values of one entity: live readings, which no save holds.
---@class keepsake.EntityValues
local EntityValues = {}

---Stores a value, or with `nil` removes it. A name keeps the kind of its first value.
---@param name string
---@param value keepsake.Value?
function EntityValues.set(name, value) end

---Returns a number, a boolean, a string or a vector, or `nil` if there is no value.
---@param name string
---@return any
function EntityValues.get(name) end

---Returns a new table of all its values, by name.
---@return table<string, any>
function EntityValues.list() end

---Takes away a value, its kind and its declaration.
---@param name string
function EntityValues.remove(name) end

---Fixes a name's kind and its rate of replication.
---@param name string
---@param options keepsake.ValueOptions
function EntityValues.declare(name, options) end

---Returns the state of each name.
---@return table<string, keepsake.ValueState>
function EntityValues.describe() end

---Calls a function with the latest value, at the end of each frame in which it changed.
---@param name string? `nil` hears all of the entity's values.
---@param subscriber keepsake.Subscriber
---@param owner? keepsake.Component The subscription ends with it.
---@return keepsake.Connection
function EntityValues.subscribe(name, subscriber, owner) end

---Returns a binding, to use as a prop of a widget.
---@param name string
---@param options? keepsake.BindingOptions
---@return keepsake.Binding
function EntityValues.bind(name, options) end

---Named values: live readings on entities, which no save holds. An id will do for an entity.
---@class keepsake.values
local values = {}

---Stores a value, or with `nil` removes it. A name keeps the kind of its first value.
---@param entity keepsake.Entity|integer
---@param name string
---@param value keepsake.Value?
function values.set(entity, name, value) end

---Returns a number, a boolean, a string or a vector, or `nil` if there is no value.
---@param entity keepsake.Entity|integer
---@param name string
---@return any
function values.get(entity, name) end

---Returns a new table of all an entity's values, by name.
---@param entity keepsake.Entity|integer
---@return table<string, any>
function values.list(entity) end

---Takes away a value, its kind and its declaration.
---@param entity keepsake.Entity|integer
---@param name string
function values.remove(entity, name) end

---Fixes a name's kind and its rate of replication.
---@param entity keepsake.Entity|integer
---@param name string
---@param options keepsake.ValueOptions
function values.declare(entity, name, options) end

---Returns the state of each of an entity's names.
---@param entity keepsake.Entity|integer
---@return table<string, keepsake.ValueState>
function values.describe(entity) end

---Calls a function with the latest value, at the end of each frame in which it changed.
---@param entity keepsake.Entity|integer
---@param name string? `nil` hears all of the entity's values.
---@param subscriber keepsake.Subscriber
---@param owner? keepsake.Component The subscription ends with it.
---@return keepsake.Connection
function values.subscribe(entity, name, subscriber, owner) end

---Returns a binding, to use as a prop of a widget.
---@param entity keepsake.Entity|integer
---@param name string
---@param options? keepsake.BindingOptions
---@return keepsake.Binding
function values.bind(entity, name, options) end

---As `subscribe`, for every value of every entity.
---@param subscriber keepsake.Subscriber
---@param owner? keepsake.Component The subscription ends with it.
---@return keepsake.Connection
function values.onAnyChange(subscriber, owner) end

---Returns the ids of the entities that hold a value.
---@return integer[]
function values.entities() end

---Counts of replication.
---@class keepsake.ReplicationStats
---@field sent integer The values and removals that went out, once for each peer.
---@field received integer Those that came from a peer that may write them.
---@field dropped integer Those that were refused.
---@field peers integer The peers that are connected.

---The size of the store.
---@class keepsake.ValueStats
---@field entities integer The entities that hold a value.
---@field values integer The values.
---@field subscriptions integer The subscriptions.
---@field replication keepsake.ReplicationStats The traffic.

---Returns the size of the store, and counts of its traffic.
---@return keepsake.ValueStats
function values.stats() end

return values
