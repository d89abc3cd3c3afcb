// What the ready-made generators share: colours, chance, and a mesh to add pieces to.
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

  /** A leaf-shaped card. Both of its sides are lit by one normal, so that a crown is shaded as a whole. */
  leaf(stem: Vec3, way: Vec3, facing: Vec3, length: number, width: number, normal: Vec3, color: Vec3) {
    const side = vec.normalize(vec.cross(way, facing)), middle = along(stem, way, length * 0.42)
    const a = this.vertex(stem, normal, vec.scale(color, 0.7))
    this.vertex(along(middle, side, width / 2), normal, color, 0.02)
    this.vertex(along(stem, way, length), normal, vec.scale(color, 1.2), 0.05)
    this.vertex(along(middle, side, -width / 2), normal, color, 0.02)
    this.indices.push(a, a + 1, a + 2, a, a + 2, a + 3, a, a + 2, a + 1, a, a + 3, a + 2)
  }

  /** A ball of leaves, lighter towards the top and the outside of the crown that it is in. */
  foliage(centre: Vec3, radius: number, count: number, size: number, crown: Vec3, color: Vec3) {
    const tint = varied(color, 0.18), outward = vec.normalize(vec.sub(centre, crown))
    tint[0] *= between(0.85, 1.3)
    for (let i = 0; i < count; i++) {
      const out = anyDirection(), depth = Math.sqrt(Math.random())
      const normal = vec.normalize([out[0] + outward[0], out[1] + outward[1] + 0.9, out[2] + outward[2]])
      const stem: Vec3 = [centre[0] + out[0] * radius * depth, centre[1] + out[1] * radius * depth * 0.7, centre[2] + out[2] * radius * depth]
      const way = vec.normalize(along(vec.cross(normal, anyDirection()), out, 0.35)), length = size * between(0.75, 1.25)
      const light = (0.55 + 0.45 * depth + 0.2 * out[1]) * between(0.88, 1.12)
      this.leaf(stem, way, along(normal, anyDirection(), 0.6), length, length * 0.66, normal, vec.scale(tint, light))
    }
  }

  addTo(g: Generator, fields: Partial<Mesh> = {}) {
    const { positions, normals, colors, indices } = this
    g.mesh({ positions, normals, colors, indices, sway: this.swayAt && this.sway, ...fields })
  }
}
