import type { Api } from "atelier"

export function onTouch(api: Api, other: string) {
  api.state[other] = api.tick
}
