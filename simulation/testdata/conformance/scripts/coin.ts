import type { Api } from "atelier"

export const props = { worth: 5 }

export function onTouch(api: Api, other: string) {
  if (other !== api.traveler) return
  api.shared.score = (api.shared.score ?? 0) + api.props.worth
  api.store("best", Math.max(api.load("best") ?? 0, api.shared.score))
  api.status(`Score ${api.shared.score}`)
  api.destroy()
}
