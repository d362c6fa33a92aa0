shader: "garage.lamp"
colors:
  emissive: { r: 1, g: 0, b: 0, a: 1 }
floats:
  emissive_intensity: 0.2
values:
  emissive_intensity: { value: "brake", scale: 3, offset: 0.2 }
