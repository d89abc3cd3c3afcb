// The functions that the operation table's WGSL forms call. Each mirrors its CPU form in internal/ops.
// A blank line separates two functions; a shader gets only those that it reaches.

fn surface_limit(a: vec3f) -> vec3f {
  return clamp(a, vec3f(-1e12), vec3f(1e12));
}

fn surface_divide(a: vec3f, b: vec3f) -> vec3f {
  let tiny = abs(b) < vec3f(1e-12);
  return select(a / select(b, vec3f(1.0), tiny), vec3f(0.0), tiny);
}

fn surface_power(a: vec3f, b: vec3f) -> vec3f {
  let raised = exp2(clamp(b * log2(max(abs(a), vec3f(1e-12))), vec3f(-126.0), vec3f(40.0)));
  return select(raised, vec3f(0.0), abs(a) < vec3f(1e-12));
}

// The clamp between the two steps stops a compiler from merging them into one inexact product.
fn surface_wrap_angle(a: vec3f) -> vec3f {
  let turns = floor(a * 0.15915494 + 0.5);
  return clamp(surface_limit(a - turns * 6.28125) - turns * 0.0019353072, vec3f(-4.0), vec3f(4.0));
}

fn surface_mix(a: vec3f, b: vec3f, c: vec3f) -> vec3f {
  let t = saturate(c);
  return clamp(a * (1.0 - t) + b * t, min(a, b), max(a, b));
}

fn surface_progress(a: vec3f, b: vec3f, c: vec3f) -> vec3f {
  let tiny = abs(c - b) < vec3f(1e-12);
  return select(saturate((a - b) / select(c - b, vec3f(1.0), tiny)), step(b, a), tiny);
}

fn surface_smooth(t: vec3f) -> vec3f {
  return min(t * t * (3.0 - 2.0 * t), vec3f(1.0));
}

fn surface_ramp(a: f32, first: u32, count: u32) -> vec3f {
  var last = surface_data(first);
  var result = last.xyz;
  for (var i = 1u; i < count; i++) {
    let next = surface_data(first + i);
    result = surface_mix(result, next.xyz, surface_progress(vec3f(a), last.www, next.www));
    last = next;
  }
  return result;
}

fn surface_normalize(a: vec3f) -> vec3f {
  return clamp(surface_divide(a, vec3f(length(a))), vec3f(-1.0), vec3f(1.0));
}

fn surface_pick(a: vec3f, i: u32) -> vec3f {
  return select(vec3f(select(select(a.x, a.y, i == 1u), a.z, i == 2u)), a, i == 3u);
}

fn surface_project(p: vec3f, normal: vec3f) -> vec3f {
  let n = abs(normal);
  return select(select(p, p.zyx, n.x > n.z * 1.01), p.xzy, n.y > max(n.x, n.z) * 1.01);
}

// Takes whole coordinates. Wrapping first keeps the conversion exact at any distance.
fn surface_lattice(whole: vec3f) -> vec3u {
  return vec3u(whole - 1024.0 * floor(whole / 1024.0));
}

fn surface_hash(at: vec3u, seed: u32) -> u32 {
  let i = at & vec3u(1023u);
  var h = (i.x | (i.y << 10u) | (i.z << 20u)) + (seed + 1u) * 0x9e3779b9u;
  h = (h ^ (h >> 16u)) * 0x7feb352du;
  h = (h ^ (h >> 15u)) * 0x846ca68bu;
  return h ^ (h >> 16u);
}

fn surface_bytes(at: vec3u, seed: u32) -> vec4f {
  return vec4f(vec4i((vec4u(surface_hash(at, seed)) >> vec4u(0u, 8u, 16u, 24u)) & vec4u(255u)));
}

fn surface_corner(i: vec3u, f: vec3f, corner: vec3u, seed: u32) -> f32 {
  return dot(surface_bytes(i + corner, seed) - 127.5, vec4f(f - vec3f(corner), 0.5));
}

fn surface_octave(p: vec3f, seed: u32) -> f32 {
  let i = surface_lattice(floor(p));
  let f = p - floor(p);
  let t = f * f * f * (f * (f * 6.0 - 15.0) + 10.0);
  let x = mix(
    vec4f(
      surface_corner(i, f, vec3u(0u, 0u, 0u), seed), surface_corner(i, f, vec3u(0u, 1u, 0u), seed),
      surface_corner(i, f, vec3u(0u, 0u, 1u), seed), surface_corner(i, f, vec3u(0u, 1u, 1u), seed)),
    vec4f(
      surface_corner(i, f, vec3u(1u, 0u, 0u), seed), surface_corner(i, f, vec3u(1u, 1u, 0u), seed),
      surface_corner(i, f, vec3u(1u, 0u, 1u), seed), surface_corner(i, f, vec3u(1u, 1u, 1u), seed)),
    t.x);
  let y = mix(x.xz, x.yw, t.y);
  return mix(y.x, y.y, t.z) / 192.0;
}

fn surface_fractal(position: vec3f, gain: f32, last: u32) -> f32 {
  var p = position;
  var sum = 0.0;
  var squares = 0.0;
  var weight = 1.0;
  for (var i = 0u; ; i++) {
    sum += weight * surface_octave(p, i);
    squares += weight * weight;
    if (i >= last) { break; }
    weight *= saturate(gain);
    p *= 2.0;
  }
  return saturate(0.5 + sum * inverseSqrt(squares));
}

fn surface_cellular(position: vec3f, jitter: f32, mode: u32) -> vec3f {
  let planar = (mode >> 4u) == 1u;
  let axes = vec3f(1.0, 1.0, select(1.0, 0.0, planar));
  let p = position * axes;
  let i = surface_lattice(floor(p));
  let f = p - floor(p);
  var best = vec3f(9.0, 9.0, 0.0);
  var offset = vec3i(-1, -1, select(-1, 0, planar));
  for (var left = select(27, 9, planar); left > 0; left--) {
    let random = surface_bytes(i + vec3u(offset), 7u) / 255.0;
    let to = (vec3f(offset) + 0.5 + (random.xyz - 0.5) * saturate(jitter) - f) * axes;
    let squared = dot(to, to);
    best = select(vec3f(best.x, min(best.y, squared), best.z), vec3f(squared, best.x, random.w), squared < best.x);
    offset += select(select(vec3i(1, 0, 0), vec3i(-2, 1, 0), offset.x == 1), vec3i(-2, -2, 1), offset.x + offset.y == 2);
  }
  return surface_pick(saturate(vec3f(sqrt(best.x), sqrt(best.y) - sqrt(best.x), best.z)), mode & 15u);
}

fn surface_checker(p: vec3f) -> f32 {
  let i = surface_lattice(floor(p + 1.0 / 1024.0));
  return f32((i.x + i.y + i.z) & 1u);
}

fn surface_brick(p: vec3f, aspect: f32, mortar: f32, mode: u32) -> vec3f {
  let bond = mode >> 4u;
  let span = max(aspect, 1.0 / 64.0);
  let j = surface_lattice(floor(p)).y;
  let shift = select(select(0.0, f32(j & 1u) * 0.5, bond == 0u), surface_bytes(vec3u(0u, j, 0u), 8u).x / 255.0, bond == 2u);
  let stray = select(0.0, 0.6 / 255.0, bond == 2u);
  let u = p.x / span + shift;
  let i = surface_lattice(vec3f(floor(u))).x;
  let f = vec2f(u - floor(u), p.y - floor(p.y));
  let own = surface_bytes(vec3u(i, j, 0u), 9u);
  let before = f.x < own.x * stray;
  let other = surface_bytes(vec3u(i + select(1u, 1023u, before), j, 0u), 9u);
  let along = min(abs(f.x - own.x * stray), abs(select(1.0, -1.0, before) + other.x * stray - f.x)) * span;
  let d = min(along, min(f.y, 1.0 - f.y)) - mortar * 0.5;
  return surface_pick(vec3f(step(0.0, d), saturate(d * 2.0), select(own.w, other.w, before) / 255.0), mode & 15u);
}

fn surface_fresnel(power: f32, normal: vec3f, view: vec3f) -> f32 {
  return saturate(surface_power(vec3f(saturate(1.0 - abs(dot(normal, view)))), vec3f(power)).x);
}

// $stage tells the fragment stage's copy from the vertex stage's, which may not use derivatives.
fn surface_texture$stage(index: u32, p: vec3f, normal: vec3f, local_normal: vec3f, mode: u32) -> vec3f {
  let projection = mode >> 4u;
  var n = clamp(select(normal, local_normal, projection == 2u), vec3f(-1.0), vec3f(1.0));
  n *= n;
  var weights = select(n * n + 1e-6, vec3f(1.0, 0.0, 0.0), projection == 0u);
  weights /= weights.x + weights.y + weights.z;
  var texel = vec4f(0.0);
  for (var i = 0u; i < select(3u, 1u, projection == 0u); i++) {
    let side = select(select(vec2f(p.z, -p.y), p.xz, i == 1u), vec2f(p.x, -p.y), i == 2u);
    texel += surface_image$stage(index, select(side, p.xy, projection == 0u)) * surface_pick(weights, i).x;
  }
  texel = saturate(texel);
  let decoded = select(pow((texel.xyz + 0.055) / 1.055, vec3f(2.4)), texel.xyz / 12.92, texel.xyz <= vec3f(0.04045));
  return select(select(texel.xyz, saturate(decoded), (mode & 15u) == 0u), texel.www, (mode & 15u) == 2u);
}
