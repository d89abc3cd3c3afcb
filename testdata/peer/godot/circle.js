// Goes round a circle of one metre, at a radian a second.
export function onSpawn(api) {
  const [x, y, z] = api.position
  Object.assign(api.state, {x, y, z, angle: 0})
}

export function update(api, dt) {
  const state = api.state
  state.angle += dt
  api.setPosition(state.x + Math.cos(state.angle), state.y, state.z + Math.sin(state.angle))
}
