import type { Api } from "atelier"

export function update(api: Api) {
  if (api.tick === 12) throw new Error("worn out")
}
