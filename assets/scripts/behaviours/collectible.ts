// Adds to a counter when the traveler touches it, and disappears.
import { objectRef, type Api } from "atelier"
import { activate, add } from "./common"

export const props = {
  /** The name of the counter that it adds to. */
  counter: "Score",
  /** How much it adds. */
  worth: 1,
  /** An object to activate as well. */
  target: objectRef(),
}

export function onSpawn(api: Api<typeof props>) {
  add(api, api.props.counter, 0)
}

export function onTouch(api: Api<typeof props>, other: string) {
  if (other !== api.traveler) return
  add(api, api.props.counter, api.props.worth)
  activate(api, api.props.target)
  api.destroy()
}
