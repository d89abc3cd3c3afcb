// Hurts whatever touches it, if that has health. Activating it turns it off, or on again.
import type { Api } from "atelier"

export const props = {
  /** The health that each hit takes. */
  damage: 1,
  /** Whether the traveler is sent back to the spawn or the last checkpoint. */
  respawn: true,
  /** Seconds between hits while the touch lasts. With 0 there is one hit. */
  interval: 1,
}

function hit(api: Api<typeof props>, who: string) {
  if (api.state.off) return
  api.emit("damage", { who, amount: api.props.damage })
  if (who === api.traveler && api.props.respawn) api.respawn()
}

export function onTouch(api: Api<typeof props>, other: string) {
  if (api.props.interval > 0) api.every(api.props.interval, other)
  hit(api, other)
}

export function onLeave(api: Api, other: string) {
  api.cancel(other)
}

export function onTimer(api: Api<typeof props>, who: string) {
  hit(api, who)
}

export function onEvent(api: Api, name: string) {
  if (name !== "activate") return
  api.state.off = !api.state.off
  api.setVisible(!api.state.off)
}
