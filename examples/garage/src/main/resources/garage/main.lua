-- The lap count is progress, so saves hold it. All else here is a live reading, and no save does.
GameVar("Laps", 0)

renderer.material.load("brake-lamp/mat.yaml", "brake-lamp")

-- Each process gives the car its voice and its dashboard. Neither needs a script afterwards.
function Dress(car)
  car.component.add("Audio", { clip = "engine.ogg", looping = true, pitchValue = "vehicle.revs" })
  ui.registerScreen("dashboard", { type = "row", children = {
    { type = "label", props = { text = values.bind(car, "laps", { format = "lap %d", offset = 1 }) } },
    { type = "label", props = { text = values.bind(car, "vehicle.speed", { format = "%3.0f km/h", scale = 3.6 }) } },
    { type = "label", props = { text = values.bind(car, "vehicle.rpm", { format = "%4d rpm" }) } },
    { type = "label", props = { text = "BRAKE", visible = values.bind(car, "brake") } },
  } })
end

-- Only the driving process runs this.
function BuildCar()
  local car = entity.spawnSynced("car")
  car.takeOwnership()
  entity.spawn("brake lamp", car).setSynced(true)

  -- A value with a rate reaches the followers. The pedal and the steering stay here.
  car.values.declare("brake", { default = false, replicate = 30 })
  car.values.declare("laps", { default = Laps, replicate = 2 })
  for _, name in ipairs({ "vehicle.speed", "vehicle.rpm", "vehicle.revs" }) do
    car.values.declare(name, { type = "number", replicate = 20 })
  end
  car.values.set("steer", 0.07)

  -- The driver circles, and slows down for a chicane halfway round.
  local last = 0
  car.values.subscribe("vehicle.heading", function(heading)
    if not heading then return end -- A change of mode emptied it.
    local part = heading / (2 * math.pi) % 1
    if part < last - 0.5 then
      Laps = Laps + 1
      car.values.set("laps", Laps)
    end
    last = part
    local spare = (part > 0.5 and part < 0.6 and 8 or 15) - car.values.get("vehicle.speed")
    car.values.set("throttle", math.max(0, math.min(1, spare / 2)))
    car.values.set("brake", spare < -1)
  end)

  Dress(car)
  return car
end
