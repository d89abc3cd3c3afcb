// Counts down, and then acts. Activating it starts it again.
import { choice, objectRef, type Api } from "atelier"
import { finish, show } from "./common"

export const props = {
  /** How long it runs. */
  seconds: 30,
  /** Whether it starts by itself. */
  autostart: true,
  /** Whether it starts again when it ends. */
  repeat: false,
  /** What the status line calls it. With none, it is not shown. */
  label: "Time",
  /** What happens at the end. */
  outcome: choice("lose", "win", "activate"),
  /** The object to activate. */
  target: objectRef(),
  /** What the player is told on winning or losing. */
  message: "Out of time",
}

function countDown(api: Api<typeof props>, left: number) {
  const { label } = api.props
  api.state.left = left
  if (label) show(api, "timer " + api.id, `${label} ${Math.ceil(left)}`)
  api.cancel("second")
  api.after(left - Math.max(Math.ceil(left) - 1, 0), "second")
}

export function onSpawn(api: Api<typeof props>) {
  if (api.props.autostart) countDown(api, api.props.seconds)
}

export function onEvent(api: Api<typeof props>, name: string) {
  if (name === "activate") countDown(api, api.props.seconds)
}

export function onTimer(api: Api<typeof props>) {
  if (api.state.left > 1) return countDown(api, Math.ceil(api.state.left) - 1)
  api.state.left = 0
  if (api.props.label) show(api, "timer " + api.id, "")
  finish(api)
  if (api.props.repeat) countDown(api, api.props.seconds)
}
