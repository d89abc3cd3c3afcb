import { noise, type Api } from "atelier"

export const props = { every: 1 }

export function onSpawn(api: Api) {
  api.state.minted = 0
  api.every(api.props.every, "mint")
}

export function update(api: Api) {
  const size = 1 + noise(api.time) / 10
  api.setPosition(3 + Math.sin(api.time), 0.5, -2)
  api.setScale(size, 1, size)
}

export function onTimer(api: Api) {
  api.state.minted++
  if (api.withTag("coin").length < 2) {
    const position: [number, number, number] = [api.random() / 10, 1, -1.5 * api.state.minted]
    api.spawn({ shape: "sphere", body: "trigger", tags: ["coin"], position, script: { file: "scripts/coin.ts" } })
  }
}
