// A boulder with broken faces and moss, and some stones around it.
import { type Generator, type Vec3, clamp, noise, smoothstep, vec } from "atelier"
import { Builder, along, anyDirection, between, rgb, varied } from "./common"

export const props = {
  /** Metres along X, Y and Z. */
  size: [2.4, 1.6, 2] as Vec3,
  color: "#8b8880",
  /** How much of the top is green, from 0 to 1. */
  moss: 0.4,
  /** How many small stones lie around it. */
  stones: 4,
}

/** A ball, cut by planes and then roughened. */
function boulder(rock: Builder, g: Generator<typeof props>, centre: Vec3, size: Vec3, detail: number) {
  const cuts = Array.from({ length: 18 }, () => ({ normal: anyDirection(), distance: between(0.6, 0.9) }))
  const stone = varied(rgb(g.props.color), 0.12), moss = rgb("#5a7332")
  const surface = (direction: Vec3): Vec3 => {
    const d = vec.normalize(direction)
    let reach = 1.1
    for (const cut of cuts) reach = Math.min(reach, cut.distance / Math.max(vec.dot(d, cut.normal), 0.01))
    reach = (reach + 0.04 * noise(d[0] * 3.5, d[1] * 3.5, d[2] * 3.5, g.seed)) * 0.6
    return [centre[0] + d[0] * reach * size[0], centre[1] + (d[1] * reach * 1.3 + 0.3) * size[1], centre[2] + d[2] * reach * size[2]]
  }
  const triangle = (a: Vec3, b: Vec3, c: Vec3) => {
    const up = vec.normalize(vec.cross(vec.sub(b, a), vec.sub(c, a)))[1], patch = noise(a[0] * 1.7, a[1] * 1.7, a[2] * 1.7, g.seed)
    const damp = 0.6 + 0.4 * smoothstep(0, size[1] * 0.5, a[1]), cover = smoothstep(0, 0.25, up + 0.35 * patch - 1.35 + 1.5 * g.props.moss)
    rock.face([a, b, c], varied(vec.lerp(vec.scale(stone, damp + 0.15 * patch), moss, cover), 0.05))
  }
  for (const x of [-1, 1]) for (const y of [-1, 1]) for (const z of [-1, 1]) {
    const rows = Array.from({ length: detail + 1 }, (_, i) =>
      Array.from({ length: i + 1 }, (_, j) => surface([x * j, y * (detail - i), z * (i - j)])))
    const wound = x * y * z > 0 ? triangle : (a: Vec3, b: Vec3, c: Vec3) => triangle(a, c, b)
    for (let i = 0; i < detail; i++) for (let j = 0; j <= i; j++) {
      wound(rows[i][j], rows[i + 1][j], rows[i + 1][j + 1])
      if (j < i) wound(rows[i][j], rows[i + 1][j + 1], rows[i][j + 1])
    }
  }
}

export function generate(g: Generator<typeof props>) {
  const rock = new Builder(), size = g.props.size.map((side) => Math.max(side, 0.01)) as Vec3
  boulder(rock, g, [0, 0, 0], size, 8)
  for (let i = 0; i < clamp(g.props.stones, 0, 100); i++) {
    const angle = between(0, 7), at = along([0, 0, 0], [Math.cos(angle) * size[0], 0, Math.sin(angle) * size[2]], between(0.52, 0.75))
    boulder(rock, g, at, vec.scale(size, between(0.1, 0.28)), 3)
  }
  rock.addTo(g)
}
