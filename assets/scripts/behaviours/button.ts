// Activates another object when the traveler uses it. A door opens or closes.
import { objectRef, type Api } from "atelier"
import { activate } from "./common"

export const props = {
  /** The object to activate. */
  target: objectRef(),
  /** Whether it works only the first time. */
  once: false,
  /** Whether touching it presses it too, as for a plate in the floor. */
  byTouch: false,
}

function press(api: Api<typeof props>) {
  if (api.props.once && api.state.presses) return
  api.state.presses = (api.state.presses ?? 0) + 1
  activate(api, api.props.target)
}

export function onInteract(api: Api<typeof props>) {
  press(api)
}

export function onTouch(api: Api<typeof props>, other: string) {
  if (api.props.byTouch && other === api.traveler) press(api)
}
