// A fence along the object's spline, or without one, along its X axis.
import { type Generator, type Vec3, choice, vec } from "atelier"
import { Builder, UP, along, beside, between, rgb, varied } from "./common"

export const props = {
  style: choice("picket", "rails", "boards"),
  /** Metres, when there is no spline. */
  length: 8,
  height: 1.1,
  /** About how many metres lie between posts. */
  bay: 2,
  /** How crooked and weathered it is, from 0 to 1. */
  wear: 0.25,
  color: "#e6e0d0",
}

/** Evenly spaced points along a line, with one at each sharp corner. */
function postsAlong(line: Vec3[], bay: number): Vec3[] {
  const posts = [line[0]]
  let run = [line[0]], distances = [0]
  for (let i = 1; i < line.length; i++) {
    run.push(line[i])
    distances.push(distances[distances.length - 1] + vec.distance(line[i - 1], line[i]))
    const way = (to: number) => vec.normalize([line[to][0] - line[to - 1][0], 0, line[to][2] - line[to - 1][2]])
    if (i + 1 < line.length && vec.dot(way(i), way(i + 1)) > 0.85) continue
    const total = distances[distances.length - 1], bays = total > 0.01 ? Math.max(Math.round(total / bay), 1) : 0
    for (let post = 1, j = 1; post <= bays; post++) {
      const distance = (total * post) / bays
      while (j + 1 < run.length && distances[j] < distance) j++
      posts.push(vec.lerp(run[j - 1], run[j], (distance - distances[j - 1]) / (distances[j] - distances[j - 1] || 1)))
    }
    run = [line[i]]
    distances = [0]
  }
  return posts
}

export function generate(g: Generator<typeof props>) {
  const { style, length, wear } = g.props, height = Math.max(g.props.height, 0.2), fence = new Builder(), paint = rgb(g.props.color)
  const posts = postsAlong(g.path.length > 1 ? g.path : [[-length / 2, 0, 0], [length / 2, 0, 0]], Math.max(g.props.bay, 0.3))
  const wood = () => varied(paint, 0.04 + 0.35 * wear), crooked = (by: number) => between(-by, by) * wear
  posts.forEach((foot, i) => {
    const top: Vec3 = [foot[0] + crooked(0.06), foot[1] + height + 0.08, foot[2] + crooked(0.06)]
    fence.beam(along(foot, UP, -0.3), top, 0.13, 0.13, wood())
    if (style !== "rails") fence.box(vec.add(top, [-0.09, 0, -0.09]), vec.add(top, [0.09, 0.04, 0.09]), wood())
    if (i === 0) return
    const from = posts[i - 1], span = vec.distance(from, foot), way = vec.normalize(vec.sub(foot, from)), side = beside(way)
    for (const share of style === "rails" ? [0.28, 0.58, 0.88] : [0.25, 0.72]) {
      fence.beam(along(from, UP, height * share + crooked(0.08)), along(foot, UP, height * share + crooked(0.08)), 0.05, style === "rails" ? 0.13 : 0.08, wood())
    }
    const count = style === "rails" ? 0 : Math.max(Math.round((span - 0.13) / 0.17), 1), pitch = (span - 0.13) / count
    for (let j = 0; j < count; j++) {
      const base = along(along(along(from, way, 0.065 + (j + 0.5) * pitch), side, 0.025), UP, 0.06), lean = crooked(0.05)
      const half = style === "picket" ? 0.048 : pitch / 2 - 0.005, tall = height - 0.06 + crooked(0.1), point = style === "picket" ? 0.09 : 0.015
      const corner = (x: number, y: number) => along(along(base, way, x + lean * y), UP, y)
      fence.prism([corner(-half, 0), corner(half, 0), corner(half, tall - point), corner(0, tall), corner(-half, tall - point)], vec.scale(side, 0.022), wood())
    }
  })
  fence.addTo(g)
}
