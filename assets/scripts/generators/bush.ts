// A bush that moves in the wind, and may be in flower. It can be walked through.
import { type Generator, type Vec3, clamp } from "atelier"
import { Builder, Leaves, between, rgb } from "./common"

export const props = {
  /** Metres across. */
  width: 1.8,
  /** Metres from the ground to the top. */
  height: 1.2,
  leafColor: "#58923a",
  /** How much of it is in flower, from 0 to 1. */
  flowers: 0.4,
  flowerColor: "#f7aecd",
}

export function generate(g: Generator<typeof props>) {
  const radius = Math.max(g.props.width, 0.1) / 2, height = Math.max(g.props.height, 0.1), size = Math.sqrt(radius * height)
  const swayAt = (p: Vec3) => 0.05 * Math.max(p[1], 0), stems = new Builder(swayAt), leaves = new Leaves(swayAt), wood = rgb("#58452f"), count = 14
  for (let i = 0; i < count; i++) {
    const rise = i / (count - 1), reach = radius * 0.6 * Math.sqrt(1 - rise * rise) * between(0.85, 1.1)
    const tip: Vec3 = [reach * Math.cos(i * 2.4), height * (0.24 + 0.52 * rise), reach * Math.sin(i * 2.4)]
    stems.tube([[0, -0.1, 0], [tip[0] * 0.35, tip[1] * 0.55, tip[2] * 0.35], tip], [0.025 * size, 0.018 * size, 0.005], 3, () => wood)
    leaves.cluster("small", tip, 3, size * 0.66, [0, 0, 0], rgb(g.props.leafColor))
    const bloom: Vec3 = [tip[0] * 1.25, tip[1] * 1.15, tip[2] * 1.25]
    leaves.cluster("blossom", bloom, 2.5 * clamp(g.props.flowers, 0, 1) * between(0.2, 1.4), size * 0.5, [0, 0, 0], rgb(g.props.flowerColor))
  }
  stems.addTo(g, { solid: false })
  leaves.addTo(g)
}
