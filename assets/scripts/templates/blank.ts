import type { Api } from "atelier"

// Each prop is a field in the inspector.
export const props = {}

// Runs once. Keep whatever must last in api.state or api.shared.
export function onSpawn(api: Api<typeof props>) {
  api.log(api.id, "is here")
}
