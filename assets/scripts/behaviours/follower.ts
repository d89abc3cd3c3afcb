// Moves straight towards the traveler or another object, at its own height. Activating it stops it, or starts it again.
import { objectRef, vec, type Api } from "atelier"

export const props = {
  /** What it follows. With none, the traveler. */
  target: objectRef(),
  /** Metres a second. */
  speed: 2,
  /** How near it comes, in metres. */
  distance: 1.5,
  /** How far it sees, in metres. */
  range: 20,
}

export function update(api: Api<typeof props>, dt: number) {
  const { target, speed, distance, range } = api.props
  if (api.state.off || (target && !api.find(target))) return
  const here = api.position
  const [x, , z] = api.positionOf(target || api.traveler)
  const away = vec.distance(here, [x, here[1], z])
  if (away <= distance || away > range) return
  api.setPosition(...vec.towards(here, [x, here[1], z], Math.min(speed * dt, away - distance)))
  api.setRotation(0, vec.yaw([x - here[0], 0, z - here[2]]), 0)
}

export function onEvent(api: Api, name: string) {
  if (name === "activate") api.state.off = !api.state.off
}
