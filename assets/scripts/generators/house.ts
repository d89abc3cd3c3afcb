// A timber-framed house that can be walked through, with a door that opens, glass, stairs and a tiled roof. It faces +Z.
import { type Generator, type Vec3, clamp, vec } from "atelier"
import { Builder, Leaves, along, between, rgb, varied } from "./common"

export const props = {
  /** Metres along the front. */
  width: 8,
  /** Metres from front to back. */
  depth: 6,
  floors: 2,
  /** The roof's slope, in degrees. */
  pitch: 42,
  wallColor: "#eadfc6",
  roofColor: "#a5492f",
  timberColor: "#54392a",
  shutterColor: "#3f6f6c",
  /** Puts a lit lamp beside the door. */
  lamp: true,
}

const STOREY = 2.8, WALL = 0.24, PLINTH = 0.2, DOOR_WIDTH = 1.2, DOOR_HEIGHT = 2.2, STAIR_WIDTH = 1.1, STAIR_RUN = 3.6

interface House {
  g: Generator<typeof props>
  /** Half the width and half the depth. */
  x: number
  z: number
  floors: number
  solid: Builder
  trim: Builder
  glass: Builder
  plants: Leaves
  timber: Vec3
}

/** Gives the point at a distance along a wall, a height, and a distance out from its face. */
type Wall = (u: number, y: number, out: number) => Vec3

function glaze(house: House, at: Wall, u: number, low: number, high: number) {
  const { trim, timber } = house, white = rgb("#f4f0e6"), middle = (low + high) / 2
  house.glass.box(at(u - 0.45, low, -0.11), at(u + 0.45, high, -0.1), [1, 1, 1])
  for (const du of [-0.425, 0, 0.425]) trim.box(at(u + du - 0.025, low, -0.13), at(u + du + 0.025, high, -0.05), white)
  for (const y of [low + 0.025, middle, high - 0.025]) trim.box(at(u - 0.45, y - 0.025, -0.125), at(u + 0.45, y + 0.025, -0.055), white)
  trim.box(at(u - 0.56, low - 0.08, -0.02), at(u + 0.56, low + 0.005, 0.12), timber)
  trim.box(at(u - 0.56, high - 0.005, -0.02), at(u + 0.56, high + 0.12, 0.05), timber)
  for (const side of [-1, 1]) for (let slat = 0; slat < 3; slat++) {
    trim.box(at(u + side * (0.47 + slat * 0.12), low + 0.02, 0), at(u + side * (0.58 + slat * 0.12), high - 0.02, 0.04), varied(rgb(house.g.props.shutterColor), 0.15))
  }
  if (Math.random() < 0.5) return
  trim.box(at(u - 0.45, low - 0.28, 0), at(u + 0.45, low - 0.08, 0.24), vec.scale(timber, 1.6))
  for (const du of [-0.3, 0, 0.3]) {
    house.plants.cluster("small", at(u + du, low - 0.06, 0.2), 4, 0.3, at(u, low - 1, -1), rgb("#58983c"))
    house.plants.cluster("blossom", at(u + du, low, 0.26), 2, 0.24, at(u, low - 1, -1), rgb("#f0506a"))
  }
}

/** One storey of one wall. It returns where the doorway is, if it was asked for one. */
function wall(house: House, at: Wall, half: number, floor: number, door: boolean) {
  const { solid, trim, timber } = house, plaster = rgb(house.g.props.wallColor)
  const base = PLINTH + floor * STOREY, top = base + STOREY, bays = Math.max(Math.floor(half), 1), pitch = (2 * half) / bays
  const piece = (from: number, to: number, low: number, high: number) => {
    if (high > low) solid.box(at(from, low, -WALL), at(to, high, 0), plaster)
  }
  const middleOf = (bay: number) => -half + (bay + 0.5) * pitch, doorBay = door ? Math.floor(bays / 2) : -1
  for (let bay = 0; bay < bays; bay++) {
    const u = middleOf(bay), [side, low, high] = bay === doorBay ? [DOOR_WIDTH / 2, base, base + DOOR_HEIGHT] : [0.45, base + 0.95, base + 2.15]
    piece(u - pitch / 2, u - side, base, top)
    piece(u + side, u + pitch / 2, base, top)
    piece(u - side, u + side, base, low)
    piece(u - side, u + side, high, top)
    if (bay > 0) trim.box(at(u - pitch / 2 - 0.08, base, 0), at(u - pitch / 2 + 0.08, top, 0.03), varied(timber, 0.15))
    if (bay !== doorBay) glaze(house, at, u, low, high)
    if (floor > 0) for (const end of [-1, 1]) trim.beam(at(u + (end * pitch) / 2, base + 0.7, 0), at(u + end * 0.25, base + 0.05, 0), 0.05, 0.12, timber)
  }
  trim.box(at(-half, top - 0.12, 0), at(half, top + 0.1, 0.06), timber)
  trim.box(at(half - 0.14, base, -0.14), at(half + 0.05, top, 0.05), timber)
  for (let u = -half; floor === 0 && u < half; ) {
    const next = Math.min(u + between(0.35, 0.7), half), inDoorway = door && Math.abs((u + next) / 2 - middleOf(doorBay)) < 1
    if (!inDoorway) for (const y of [-0.1, 0.28]) trim.box(at(u, y, 0), at(next - 0.02, y + 0.36, between(0.06, 0.11)), varied(rgb("#8d8880"), 0.3))
    u = next
  }
  return middleOf(doorBay)
}

function entrance({ g, z, solid, trim, timber }: House, u: number) {
  const top = PLINTH + DOOR_HEIGHT, half = DOOR_WIDTH / 2
  solid.box([u - 1.1, -0.3, z], [u + 1.1, PLINTH - 0.02, z + 0.8], rgb("#98938a"))
  for (const side of [-1, 1]) trim.box([u + side * (half - 0.01), PLINTH, z - 0.05], [u + side * (half + 0.14), top, z + 0.08], timber)
  trim.prism([[u - 0.95, top, z], [u - 0.95, top, z + 0.7], [u - 0.95, top + 0.06, z + 0.7], [u - 0.95, top + 0.38, z]], [1.9, 0, 0], rgb(g.props.roofColor))
  const door = g.add({
    id: "door", name: "Door", shape: "box", position: [u, PLINTH + DOOR_HEIGHT / 2, z - 0.12], scale: [DOOR_WIDTH, DOOR_HEIGHT, 0.07],
    material: { color: g.props.shutterColor }, door: {},
  })
  g.add({ parent: door, shape: "sphere", position: [0.38, -0.03, 0], scale: [0.07, 0.04, 2.6], body: "none", material: { color: "#c9a24a", metalness: 1, roughness: 0.35 } })
  if (!g.props.lamp) return
  g.add({
    id: "lamp", shape: "sphere", position: [u + 0.85, top - 0.2, z + 0.25], scale: [0.16, 0.22, 0.16], body: "none", castShadow: false,
    material: { emission: "#ffc880", glow: 4 }, light: { color: "#ffc880", intensity: 4, range: 7, shadows: true },
  })
}

/** The floors above the ground, each reached by stairs along the back wall or the front, in turn. */
function upperFloors({ g, x, z, floors, solid }: House) {
  const boards = rgb("#9a7550"), inX = x - WALL, inZ = z - WALL
  solid.box([-x, -0.4, -z], [x, PLINTH, z], boards)
  for (let floor = 1; floor < floors; floor++) {
    const y = PLINTH + floor * STOREY, side = floor % 2 ? -1 : 1, edge = side * (inZ - STAIR_WIDTH), run = Math.min(STAIR_RUN, 2 * inX - 2)
    solid.box([-inX, y - 0.15, edge], [inX, y, -side * inZ], boards)
    for (const end of [-1, 1]) solid.box([(end * run) / 2, y - 0.15, edge], [end * inX, y, side * inZ], boards)
    g.add({
      id: "stairs-" + floor, shape: "stairs", position: [0, y - STOREY / 2, side * (inZ - STAIR_WIDTH / 2)], rotation: [0, 90, 0],
      scale: [STAIR_WIDTH, STOREY, run], material: { color: "#9a7550" },
    })
  }
}

function roof({ g, x, z, floors, solid, trim, timber }: House) {
  const eaves = PLINTH + floors * STOREY, slope = Math.tan((clamp(g.props.pitch, 10, 60) * Math.PI) / 180), ridge = eaves + z * slope
  const clay = rgb(g.props.roofColor), reach = x + 0.45, length = (z + 0.5) * Math.hypot(1, slope)
  for (const side of [-1, 1]) {
    solid.prism([[side * x, eaves, -z], [side * x, eaves, z], [side * x, ridge, 0]], [-side * WALL, 0, 0], rgb(g.props.wallColor))
    for (const across of [-0.5, 0, 0.5]) trim.box([side * x, eaves, across * z - 0.08], [side * (x + 0.04), ridge - Math.abs(across) * z * slope, across * z + 0.08], timber)
    const down = vec.normalize([0, -slope, side]), out = vec.normalize([0, 1, side * slope])
    const at = (u: number, v: number, lift: number) => along(along([u, ridge, 0], down, v), out, lift)
    solid.prism([at(-reach, 0, 0), at(reach, 0, 0), at(reach, length, 0), at(-reach, length, 0)], vec.scale(out, 0.12), timber)
    for (const end of [-reach, reach]) trim.beam(at(end, -0.1, 0.07), at(end, length, 0.07), 0.07, 0.3, timber)
    const rows = Math.round(length / 0.38), columns = Math.round(reach / 0.19), step = (2 * reach) / columns
    for (let row = 0; row < rows; row++) for (let column = -(row % 2) / 2; column < columns; column++) {
      const left = Math.max(column * step, 0) - reach, right = Math.min((column + 1) * step, 2 * reach) - reach - 0.015
      const high = (row * length) / rows - 0.04, low = ((row + 1) * length) / rows + between(0.02, 0.06), lift = between(0.17, 0.195)
      trim.prism([at(left, high, 0.12), at(left, low, 0.12), at(left, low, lift)], [right - left, 0, 0], varied(clay, 0.25))
    }
  }
  const crest = ridge + 0.12 * Math.hypot(1, slope), stack = (Math.random() < 0.5 ? -1 : 1) * x * 0.55, back = -z * 0.3
  trim.tube([[-reach, crest, 0], [reach, crest, 0]], [0.12, 0.12], 8, () => vec.scale(clay, 0.7))
  for (let y = ridge + back * slope - 0.4; y < ridge + 0.9; y += 0.2) {
    const half = y + 0.2 < ridge + 0.9 ? between(0.35, 0.37) : 0.44
    trim.box([stack - half, y, back - half], [stack + half, y + 0.2, back + half], varied(rgb("#8d8880"), 0.25))
  }
}

export function generate(g: Generator<typeof props>) {
  const x = clamp(g.props.width, 5, 40) / 2, z = clamp(g.props.depth, 4, 40) / 2, floors = clamp(Math.round(g.props.floors), 1, 8)
  const house = { g, x, z, floors, solid: new Builder(), trim: new Builder(), glass: new Builder(), plants: new Leaves(), timber: rgb(g.props.timberColor) }
  for (let floor = 0; floor < floors; floor++) {
    const doorway = wall(house, (u, y, out) => [u, y, z + out], x, floor, floor === 0)
    wall(house, (u, y, out) => [-u, y, -z - out], x, floor, false)
    wall(house, (u, y, out) => [x + out, y, -u], z, floor, false)
    wall(house, (u, y, out) => [-x - out, y, u], z, floor, false)
    if (floor === 0) entrance(house, doorway)
  }
  upperFloors(house)
  roof(house)
  house.solid.addTo(g)
  house.trim.addTo(g, { solid: false })
  house.plants.addTo(g)
  house.glass.addTo(g, { material: { color: "#9cc4d8", opacity: 0.3, roughness: 0.05 } })
}
