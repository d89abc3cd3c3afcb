import type { Api } from "atelier"

export function update(api: Api) {
  if (api.tick === 3) api.attach(api.traveler, "Hand.R", "sword")
  if (api.tick === 12) api.playClip("Wave", { mask: "upper", speed: 1.5 })
  if (api.tick === 20) api.playClip("Jump", { hold: true }, "statue")
  if (api.tick === 40) api.playClip("Fall", { loop: true, fade: 0.5 }, "statue")
  if (api.tick === 60) api.playClip("Wave", { channel: "arms", mask: "UpperArm.R", weight: 0.7 }, api.traveler)
  if (api.tick === 80) api.detach("sword")
  if (api.tick === 100) api.stopClip("main", "statue")
  api.state.seen = [api.bonePosition("Head"), api.positionOf("lamp"), api.positionOf("sword")]
}

export function onClipEvent(api: Api, name: string, who: string) {
  api.shared[`${who} ${name}`] = api.tick
}

export function onClipEnd(api: Api, clip: string, who: string) {
  api.shared[`${who} ${clip}`] = api.tick
}
