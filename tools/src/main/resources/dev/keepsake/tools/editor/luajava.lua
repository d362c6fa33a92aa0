---@meta _

---Reaches Java. After the scripts' first run, it reaches only the classes that they bound then or that the game allows.
---@class keepsake.luajava
luajava = {}

---Returns a class, through which its static members can be used.
---@param className string
---@return any
function luajava.bindClass(className) end

---Makes an object of the class with this name.
---@param className string
---@param ... any The constructor's arguments.
---@return any
function luajava.newInstance(className, ...) end

---Makes an object of a class that `bindClass` returned.
---@param class any
---@param ... any The constructor's arguments.
---@return any
function luajava.new(class, ...) end

---Makes a Java object that implements interfaces with a table's functions.
---@param interfaceName string
---@param ... string|table More interfaces, and last the table.
---@return any
function luajava.createProxy(interfaceName, ...) end

---Calls a static method that takes no arguments, and returns its result if that is a Lua value.
---@param className string
---@param methodName string
---@return any
function luajava.loadLib(className, methodName) end
