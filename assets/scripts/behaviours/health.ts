// Counts the damage that hazards do. At 0 the game is lost, or the object is destroyed. Activating it heals 1.
import { choice, objectRef, type Api } from "atelier"
import { activate, show } from "./common"

export const props = {
  /** Whose health this is. */
  owner: choice("traveler", "object"),
  /** The health to begin with, which healing does not pass. */
  points: 3,
  /** What the player is told when the traveler's runs out. */
  message: "Out of health",
  /** An object to activate when this object's runs out. */
  target: objectRef(),
}

function change(api: Api<typeof props>, by: number) {
  const { owner, points } = api.props
  // The traveler's health goes along to other places.
  const holder = owner === "traveler" ? api.shared : api.state
  const before = holder.health ?? points
  holder.health = Math.max(0, Math.min(before + by, points))
  if (owner === "traveler") show(api, "health", `Health ${holder.health} / ${points}`)
  if (holder.health > 0 || before <= 0) return
  if (owner === "traveler") return api.lose(api.props.message)
  activate(api, api.props.target)
  api.destroy()
}

export function onSpawn(api: Api<typeof props>) {
  change(api, 0)
}

export function onEvent(api: Api<typeof props>, name: string, data: any) {
  const owner = api.props.owner === "traveler" ? api.traveler : api.id
  if (name === "damage" && data.who === owner) change(api, -data.amount)
  if (name === "activate") change(api, 1)
}
