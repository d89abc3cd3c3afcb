// What the ready-made generators share: colours, chance, and meshes to add pieces and leaves to.
import { type Generator, type Mesh, type Vec3, vec } from "atelier"

export const UP: Vec3 = [0, 1, 0]

/** Turns "#rrggbb" into a linear colour. */
export function rgb(hex: string): Vec3 {
  const channel = (at: number) => Math.pow(parseInt(hex.slice(at, at + 2), 16) / 255, 2.2)
  return [channel(1), channel(3), channel(5)]
}

export const between = (low: number, high: number) => low + (high - low) * Math.random()

/** A colour made lighter or darker by chance. */
export const varied = (color: Vec3, by: number) => vec.scale(color, between(1 - by, 1 + by))

/** The point some distance from another, along a direction. */
export const along = (p: Vec3, way: Vec3, distance: number): Vec3 =>
  [p[0] + way[0] * distance, p[1] + way[1] * distance, p[2] + way[2] * distance]

export function anyDirection(): Vec3 {
  const y = between(-1, 1), angle = between(0, 2 * Math.PI), r = Math.sqrt(1 - y * y)
  return [r * Math.cos(angle), y, r * Math.sin(angle)]
}

/** A level direction that is square to another. */
export const beside = (way: Vec3): Vec3 => (Math.abs(way[1]) > 0.999 ? [1, 0, 0] : vec.normalize(vec.cross(way, UP)))

export class Builder {
  positions: number[] = []
  normals: number[] = []
  colors: number[] = []
  sway: number[] = []
  indices: number[] = []

  /** `swayAt` gives the metres by which the wind moves a point. */
  constructor(readonly swayAt?: (p: Vec3) => number) {}

  vertex(p: Vec3, normal: Vec3, color: Vec3, flutter = 0) {
    this.positions.push(p[0], p[1], p[2])
    this.normals.push(normal[0], normal[1], normal[2])
    this.colors.push(color[0], color[1], color[2])
    if (this.swayAt) this.sway.push(this.swayAt(p) + flutter)
    return this.positions.length / 3 - 1
  }

  /** A flat convex face, with its corners counter-clockwise. */
  face(corners: Vec3[], color: Vec3) {
    const normal = vec.cross(vec.sub(corners[1], corners[0]), vec.sub(corners[2], corners[0]))
    const ids = corners.map((p) => this.vertex(p, normal, color))
    for (let i = 2; i < ids.length; i++) this.indices.push(ids[0], ids[i - 1], ids[i])
  }

  /** A convex outline, pushed along a vector into a solid. */
  prism(outline: Vec3[], push: Vec3, color: Vec3) {
    const normal = vec.cross(vec.sub(outline[1], outline[0]), vec.sub(outline[2], outline[0]))
    const base = vec.dot(normal, push) > 0 ? outline : outline.toReversed()
    const top = base.map((p) => vec.add(p, push))
    this.face(top, color)
    this.face(base.toReversed(), color)
    base.forEach((p, i) => {
      const next = (i + 1) % base.length
      this.face([p, base[next], top[next], top[i]], color)
    })
  }

  /** The box between two opposite corners. */
  box(a: Vec3, b: Vec3, color: Vec3) {
    this.prism([a, [b[0], a[1], a[2]], [b[0], a[1], b[2]], [a[0], a[1], b[2]]], [0, b[1] - a[1], 0], color)
  }

  /** A plank from one point to another. */
  beam(from: Vec3, to: Vec3, width: number, height: number, color: Vec3) {
    const push = vec.sub(to, from), way = vec.normalize(push), side = beside(way), up = vec.cross(side, way)
    const corner = (x: number, y: number) => along(along(from, side, (x * width) / 2), up, (y * height) / 2)
    this.prism([corner(-1, -1), corner(1, -1), corner(1, 1), corner(-1, 1)], push, color)
  }

  /** A round limb through some points. */
  tube(points: Vec3[], radii: number[], sides: number, colorAt: (p: Vec3) => Vec3) {
    const first = this.positions.length / 3
    let side = beside(vec.normalize(vec.sub(points[1], points[0])))
    points.forEach((p, ring) => {
      const way = vec.normalize(vec.sub(points[Math.min(ring + 1, points.length - 1)], points[Math.max(ring - 1, 0)]))
      side = vec.normalize(along(side, way, -vec.dot(side, way)))
      const other = vec.cross(way, side)
      for (let i = 0; i < sides; i++) {
        const angle = (2 * Math.PI * i) / sides, out = along(vec.scale(side, Math.cos(angle)), other, Math.sin(angle))
        const at = along(p, out, radii[ring])
        this.vertex(at, out, colorAt(at))
        const a = first + ring * sides + i, b = first + ring * sides + ((i + 1) % sides)
        if (ring > 0) this.indices.push(a - sides, b - sides, b, a - sides, b, a)
      }
    })
  }

  addTo(g: Generator, fields: Partial<Mesh> = {}) {
    const { positions, normals, colors, indices } = this
    g.mesh({ positions, normals, colors, indices, sway: this.swayAt && this.sway, ...fields })
  }
}

/** A picture that comes with Atelier: four grey sprays, each growing up from the foot of its quarter. */
const LEAVES = "atelier/leaves.png"
const SPRAYS = { lobed: [0, 0], small: [0.5, 0], needles: [0, 0.5], blossom: [0.5, 0.5] }

export type Spray = keyof typeof SPRAYS

/** Cards with a spray of leaves cut out of each. */
export class Leaves extends Builder {
  uvs: number[] = []

  /** Both sides of a card are lit by the normals that `normalAt` gives, so that a crown is shaded as a whole. */
  card(spray: Spray, stem: Vec3, way: Vec3, facing: Vec3, length: number, width: number, color: Vec3, normalAt: (p: Vec3) => Vec3) {
    const side = vec.normalize(vec.cross(way, facing)), [u, v] = SPRAYS[spray], a = this.positions.length / 3
    for (const [x, y] of [[0, 0], [1, 0], [1, 1], [0, 1]]) {
      const p = along(along(stem, side, (x - 0.5) * width), way, y * length)
      this.vertex(p, normalAt(p), vec.scale(color, 0.75 + 0.5 * y), 0.07 * y * length)
      this.uvs.push(u + 0.002 + x * 0.496, v + 0.498 - y * 0.496)
    }
    this.indices.push(a, a + 1, a + 2, a, a + 2, a + 3, a, a + 2, a + 1, a, a + 3, a + 2)
  }

  /** Sprays that spread from the end of a twig, turned to the outside of the crown whose middle is `crown`. */
  cluster(spray: Spray, centre: Vec3, count: number, size: number, crown: Vec3, color: Vec3) {
    const outward = vec.normalize(vec.sub(centre, crown)), tint = varied(color, 0.2), turn = between(0, 7)
    const x = beside(outward), y = vec.cross(outward, x)
    const normalAt = (p: Vec3) => along(along(vec.normalize(vec.sub(p, crown)), vec.normalize(vec.sub(p, centre)), 0.4), UP, 0.7)
    tint[0] *= between(0.88, 1.2)
    for (let i = 0; i < Math.round(count); i++) {
      const angle = turn + i * 2.4, length = size * between(0.85, 1.15)
      const way = vec.normalize(along(along(vec.scale(x, Math.cos(angle)), y, Math.sin(angle)), outward, between(0.2, 1.1)))
      // Cards that stand up look fuller from the ground than those that lie flat.
      const facing = along(along(beside(way), outward, between(-0.6, 0.6)), anyDirection(), 0.8)
      this.card(spray, along(centre, way, -0.35 * length), way, facing, length, length, varied(tint, 0.1), normalAt)
    }
  }

  override addTo(g: Generator) {
    if (this.indices.length > 0) super.addTo(g, { uvs: this.uvs, solid: false, material: { color: "#ffffff", image: LEAVES, tile: 0, shading: "lambert" } })
  }
}
