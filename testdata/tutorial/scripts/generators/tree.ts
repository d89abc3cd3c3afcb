// A tree with branches and leaf cards that move in the wind. Only its wood is solid.
import { type Generator, type Vec3, choice, clamp, lerp, noise, vec } from "atelier"
import { Builder, Leaves, UP, along, anyDirection, beside, between, rgb, varied } from "./common"

export const props = {
  kind: choice("oak", "birch", "pine", "cypress"),
  /** Metres from the ground to the top. */
  height: 8,
  /** How wide the crown is; 1 is usual. */
  spread: 1,
  /** How many leaves there are; 1 is usual, and 0 is bare. */
  leaves: 1,
  /** Tints the leaves from summer, at 0, to autumn, at 1. */
  autumn: 0,
  leafColor: "#6a9c3a",
  /** Gives an oak or a birch blossom of that colour, in place of leaves. */
  blossom: false,
}

type Props = typeof props

interface Tree { props: Props; height: number; density: number; wood: Builder; leaves: Leaves; bark: (p: Vec3) => Vec3; green: Vec3 }

/** A limb that wanders, and bends upwards by `lift`. It returns the point and the direction at a share of its length. */
function limb(tree: Tree, from: Vec3, way: Vec3, length: number, radius: number, steps: number, sides: number, wander: number, lift: number) {
  const points = [from], radii = [radius * (from[1] < 0 ? 1.5 : 1)]
  for (let i = 1; i <= steps; i++) {
    way = vec.normalize(along(along(way, anyDirection(), wander), UP, lift))
    points.push(along(points[i - 1], way, length / steps))
    radii.push(radius * lerp(1, 0.12, i / steps))
  }
  tree.wood.tube(points, radii, sides, tree.bark)
  return (share: number): [Vec3, Vec3] => {
    const i = Math.min(Math.floor(share * steps), steps - 1)
    return [vec.lerp(points[i], points[i + 1], share * steps - i), vec.normalize(vec.sub(points[i + 1], points[i]))]
  }
}

/** Each branch leaves the trunk this far round from the last, as on a real stem. */
const GOLDEN_ANGLE = 2.4

function broadleaf(tree: Tree) {
  const { height, props } = tree, oak = props.kind === "oak", radius = height * (oak ? 0.04 : 0.019)
  const trunk = limb(tree, [0, -0.3, 0], UP, height * (oak ? 0.84 : 0.95), radius, oak ? 7 : 18, 7, oak ? 0.14 : 0.05, 0.2)
  const crown: Vec3 = [0, height * 0.52, 0], limbs = oak ? 11 : 14, turn = between(0, 7), spray = props.blossom ? "blossom" : oak ? "lobed" : "small"
  const cluster = (at: Vec3) => tree.leaves.cluster(spray, at, 3 * tree.density, height * (oak ? 0.185 : 0.145), crown, tree.green)
  for (let i = 0; i < limbs; i++) {
    const share = i / (limbs - 1), angle = turn + i * GOLDEN_ANGLE, at = lerp(oak ? 0.4 : 0.34, 0.92, share)
    const way = vec.normalize([Math.cos(angle), lerp(oak ? 0.2 : 0.6, 1.3, share * share), Math.sin(angle)])
    const length = height * props.spread * (oak ? lerp(0.37, 0.2, share) : lerp(0.24, 0.1, share)) * between(0.85, 1.15)
    const thick = radius * (1 - 0.85 * at) * 0.7
    const branch = limb(tree, trunk(at)[0], way, length, thick, 3, 4, 0.25, oak ? 0.14 : 0)
    cluster(branch(1)[0])
    for (const side of [-1, 1]) {
      const [fork, ahead] = branch(0.5 + 0.1 * side)
      const out = along(along(ahead, beside(ahead), side * 1.2), anyDirection(), 0.6)
      cluster(limb(tree, fork, vec.normalize(out), length * 0.5, thick * 0.45, 2, 3, 0.25, oak ? 0.2 : -0.2)(1)[0])
    }
  }
  cluster(trunk(1)[0])
}

function conifer(tree: Tree) {
  const { height, props } = tree, pine = props.kind === "pine", boughs = Math.round((pine ? 64 : 56) * tree.density)
  const trunk = limb(tree, [0, -0.3, 0], UP, height * 0.95, height * 0.022, 5, 6, 0.02, 0.3)
  const needles: Vec3 = [tree.green[0] * 0.62, tree.green[1] * 0.74, tree.green[2] * 1.3]
  for (let i = 0; i < boughs; i++) {
    const share = i / Math.max(boughs - 1, 1), angle = i * GOLDEN_ANGLE + between(-0.3, 0.3), out: Vec3 = [Math.cos(angle), 0, Math.sin(angle)]
    const normalAt = () => along(out, UP, pine ? 1 : 0.5), tint = varied(needles, 0.22)
    if (pine) {
      const length = height * props.spread * lerp(0.33, 0.075, share) * between(0.8, 1.1), stem = trunk(lerp(0.3, 1, share ** 0.9))[0]
      const way = vec.normalize(along(out, UP, lerp(-0.55, 0.5, share ** 4) + between(-0.2, 0.15)))
      tree.leaves.card("needles", stem, way, along(UP, beside(way), between(-1.6, 1.6)), length, length * 0.8, tint, normalAt)
      if (i % 8 === 0 && share < 0.6) limb(tree, stem, way, length * 0.6, height * 0.005, 1, 3, 0, 0)
    } else {
      const girth = height * props.spread * 0.065 * Math.sin(Math.PI * lerp(0.2, 0.98, share)), length = height * lerp(0.22, 0.15, share)
      const stem = along(trunk(lerp(0.08, 0.9, share))[0], out, girth * 0.7), way = vec.normalize(along(UP, out, (girth / length) * between(0.3, 0.9)))
      tree.leaves.card("needles", stem, way, along(out, anyDirection(), 0.6), length, length * 0.55, tint, normalAt)
    }
  }
  for (let i = 0; i < Math.min(boughs, 2); i++) {
    tree.leaves.card("needles", trunk(0.94)[0], UP, [i, 0, 1 - i], height * 0.14, height * 0.06, needles, () => UP)
  }
}

export function generate(g: Generator<Props>) {
  const { kind } = g.props, height = Math.max(g.props.height, 0.2), brown = rgb("#66503c"), white = rgb("#e2ded2"), black = rgb("#4a443e")
  const swayAt = (p: Vec3) => 0.03 * height * ((Math.max(p[1], 0) / height) ** 2 + (2 * (p[0] * p[0] + p[2] * p[2])) / (height * height))
  const bark = kind === "birch" ? (p: Vec3) => (noise(p[0] * 9, p[1] * 7, p[2] * 9, g.seed) > 0.4 ? black : white) : () => varied(brown, 0.3)
  const green = vec.lerp(vec.scale(rgb(g.props.leafColor), kind === "birch" ? 1.3 : 1), rgb("#f08a26"), clamp(g.props.autumn, 0, 1))
  const tree = { props: g.props, height, density: clamp(g.props.leaves, 0, 6), wood: new Builder(swayAt), leaves: new Leaves(swayAt), bark, green }
  if (kind === "pine" || kind === "cypress") conifer(tree)
  else broadleaf(tree)
  tree.wood.addTo(g)
  tree.leaves.addTo(g)
}
