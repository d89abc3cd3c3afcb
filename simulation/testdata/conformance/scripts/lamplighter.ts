import type { Api } from "atelier"

export function update(api: Api) {
  if (api.tick === 3) api.state.first = api.spawn({ prefab: "street", position: [6, 0, 0] })
  if (api.tick === 5) api.state.second = api.spawn({ prefab: "sign", position: [9, 0, 0], overrides: { board: { joint: null } } })
  if (api.tick === 8) api.destroy(api.state.first + "/sign/post")
}
