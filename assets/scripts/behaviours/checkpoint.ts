// Once the traveler has touched it, this is where the traveler respawns.
import { objectRef, type Api } from "atelier"
import { activate, show } from "./common"

export const props = {
  /** What the status line says for two seconds. */
  message: "Checkpoint",
  /** An object to activate the first time. */
  target: objectRef(),
}

export function onTouch(api: Api<typeof props>, other: string) {
  if (other !== api.traveler) return
  api.setSpawn(...api.position, api.rotation[1])
  if (api.state.reached) return
  api.state.reached = true
  show(api, "notice", api.props.message)
  api.after(2, "clear")
  activate(api, api.props.target)
}

export function onTimer(api: Api) {
  show(api, "notice", "")
}
