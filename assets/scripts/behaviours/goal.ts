// Wins the game when the traveler touches it, or when it is activated, once a counter is high enough.
import type { Api } from "atelier"
import { count, show } from "./common"

export const props = {
  /** What the player is told. */
  message: "You made it",
  /** The counter that must be high enough. */
  counter: "Score",
  /** The number that the counter must have reached. */
  needs: 0,
}

function reach(api: Api<typeof props>) {
  const { message, counter, needs } = api.props
  if (count(api, counter) >= needs) return api.win(message)
  show(api, "notice", `${counter} must reach ${needs}`)
  api.cancel("clear")
  api.after(2, "clear")
}

export function onTouch(api: Api<typeof props>, other: string) {
  if (other === api.traveler) reach(api)
}

export function onEvent(api: Api<typeof props>, name: string) {
  if (name === "activate") reach(api)
}

export function onTimer(api: Api) {
  show(api, "notice", "")
}
