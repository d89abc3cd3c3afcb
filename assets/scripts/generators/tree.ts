// A tree with branches and leaves that move in the wind. Only its trunk and main limbs are solid.
import { type Generator, type Vec3, choice, clamp, lerp, noise, vec } from "atelier"
import { Builder, UP, along, anyDirection, beside, between, rgb, varied } from "./common"

export const props = {
  kind: choice("oak", "birch", "pine"),
  /** Metres from the ground to the top. */
  height: 8,
  /** How wide the crown is; 1 is usual. */
  spread: 1,
  /** How many leaves there are; 1 is usual, and 0 is bare. */
  leaves: 1,
  /** Tints the leaves from summer, at 0, to autumn, at 1. */
  autumn: 0,
  leafColor: "#5c8f32",
}

type Props = typeof props

interface Tree { props: Props; height: number; solid: Builder; loose: Builder; bark: (p: Vec3) => Vec3; green: Vec3 }

/** A limb that wanders, and bends upwards by `lift`. It returns the point and the direction at a share of its length. */
function limb(into: Builder, tree: Tree, from: Vec3, way: Vec3, length: number, radius: number, steps: number, sides: number, wander: number, lift: number) {
  const points = [from], radii = [radius * (from[1] < 0 ? 1.6 : 1)]
  for (let i = 1; i <= steps; i++) {
    way = vec.normalize(along(along(way, anyDirection(), wander), UP, lift))
    points.push(along(points[i - 1], way, length / steps))
    radii.push(radius * lerp(1, 0.12, i / steps))
  }
  into.tube(points, radii, sides, tree.bark)
  return (share: number): [Vec3, Vec3] => {
    const i = Math.min(Math.floor(share * steps), steps - 1)
    return [vec.lerp(points[i], points[i + 1], share * steps - i), vec.normalize(vec.sub(points[i + 1], points[i]))]
  }
}

/** Each branch leaves the trunk this far round from the last, as on a real stem. */
const GOLDEN_ANGLE = 2.4

function broadleaf(tree: Tree) {
  const { height, props } = tree, oak = props.kind === "oak", radius = height * (oak ? 0.042 : 0.02)
  const trunk = limb(tree.solid, tree, [0, -0.3, 0], UP, height * (oak ? 0.8 : 0.93), radius, oak ? 10 : 28, 9, oak ? 0.13 : 0.05, 0.2)
  const crown: Vec3 = [0, height * 0.55, 0], limbs = oak ? 10 : 14, turn = between(0, 7)
  const cluster = (at: Vec3) => tree.loose.foliage(
    at, height * (oak ? 0.115 : 0.075) * between(0.8, 1.2), (oak ? 62 : 40) * clamp(props.leaves, 0, 6), height * (oak ? 0.05 : 0.038), crown, tree.green)
  for (let i = 0; i < limbs; i++) {
    const share = i / (limbs - 1), angle = turn + i * GOLDEN_ANGLE, at = lerp(oak ? 0.38 : 0.34, 0.92, share)
    const way = vec.normalize([Math.cos(angle), lerp(oak ? 0.2 : 0.6, 1.3, share * share), Math.sin(angle)])
    const length = height * props.spread * (oak ? lerp(0.42, 0.22, share) : lerp(0.27, 0.12, share)) * between(0.85, 1.15)
    const thick = radius * (1 - 0.85 * at) * 0.7
    const branch = limb(oak ? tree.solid : tree.loose, tree, trunk(at)[0], way, length, thick, 5, 6, 0.22, oak ? 0.1 : 0)
    cluster(branch(1)[0])
    for (let j = 0; j < 3; j++) {
      const [fork, ahead] = branch(0.4 + 0.2 * j)
      const out = along(along(ahead, beside(ahead), j % 2 ? 1 : -1), anyDirection(), 0.6)
      cluster(limb(tree.loose, tree, fork, vec.normalize(out), length * 0.45, thick * 0.4, 3, 4, 0.25, oak ? 0.15 : -0.15)(1)[0])
    }
  }
  cluster(trunk(1)[0])
}

function pine(tree: Tree) {
  const { height, props } = tree, boughs = 72, sprays = Math.round(7 * clamp(props.leaves, 0, 6))
  const trunk = limb(tree.solid, tree, [0, -0.3, 0], UP, height, height * 0.024, 10, 8, 0.025, 0.3)
  const needles: Vec3 = [tree.green[0] * 0.42, tree.green[1] * 0.52, tree.green[2] * 0.95]
  for (let i = 0; i < boughs; i++) {
    const share = i / (boughs - 1), angle = i * GOLDEN_ANGLE + between(-0.3, 0.3), out: Vec3 = [Math.cos(angle), 0, Math.sin(angle)]
    const length = height * props.spread * lerp(0.29, 0.035, share) * between(0.8, 1.1), tint = varied(needles, 0.2)
    const way = vec.normalize(along(out, UP, lerp(-0.45, 0.5, share * share)))
    const bough = limb(tree.loose, tree, trunk(lerp(0.24, 0.99, share))[0], way, length, height * 0.005 * (1.2 - share), 3, 3, 0.06, 0.1)
    const normal = vec.normalize(along(out, UP, 1.1))
    for (let j = 1; j <= sprays; j++) {
      const reach = j / sprays, [stem, ahead] = bough(reach * 0.92), size = (height * 0.04 + length * 0.26) * lerp(1.1, 0.65, reach)
      for (const side of [-1, 0, 1]) {
        const spray = vec.normalize(along(along(ahead, beside(ahead), side * between(0.7, 1.2)), UP, between(-0.6, -0.1)))
        tree.loose.leaf(stem, spray, along(normal, anyDirection(), 0.5), size, size * 0.42, normal, varied(vec.scale(tint, 0.55 + 0.75 * reach), 0.12))
      }
    }
  }
  for (let i = 0; i < Math.min(sprays, 3); i++) {
    tree.loose.leaf(trunk(0.97)[0], UP, [Math.cos(i), 0, Math.sin(i)], height * 0.08, height * 0.022, UP, needles)
  }
}

export function generate(g: Generator<Props>) {
  const height = Math.max(g.props.height, 0.2), brown = rgb("#66503c"), white = rgb("#e2ded2"), black = rgb("#38332e")
  const swayAt = (p: Vec3) => 0.03 * height * ((Math.max(p[1], 0) / height) ** 2 + (2 * (p[0] * p[0] + p[2] * p[2])) / (height * height))
  const bark = g.props.kind === "birch"
    ? (p: Vec3) => (noise(p[0] * 9, p[1] * 7, p[2] * 9, g.seed) > 0.42 ? black : white)
    : () => varied(brown, 0.3)
  const summer = vec.scale(rgb(g.props.leafColor), g.props.kind === "birch" ? 1.35 : 1)
  const green = vec.lerp(summer, rgb("#dd7f22"), clamp(g.props.autumn, 0, 1))
  const tree = { props: g.props, height, solid: new Builder(swayAt), loose: new Builder(swayAt), bark, green }
  if (g.props.kind === "pine") pine(tree)
  else broadleaf(tree)
  tree.solid.addTo(g)
  tree.loose.addTo(g, { solid: false })
}
