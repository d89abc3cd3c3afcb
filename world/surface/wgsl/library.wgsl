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

fn surface_hypot(a: vec3f, b: vec3f) -> vec3f {
  return sqrt(a * a + b * b);
}

fn surface_fold(x: vec3f, width: vec3f) -> vec3f {
  let overlap = max(width * 0.5 - abs(x), vec3f(0.0));
  return abs(x) + overlap * overlap / max(width, vec3f(1e-12));
}

fn surface_ratio(a: vec3f, low: vec3f, high: vec3f, is_width: u32) -> vec3f {
  let tiny = abs(high - low) < vec3f(1e-12);
  let span = select(high - low, vec3f(1e-9), tiny);
  return select((a - low) / span + vec3f(tiny & (a >= low)), a / abs(span), is_width == 1u);
}

fn surface_ease(t: vec3f, width: vec3f, smoothly: u32) -> vec3f {
  let low = saturate(t - width * 0.5);
  let high = saturate(t + width * 0.5);
  var middle = (low + high) * 0.5;
  middle = select(middle, surface_smooth(middle) + (high - low) * (high - low) * (0.25 - 0.5 * middle), smoothly == 1u);
  let per_width = 1.0 / max(width, vec3f(2e-3));
  return select(saturate((high - low) * per_width * middle + saturate((t - 1.0) * per_width + 0.5)), middle, width < vec3f(2e-3));
}

fn surface_ramp(a: f32, width: f32, first: u32, count: u32) -> vec3f {
  var last = surface_data(first);
  var result = last.xyz;
  for (var i = 1u; i < count; i++) {
    let next = surface_data(first + i);
    let t = surface_ratio(vec3f(a), last.www, next.www, 0u);
    result += (next.xyz - last.xyz) * surface_ease(t, surface_ratio(vec3f(width), last.www, next.www, 1u), 0u);
    last = next;
  }
  return result;
}

fn surface_curve(a: vec3f, first: u32, count: u32) -> vec3f {
  var last = surface_data(first);
  var result = last.xxx;
  for (var i = 1u; i < count; i++) {
    let next = surface_data(first + i);
    let t = surface_progress(a, last.www, next.www);
    result += (next.x - last.x) * surface_smooth(t) + (next.w - last.w) * t * (1.0 - t) * (last.y * (1.0 - t) - next.y * t);
    last = next;
  }
  return saturate(result);
}

fn surface_atan2(y: vec3f, x: vec3f) -> vec3f {
  let first_quadrant = atan2(abs(y), max(abs(x), vec3f(1e-12)));
  let angle = select(first_quadrant, 3.14159265 - first_quadrant, x < vec3f(0.0));
  return select(angle, -angle, y < vec3f(0.0));
}

fn surface_hsv(a: vec3f, backwards: u32) -> vec3f {
  let c = max(a, vec3f(0.0));
  let value = max(c.x, max(c.y, c.z));
  let chroma = value - min(c.x, min(c.y, c.z));
  let sixths = surface_divide(c.yzx - c.zxy, vec3f(chroma)) + vec3f(0.0, 2.0, 4.0);
  let hue = select(select(sixths.z, sixths.y, value == c.y), sixths.x, value == c.x) / 6.0;
  let phases = a.x - floor(a.x) + vec3f(0.0, 2.0 / 3.0, 1.0 / 3.0);
  let pure = saturate(abs((phases - floor(phases)) * 6.0 - 3.0) - 1.0);
  return select(vec3f(hue - floor(hue), surface_divide(vec3f(chroma), vec3f(value)).x, value), mix(vec3f(1.0), pure, saturate(a.y)) * c.z, backwards == 1u);
}

fn surface_normalize(a: vec3f) -> vec3f {
  return clamp(surface_divide(a, vec3f(length(a))), vec3f(-1.0), vec3f(1.0));
}

fn surface_pick(a: vec3f, i: u32) -> vec3f {
  return vec3f(select(select(a.x, a.y, i == 1u), a.z, i == 2u));
}

fn surface_project(p: vec3f, normal: vec3f) -> vec3f {
  let n = abs(normal);
  return select(select(p, p.zyx, n.x > n.z * 1.01), p.xzy, n.y > max(n.x, n.z) * 1.01);
}

// Takes whole coordinates. Wrapping first keeps the conversion exact at any distance.
fn surface_cell(whole: vec3f, period: vec3f) -> vec3u {
  let repeated = whole - period * floor((whole + 0.5) / max(period, vec3f(1.0)));
  return vec3u(vec3i(repeated - 1024.0 * floor(repeated / 1024.0)));
}

fn surface_seed(seed: f32) -> u32 {
  return bitcast<u32>(i32(floor(clamp(seed, -1e6, 1e6) * 256.0 + 0.5))) << 4u;
}

fn surface_hash(i: vec3u, seed: u32) -> u32 {
  var h = (i.x | (i.y << 10u) | (i.z << 20u)) + (seed + 1u) * 0x9e3779b9u;
  h = (h ^ (h >> 16u)) * 0x7feb352du;
  h = (h ^ (h >> 15u)) * 0x846ca68bu;
  return h ^ (h >> 16u);
}

fn surface_bytes(at: vec3u, seed: u32) -> vec4f {
  return vec4f(vec4i((vec4u(surface_hash(at, seed)) >> vec4u(0u, 8u, 16u, 24u)) & vec4u(255u)));
}

fn surface_corner(low: vec3u, high: vec3u, f: vec4f, corner: vec3u, seed: u32) -> f32 {
  return dot(surface_bytes(select(low, high, corner == vec3u(1u)), seed) - 127.5, f - vec4f(vec3f(corner), 0.0));
}

fn surface_octave(p: vec3f, period: vec3f, seed: u32, weight: f32) -> f32 {
  let i = surface_cell(floor(p), period);
  let j = surface_cell(floor(p) + 1.0, period);
  let f = vec4f(p - floor(p), weight);
  let t = f * f * f * (f * (f * 6.0 - 15.0) + 10.0);
  let x = mix(
    vec4f(
      surface_corner(i, j, f, vec3u(0u, 0u, 0u), seed), surface_corner(i, j, f, vec3u(0u, 1u, 0u), seed),
      surface_corner(i, j, f, vec3u(0u, 0u, 1u), seed), surface_corner(i, j, f, vec3u(0u, 1u, 1u), seed)),
    vec4f(
      surface_corner(i, j, f, vec3u(1u, 0u, 0u), seed), surface_corner(i, j, f, vec3u(1u, 1u, 0u), seed),
      surface_corner(i, j, f, vec3u(1u, 0u, 1u), seed), surface_corner(i, j, f, vec3u(1u, 1u, 1u), seed)),
    t.x);
  let y = mix(x.xz, x.yw, t.y);
  return mix(y.x, y.y, t.z) / 192.0;
}

fn surface_fractal(p: vec3f, gain: f32, seed: f32, period: vec3f, footprint: vec3f, mode: u32) -> vec3f {
  let style = mode >> 4u;
  let size = length(footprint) * select(0.7071, 1.4142, style == 2u);
  var sums = vec3f(0.0);
  var weight = 1.0;
  var scale = 1.0;
  for (var i = 0u; ; i++) {
    let noise = surface_octave(p * scale, period * scale, surface_seed(seed) + i, select(0.0, 0.5, style == 0u));
    let styled = select(noise * select(1.4, 1.0, style == 0u), 0.29 - abs(noise) * 3.2, style == 2u);
    let width = weight * min(0.47 * size * scale, 0.62);
    sums += vec3f(weight * (1.0 - smoothstep(0.25, 1.4, size * scale)) * styled, width * width, weight * weight);
    if (i >= (mode & 15u)) { break; }
    weight *= saturate(gain);
    scale *= 2.0;
  }
  return vec3f(saturate(0.5 + sums.x * inverseSqrt(sums.z)), sqrt(sums.y / sums.z), 0.0);
}

fn surface_cellular(position: vec3f, jitter: f32, seed: f32, period: vec3f, footprint: vec3f, mode: u32) -> vec3f {
  let planar = (mode >> 4u) == 1u;
  let axes = vec3f(1.0, 1.0, select(1.0, 0.0, planar));
  let p = position * axes;
  let f = p - floor(p);
  let before = surface_cell(floor(p) - 1.0, period);
  let own = surface_cell(floor(p), period);
  let after = surface_cell(floor(p) + 1.0, period);
  var squares = vec2f(9.0);
  var best = vec3f(0.0);
  var offset = vec3i(-1, -1, select(-1, 0, planar));
  for (var left = select(27, 9, planar); left > 0; left--) {
    let random = surface_bytes(select(select(own, before, offset < vec3i(0)), after, offset > vec3i(0)), surface_seed(seed) + 7u) / 255.0;
    let to = (vec3f(offset) + 0.5 + (random.xyz - 0.5) * saturate(jitter) - f) * axes;
    let squared = dot(to, to);
    best = select(best, vec3f(-to.xy, random.w), squared < squares.x);
    squares = select(vec2f(squares.x, min(squares.y, squared)), vec2f(squared, squares.x), squared < squares.x);
    offset += select(select(vec3i(1, 0, 0), vec3i(-2, 1, 0), offset.x == 1), vec3i(-2, -2, 1), offset.x + offset.y == 2);
  }
  let size = length(footprint * axes) * 0.7071;
  let distances = sqrt(squares);
  let features = saturate(vec3f(distances.x, surface_fold(vec3f(distances.y - distances.x), vec3f(size * 1.4)).x, best.z));
  let means = select(vec3f(0.52, 0.18, 0.5), vec3f(0.43, 0.27, 0.5), planar);
  let from_seed = (mode & 15u) == 1u;
  return mix(select(features, best, from_seed), select(means, vec3f(0.0, 0.0, 0.5), from_seed), smoothstep(0.35, 1.3, size));
}

fn surface_random(p: vec3f, seed: f32, period: vec3f, footprint: vec3f) -> vec3f {
  let random = surface_bytes(surface_cell(floor(p), period), surface_seed(seed) + 10u).xyz / 255.0;
  return mix(random, vec3f(0.5), smoothstep(0.35, 1.3, length(footprint) * 0.7071));
}

fn surface_triangle(x: vec3f) -> vec3f {
  return 1.0 - abs(x - 2.0 * floor(x * 0.5) - 1.0);
}

fn surface_checker(p: vec3f, width: vec3f) -> f32 {
  let nudge = vec3f(1.0 / 1024.0);
  let x = p + nudge - 2.0 * floor((p + nudge) * 0.5);
  let mean = (surface_triangle(x + width * 0.5) - surface_triangle(x - width * 0.5)) / max(width, nudge);
  let wave = select(mean * (1.0 - smoothstep(vec3f(1.0), vec3f(2.0), width)), 1.0 - 2.0 * step(vec3f(1.0), x), width < nudge);
  return saturate(0.5 - 0.5 * wave.x * wave.y * wave.z);
}

fn surface_mortar_before(x: vec2f, mortar: f32, period: vec2f) -> vec2f {
  let passed = floor((x + mortar * 0.5) / period);
  return passed * mortar + min(x + mortar * 0.5 - passed * period, vec2f(mortar));
}

fn surface_joint_share(distance: vec2f, width: vec2f, mortar: f32, spacing: vec2f) -> vec2f {
  let period = max(spacing, 2.0 * distance + mortar);
  let covered = surface_mortar_before(distance + width * 0.5, mortar, period) - surface_mortar_before(distance - width * 0.5, mortar, period);
  return select(saturate(covered / max(width, vec2f(1e-4))), 1.0 - step(vec2f(0.0), distance - mortar * 0.5), width < vec2f(1e-4));
}

fn surface_nearest_joints(p: vec3f, span: f32, seed: u32, period: vec3f, bond: u32) -> vec3f {
  let row = surface_cell(floor(p), period).y;
  let shift = select(select(0.0, f32(row & 1u) * 0.5, bond == 0u), surface_bytes(vec3u(0u, row, 0u), seed + 8u).x / 255.0, bond == 2u);
  let stray = select(0.0, 0.6 / 255.0, bond == 2u);
  let u = p.x / span + shift;
  let columns = surface_cell(floor(u) + vec3f(-1.0, 0.0, 1.0), period.xxx);
  let f = vec2f(u - floor(u), p.y - floor(p.y));
  let own = surface_bytes(vec3u(columns.y, row, 0u), seed + 9u);
  let before = f.x < own.x * stray;
  let other = surface_bytes(vec3u(select(columns.z, columns.x, before), row, 0u), seed + 9u);
  let along = min(abs(f.x - own.x * stray), abs(select(1.0, -1.0, before) + other.x * stray - f.x)) * span;
  return vec3f(along, min(f.y, 1.0 - f.y), select(own.w, other.w, before) / 255.0);
}

fn surface_brick(p: vec3f, aspect: f32, joint: f32, seed: f32, period: vec3f, footprint: vec3f, mode: u32) -> vec3f {
  let spacing = vec2f(max(aspect, 1.0 / 64.0), 1.0);
  let mortar = max(joint, 0.0);
  let nearest = surface_nearest_joints(p, spacing.x, surface_seed(seed), period, mode & 15u);
  let covered = max(footprint.x / spacing.x, footprint.y);
  let faded = smoothstep(vec2f(0.5), vec2f(1.2), vec2f(covered, footprint.y));
  let clear = 1.0 - mix(surface_joint_share(nearest.xy, footprint.xy, mortar, spacing), saturate(mortar / spacing), faded);
  let mask = clear.x * clear.y;
  let distance = surface_fold(nearest, footprint);
  let width = select(footprint.y, footprint.x, distance.x < distance.y);
  let inset = min(distance.x, distance.y) - joint * 0.5;
  let face = max(spacing - mortar, vec2f(0.0));
  let short = min(face.x, face.y);
  let mean_edge = short * (0.5 - short / (6.0 * max(max(face.x, face.y), 1e-12))) * face.x * face.y / spacing.x;
  let edge_faded = smoothstep(0.3, 1.0, covered);
  let edge = mix(saturate(inset + surface_fold(vec3f(inset), vec3f(width * 0.5)).x), mean_edge, edge_faded);
  let widths = vec3f(2.0 * min(mask, 1.0 - mask), min(mix(2.0 * width, 2.0, edge_faded), edge / max(mask - 0.5, 0.125)), faded.x);
  return select(vec3f(mask, edge, mix(nearest.z, 0.5, faded.x)), widths, mode >= 16u);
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
