// Shows a counter, and acts once when it reaches a number. Activating it adds 1.
import { choice, objectRef, type Api } from "atelier"
import { add, finish, show } from "./common"

export const props = {
  /** The counter's name, as collectibles spell it. */
  counter: "Score",
  /** The number to reach. */
  needs: 3,
  /** What happens then. */
  outcome: choice("activate", "win", "lose"),
  /** The object to activate. */
  target: objectRef(),
  /** What the player is told on winning or losing. */
  message: "",
}

export function onSpawn(api: Api<typeof props>) {
  add(api, api.props.counter, 0)
}

export function onEvent(api: Api<typeof props>, name: string, data: any) {
  const { counter, needs } = api.props
  if (name === "activate") add(api, counter, 1)
  if (name !== "counted" || data.counter !== counter) return
  show(api, "counter " + counter, `${counter} ${data.total} / ${needs}`)
  if (data.total >= needs && !api.state.reached) {
    api.state.reached = true
    finish(api)
  }
}
