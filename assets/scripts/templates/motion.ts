import type { Api } from "atelier"

// Each prop is a field in the inspector.
export const props = { degreesPerSecond: 90 }

// Runs every tick. dt is in seconds.
export function update(api: Api<typeof props>, dt: number) {
  api.state.yaw = (api.state.yaw ?? 0) + api.props.degreesPerSecond * dt
  api.setRotation(0, api.state.yaw, 0)
}
