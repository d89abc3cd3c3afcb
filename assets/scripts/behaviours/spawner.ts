// Makes copies of an object, with its children, where the spawner is. Activating it makes one.
import { objectRef, type Api, type Fields } from "atelier"

export const props = {
  /** The object to copy. It stays where it is, so put it out of the way. */
  original: objectRef(),
  /** Seconds between copies. With 0 it waits to be activated. */
  interval: 2,
  /** The most copies that may exist at once. */
  limit: 5,
  /** How far to each side a copy may appear, in metres. */
  spread: 0,
}

function copy(api: Api, original: string, changes: Fields): string {
  const { id, parent, ...fields } = api.get(original)
  const made = api.spawn({ ...fields, ...changes })
  for (const child of api.children(id)) copy(api, child, { parent: made })
  return made
}

function spawn(api: Api<typeof props>) {
  const { original, limit, spread } = api.props
  api.state.copies = (api.state.copies ?? []).filter((id: string) => api.find(id))
  if (!original || !api.find(original) || api.state.copies.length >= limit) return
  const [x, y, z] = api.position
  const aside = () => (api.random() * 2 - 1) * spread
  api.state.copies.push(copy(api, original, { position: [x + aside(), y, z + aside()] }))
}

export function onSpawn(api: Api<typeof props>) {
  if (api.props.interval > 0) api.every(api.props.interval, "spawn")
}

export function onTimer(api: Api<typeof props>) {
  spawn(api)
}

export function onEvent(api: Api<typeof props>, name: string) {
  if (name === "activate") spawn(api)
}
