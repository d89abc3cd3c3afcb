import type { Api } from "atelier"

export function onInteract(api: Api) {
  api.setCamera({ kind: "fixed", from: "lamp", target: api.traveler, fov: 40 })
}

export function onTimelineEnd(api: Api) {
  api.setCamera({ kind: "follow", yaw: 90 })
  api.shake(2)
  api.playMusic("music-lively")
}
