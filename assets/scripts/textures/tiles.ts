// Glazed tiles with a flower on each. The image repeats.
import type { Canvas } from "atelier"

export const props = {
  /** Tiles along each side of the image. */
  count: 4,
  petals: 8,
  glaze: "#f1ead8",
  paint: "#1f4f9c",
  grout: "#8d8676",
  seed: 1,
}

export function draw(c: Canvas<typeof props>) {
  const count = Math.min(Math.max(Math.round(c.props.count), 1), 16), side = 1024 / count
  c.width = c.height = 1024
  c.fillStyle = c.props.grout
  c.fillRect(0, 0, c.width, c.height)
  for (let i = 0; i < count * count; i++) {
    c.save()
    // Each tile is drawn from −50 to 50.
    c.translate((i % count + 0.5) * side, (Math.floor(i / count) + 0.5) * side)
    c.scale(side / 100, side / 100)
    tile(c)
    c.restore()
  }
}

function tile(c: Canvas<typeof props>) {
  const petals = Math.min(Math.max(Math.round(c.props.petals), 2), 24)
  c.beginPath()
  c.roundRect(-48.5, -48.5, 97, 97, 3)
  c.fillStyle = c.props.glaze
  c.fill()
  c.fillStyle = { center: [0, 0], radius: 70, stops: [[0.5, "#0000"], [1, `rgb(60 40 0 / ${0.08 + c.random() * 0.14})`]] }
  c.fill()

  c.fillStyle = c.strokeStyle = c.props.paint
  c.globalAlpha = 0.8 + c.random() * 0.2
  c.lineWidth = 2
  for (let corner = 0; corner < 4; corner++) {
    c.rotate(Math.PI / 2)
    c.beginPath()
    c.moveTo(-47, -47)
    c.arc(-47, -47, 13, 0, Math.PI / 2)
    c.fill()
    c.beginPath()
    c.arc(-47, -47, 18, 0, Math.PI / 2)
    c.stroke()
  }
  c.beginPath()
  c.arc(0, 0, 5, 0, 2 * Math.PI)
  for (let petal = 0; petal < petals; petal++) {
    c.rotate(2 * Math.PI / petals)
    c.moveTo(0, 8)
    c.quadraticCurveTo(110 / petals, 27, 0, 38)
    c.quadraticCurveTo(-110 / petals, 27, 0, 8)
  }
  c.fill()
}
