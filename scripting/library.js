// The module "atelier". It is bundled into each script, less what that does not use.

export const clamp = (value, low, high) => Math.min(Math.max(value, low), high)
export const lerp = (from, to, t) => from + (to - from) * t

export function smoothstep(low, high, value) {
  const t = low === high ? Number(value >= high) : clamp((value - low) / (high - low), 0, 1)
  return t * t * (3 - 2 * t)
}

export const vec = {
  add: (a, b) => [a[0] + b[0], a[1] + b[1], a[2] + b[2]],
  sub: (a, b) => [a[0] - b[0], a[1] - b[1], a[2] - b[2]],
  scale: (a, factor) => [a[0] * factor, a[1] * factor, a[2] * factor],
  dot: (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2],
  cross: (a, b) => [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]],
  length: (a) => Math.sqrt(vec.dot(a, a)),
  distance: (a, b) => vec.length(vec.sub(a, b)),
  normalize(a) {
    const length = vec.length(a) || 1
    return [a[0] / length, a[1] / length, a[2] / length]
  },
  lerp: (a, b, t) => [lerp(a[0], b[0], t), lerp(a[1], b[1], t), lerp(a[2], b[2], t)],
  towards(from, to, step) {
    const distance = vec.distance(from, to)
    return distance <= step || distance === 0 ? [to[0], to[1], to[2]] : vec.lerp(from, to, step / distance)
  },
  yaw: (direction) => (Math.atan2(0 - direction[0], 0 - direction[2]) * 180) / Math.PI,
  forward: (yaw) => [-Math.sin((yaw * Math.PI) / 180), 0, -Math.cos((yaw * Math.PI) / 180)],
}

function lattice(x, y, z, seed) {
  let hash = Math.imul(x, 0x1b873593) ^ Math.imul(y, 0x19088711) ^ Math.imul(z, 0x2545f491) ^ Math.imul(seed + 1, 0x632be5ab)
  hash = Math.imul(hash ^ (hash >>> 16), 0x7feb352d)
  hash = Math.imul(hash ^ (hash >>> 15), 0x846ca68b)
  return (hash ^ (hash >>> 16)) / 0x80000000
}

export function noise(x, y = 0, z = 0, seed = 0) {
  const i = Math.floor(x), j = Math.floor(y), k = Math.floor(z)
  const u = smoothstep(0, 1, x - i), v = smoothstep(0, 1, y - j), w = smoothstep(0, 1, z - k)
  const row = (j, k) => lerp(lattice(i, j, k, seed), lattice(i + 1, j, k, seed), u)
  return lerp(lerp(row(j, k), row(j + 1, k), v), lerp(row(j, k + 1), row(j + 1, k + 1), v), w)
}

export const wait = (seconds) => ({ wait: seconds })
export const until = (condition) => ({ until: condition })
export const objectRef = () => ""
export const choice = (...options) => options[0]
