---@meta keepsake.ui

---A widget to register.
---@class keepsake.WidgetSpec
---@field type string Its kind, such as "label", which the game's own code draws.
---@field props? table<string, any> `values.bind` can stand for `text`, `title`, `header`, `placeholder`, `value`, `min`, `max`, `visible`, `enabled` and `checked`.
---@field children? keepsake.WidgetSpec[] The widgets inside it.

---A widget as it should be drawn now.
---@class keepsake.Widget
---@field type string Its kind.
---@field props table<string, any> Its props, with each binding's present value.
---@field children keepsake.Widget[] The widgets inside it.

---Screens whose widgets follow named values.
---@class keepsake.ui
local ui = {}

---Adds a screen, or replaces the one of that name.
---@param name string
---@param root keepsake.WidgetSpec
function ui.registerScreen(name, root) end

---Returns a screen as it should be drawn now, or `nil` if there is none of that name.
---@param name string
---@return keepsake.Widget?
function ui.screen(name) end

return ui
