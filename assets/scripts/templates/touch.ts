import type { Api } from "atelier"

// Each prop is a field in the inspector.
export const props = { worth: 1 }

export function onTouch(api: Api<typeof props>, other: string) {
  if (other !== api.traveler) return
  api.shared.score = (api.shared.score ?? 0) + api.props.worth
  api.status(`Score ${api.shared.score}`)
  api.destroy()
}
