// A start for a texture of your own. Save it, and everything that uses it is drawn again.
import type { Canvas } from "atelier"

export const props = { ground: "#2c4a63", spots: "#f2c14e", count: 40, seed: 1 }

export function draw(c: Canvas<typeof props>) {
  c.width = c.height = 512
  c.fillStyle = c.props.ground
  c.fillRect(0, 0, c.width, c.height)
  c.wrap = true
  c.fillStyle = c.props.spots
  for (let i = 0; i < c.props.count; i++) {
    c.beginPath()
    c.arc(c.random() * c.width, c.random() * c.height, 6 + c.random() * 18, 0, 2 * Math.PI)
    c.fill()
  }
}
