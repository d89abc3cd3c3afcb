// What the ready-made behaviours share. A script of your own can import these to work with them.
import type { Api } from "atelier"

/** Sets one part of the status line. An empty text removes it. */
export function show(api: Api, part: string, text: string) {
  const parts = (api.shared.statusParts ??= {})
  if (text) parts[part] = text
  else delete parts[part]
  api.status(Object.keys(parts).sort().map((key) => parts[key]).join("   ·   "))
}

/** The value of a named counter. */
export function count(api: Api, counter: string): number {
  return api.shared.counters?.[counter] ?? 0
}

/** Adds to a named counter, shows it, and emits "counted". */
export function add(api: Api, counter: string, amount: number) {
  const total = count(api, counter) + amount
  api.shared.counters = { ...api.shared.counters, [counter]: total }
  show(api, "counter " + counter, `${counter} ${total}`)
  api.emit("counted", { counter, total })
}

/** Opens or closes an object if it is a door, and sends it "activate". */
export function activate(api: Api, target: string) {
  if (!target || !api.find(target)) return
  if (api.get(target).door) {
    if (api.isOpen(target)) api.closeDoor(target)
    else api.openDoor(target)
  }
  api.send(target, "activate")
}

/** Does what the props "outcome", "target" and "message" say. */
export function finish(api: Api) {
  if (api.props.outcome === "win") api.win(api.props.message)
  else if (api.props.outcome === "lose") api.lose(api.props.message)
  else activate(api, api.props.target)
}
