--| file main.lua
car = entity.spawn("car")
lamp = entity.spawn("lamp", car)
--| file lamp/mat.yaml
shader: "@builtin::shaders.pbr"
colors: { emissive: { r: 1, g: 0, b: 0, a: 1 } }
floats: { emissive_intensity: 0.5 }
values:
  emissive_intensity: { value: "brake", scale: 3 }

--- a material reads the wearer, then its ancestors, then its own
--| run
local material = renderer.material.load("lamp/mat.yaml", "lamp")
eq(material:Read(lamp, "emissive_intensity"), 0.5)
car.values.set("brake", true) eq(material:Read(lamp).emissive_intensity, 3)
lamp.values.set("brake", 0.5) eq(renderer.material.find("lamp"):Read(lamp.id, "emissive_intensity"), 1.5)
eq(material:Read(car).emissive.r, 1) eq(renderer.material.find("other"), nil)
fails("Cannot load ../mat.yaml: there is no such file.\nGive its path below the scripts.",
  renderer.material.load, "../mat.yaml")
fails('Cannot read "glow" of the material "lamp": it has no such property.\nIt has: emissive_intensity, emissive.',
  material.Read, material, car, "glow")

--- scripts make materials in two ways
--| run
local spec = {
  colors = { tint = { 0, 0, 0, 1 } }, vectors = { wind = vector.create(1, 2, 3) }, bools = { lit = false },
  values = { tint = { value = "heat", offset = 0.25 }, wind = { value = "air", scale = 2 }, lit = "heat" },
}
for _, material in ipairs({ renderer.material.create(spec, "a"), asset.create("material", "b", spec) }) do
  eq(material:Read(lamp, "wind"), vector.create(1, 2, 3)) eq(material:Read(lamp, "lit"), false)
  car.values.set("heat", 0.5) car.values.set("air", vector.create(0, 1, 0))
  local now = material:Read(lamp)
  eq(now.tint.g, 0.75) eq(now.tint.a, 0.75) eq(now.wind, vector.create(0, 2, 0)) eq(now.lit, true)
  engine.setMode(engine.mode() == "play" and "edit" or "play")
end
fails('Cannot create material "c": values.glow binds a property that is not declared by the material, which has none.',
  renderer.material.create, { values = { glow = { value = "heat" } } }, "c")
fails('Cannot create material "c": values.skin binds a texture slot. Bind a scalar, vector, colour or bool.',
  asset.create, "material", "c", { textures = { skin = "a.png" }, values = { skin = { value = "heat" } } })
fails([[asset.create's kind must be "material", but is "mesh".]], asset.create, "mesh", "c", {})

--- a voice is multiplied by its values
--| run
local voice = lamp.component.add("Audio", { clip = "hum", pitch = 2, volume = 0.5, pitchValue = "rev", volumeValue = "on" })
eq(voice:Pitch(), 2) eq(voice:Volume(), 0.5)
car.values.set("rev", 1.5) lamp.values.set("on", false)
eq(voice:Pitch(), 3) eq(voice:Volume(), 0) eq(voice.pitch, 2) eq(voice.clip, "hum")

--- a screen shows its bindings as they stand
--| run
local function click() end
ui.registerScreen("dash", { type = "column", children = {
  { type = "label", props = { text = values.bind(car, "rpm", { format = "%d rpm", fallback = "off" }), onClick = click } },
  { type = "bar", props = { value = car.values.bind("rpm", { scale = 2, offset = 1 }), visible = values.bind(car.id, "on") } },
} })
local label, bar = table.unpack(ui.screen("dash").children)
eq(label.props.text, "off") eq(label.props.onClick, click) eq(bar.props.value, 0) eq(bar.props.visible, false)
car.values.set("rpm", 3215.75) car.values.set("on", true)
label, bar = table.unpack(ui.screen("dash").children)
eq(label.props.text, "3215 rpm") eq(bar.props.value, 6432.5) eq(bar.props.visible, true) eq(bar.type, "bar")
eq(values.bind(car, "rpm").text, "3215.75") eq(ui.screen("other"), nil)

--- a bad format or tree is refused
--| run
fails('Cannot bind "rpm" on car (entity N): format must be text with one conversion'
  .. ' (%d, %.1f, %s, %x or %g; %% for a % sign), but is "%d %d".', values.bind, car, "rpm", { format = "%d %d" })
local loop = { type = "box" }
loop.children = { loop }
fails('Cannot register screen "loop": it is deeper than the limit of 200 levels, or holds itself.',
  ui.registerScreen, "loop", loop)
eq(ui.screen("loop"), nil)

--- a failed reload takes back its materials and screens
--| run
renderer.material.create({ floats = { glow = 1 } }, "old")
ui.registerScreen("old", { type = "label" })
local script = [[
  renderer.material.create({ floats = { glow = 2 } }, "old")
  asset.create("material", "old", { floats = { glow = 3 } })
  renderer.material.load("lamp/mat.yaml", "new")
  ui.registerScreen("old", { type = "button" }) ui.registerScreen("new", { type = "label" })
]]
write("main.lua", script .. 'error("no", 0)')
fails("Cannot reload the scripts: no", ReloadLua)
eq(renderer.material.find("old"):Read(car, "glow"), 1) eq(renderer.material.find("new"), nil)
eq(ui.screen("old").type, "label") eq(ui.screen("new"), nil)
write("main.lua", script) ReloadLua()
eq(renderer.material.find("old"):Read(entity.find("car"), "glow"), 3) eq(ui.screen("old").type, "button")

--- a material needs only a shader and values
--| run
local sign = renderer.material.create{ shader = "neon", values = { glow = { value = "power", scale = 2 } } }
local shop = entity.spawn("shop")
eq(sign.key, nil)
eq(sign:Read(shop, "glow"), 0)
shop.values.set("power", true)
eq(sign:Read(shop, "glow"), 2)
shop.values.remove("power")
shop.values.set("power", vector.create(1, 2, 3))
eq(sign:Read(shop).glow, vector.create(2, 4, 6))
asset.create("material", "lamp", { shader = "neon", values = { glow = "power" } })
eq(renderer.material.find("lamp"):Read(shop, "glow"), vector.create(1, 2, 3))
