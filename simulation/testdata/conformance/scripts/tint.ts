export function update(api) {
  if (api.tick === 2) api.setLook("tint", { strength: 9, color: "#ff0000" })
  if (api.tick === 4) api.setLook(null)
  if (api.tick === 6) api.setLook()
  if (api.tick >= 8) api.setLook(api.look, { strength: api.tick / 20 })
}
