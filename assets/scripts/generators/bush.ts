// A bush that moves in the wind, and may be in flower. It can be walked through.
import { type Generator, type Vec3, clamp, vec } from "atelier"
import { Builder, along, anyDirection, beside, between, rgb, varied } from "./common"

export const props = {
  /** Metres across. */
  width: 1.8,
  /** Metres from the ground to the top. */
  height: 1.2,
  leafColor: "#4c8434",
  /** How many blossoms there are. */
  flowers: 36,
  flowerColor: "#f2a3c4",
}

export function generate(g: Generator<typeof props>) {
  const radius = Math.max(g.props.width, 0.1) / 2, height = Math.max(g.props.height, 0.1), size = Math.sqrt(radius * height)
  const bush = new Builder((p) => 0.05 * Math.max(p[1], 0)), wood = rgb("#58452f"), clusters: Vec3[] = [], stems = 14
  for (let i = 0; i < stems; i++) {
    const rise = i / (stems - 1), reach = radius * 0.62 * Math.sqrt(1 - rise * rise) * between(0.8, 1.15)
    const tip: Vec3 = [reach * Math.cos(i * 2.4), height * (0.22 + 0.56 * rise), reach * Math.sin(i * 2.4)]
    bush.tube([[0, -0.1, 0], [tip[0] * 0.35, tip[1] * 0.55, tip[2] * 0.35], tip], [0.025 * size, 0.018 * size, 0.005], 4, () => wood)
    bush.foliage(tip, size * 0.38, 70, size * 0.17, [0, 0, 0], rgb(g.props.leafColor))
    clusters.push(tip)
  }
  for (let i = 0; i < clamp(g.props.flowers, 0, 2000); i++) {
    const cluster = clusters[i % stems], out = vec.normalize(along(vec.normalize(cluster), anyDirection(), 0.8))
    const heart = along(cluster, out, size * 0.4), x = beside(out), y = vec.cross(out, x), color = varied(rgb(g.props.flowerColor), 0.15)
    for (let petal = 0; petal < 5; petal++) {
      const angle = (petal * 2 * Math.PI) / 5, way = along(along(vec.scale(x, Math.cos(angle)), y, Math.sin(angle)), out, 0.3)
      bush.leaf(heart, way, out, size * 0.07, size * 0.06, out, color)
    }
  }
  bush.addTo(g, { solid: false })
}
