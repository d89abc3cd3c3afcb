// A start for a generator of your own. Save it, and everything that uses it is rebuilt.
import type { Generator } from "atelier"

export const props = { floors: 3, color: "#b9a98c" }

export function generate(g: Generator<typeof props>) {
  for (let floor = 0; floor < g.props.floors; floor++) {
    g.add({ shape: "box", position: [0, floor + 0.5, 0], rotation: [0, g.random() * 20, 0], scale: [2, 1, 2], material: { color: g.props.color } })
  }
  const y = g.props.floors
  g.mesh({
    positions: [-1.3, y, 1.3, 1.3, y, 1.3, 1.3, y, -1.3, -1.3, y, -1.3, 0, y + 1.6, 0],
    indices: [0, 1, 4, 1, 2, 4, 2, 3, 4, 3, 0, 4, 0, 2, 1, 0, 3, 2],
    material: { color: "#a5492f" },
  })
}
