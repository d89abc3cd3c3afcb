// A painted wooden sign. Give its material a tile of 0, which fits the image to each face.
import type { Canvas } from "atelier"

export const props = {
  text: "The Inn",
  board: "#5b3a22",
  paint: "#f0dca8",
  /** The board's width over its height. */
  aspect: 2,
  seed: 1,
}

export function draw(c: Canvas<typeof props>) {
  const { text, board, paint } = c.props
  const height = 256, width = Math.round(height * Math.min(Math.max(c.props.aspect, 0.5), 8))
  c.width = width
  c.height = height
  c.fillStyle = board
  c.fillRect(0, 0, width, height)

  for (let i = 0; i < 90; i++) {
    const y = c.random() * height, bend = () => y + (c.random() - 0.5) * 14
    c.strokeStyle = c.random() < 0.7 ? "#00000026" : "#ffffff12"
    c.lineWidth = 0.6 + c.random() * 2
    c.beginPath()
    c.moveTo(-4, bend())
    c.bezierCurveTo(width / 3, bend(), width * 2 / 3, bend(), width + 4, bend())
    c.stroke()
  }

  c.strokeStyle = paint
  c.lineWidth = 6
  c.beginPath()
  c.roundRect(18, 18, width - 36, height - 36, 22)
  c.stroke()

  c.font = "bold 100px sans-serif"
  const room = width - 90, size = Math.min(120, 100 * room / Math.max(c.measureText(text).width, 1))
  c.font = `bold ${size.toFixed(1)}px sans-serif`
  c.textAlign = "center"
  c.textBaseline = "middle"
  c.fillStyle = "#00000080"
  c.fillText(text, width / 2 + 3, height / 2 + 4)
  c.fillStyle = paint
  c.fillText(text, width / 2, height / 2)
}
