// Blends clips into joint palettes, as package rig does. gpuscene.Skins describes the words of `rigs`.

struct Job {
  nodes: u32,
  joints: u32,
  joint_count: u32,
  palette: u32,
  first_layer: u32,
  layer_count: u32,
}

struct Layer {
  root_shift: vec3f,
  root_kept: f32,
  root: i32,
  clip: u32,
  time: f32,
  weight: f32,
  mask_first: u32,
  mask_end: u32,
  outside: u32,
}

@group(0) @binding(0) var<storage> rigs: array<u32>;
@group(0) @binding(1) var<storage> jobs: array<Job>;
@group(0) @binding(2) var<storage> layers: array<Layer>;
@group(0) @binding(3) var table: texture_storage_2d<rgba32float, write>;

const STEP = 1u;
const CUBIC = 2u;

fn float_at(at: u32) -> f32 {
  return bitcast<f32>(rigs[at]);
}

fn vector_at(at: u32) -> vec4f {
  return bitcast<vec4f>(vec4u(rigs[at], rigs[at + 1u], rigs[at + 2u], rigs[at + 3u]));
}

// An affine transform is kept as its three rows.
fn rows_at(at: u32) -> mat3x4f {
  return mat3x4f(vector_at(at), vector_at(at + 4u), vector_at(at + 8u));
}

fn under(parent: mat3x4f, child: mat3x4f) -> mat3x4f {
  return mat4x4f(child[0], child[1], child[2], vec4f(0.0, 0.0, 0.0, 1.0)) * parent;
}

fn nearer(turn: vec4f, to: vec4f) -> vec4f {
  return select(turn, -turn, dot(turn, to) < 0.0);
}

fn unit_turn(turn: vec4f) -> vec4f {
  return turn * inverseSqrt(max(dot(turn, turn), 1e-30));
}

fn sample_track(track: u32, time: f32, rest: vec4f, is_turn: bool) -> vec4f {
  if track == 0u {
    return rest;
  }
  let count = rigs[track];
  let interpolation = rigs[track + 1u];
  let times = track + 2u;
  var next = 0u;
  for (var end = count; next < end;) {
    let middle = (next + end) / 2u;
    if float_at(times + middle) > time {
      end = middle;
    } else {
      next = middle + 1u;
    }
  }
  let stride = select(4u, 12u, interpolation == CUBIC);
  let key = times + count + (max(next, 1u) - 1u) * stride + select(0u, 4u, interpolation == CUBIC);
  let a = vector_at(key);
  if next == 0u || next == count || interpolation == STEP {
    return a;
  }
  var b = vector_at(key + stride);
  let span = float_at(times + next) - float_at(times + next - 1u);
  let f = (time - float_at(times + next - 1u)) / span;
  if interpolation == CUBIC {
    return mix(a, b, (3.0 - 2.0 * f) * f * f) + (vector_at(key + 4u) * (f - 1.0) + vector_at(key + 8u) * f) * (f - 1.0) * f * span;
  }
  if is_turn {
    b = nearer(b, a);
    if dot(a, b) < 0.995 {
      let angle = acos(dot(a, b));
      return a * sin((1.0 - f) * angle) + b * sin(f * angle);
    }
  }
  return mix(a, b, f);
}

fn local_of(job: Job, node: i32) -> mat3x4f {
  let at = job.nodes + 15u * u32(node);
  let rest = rows_at(at + 3u);
  if rigs[at + 2u] != 0u {
    return rest;
  }
  let number = rigs[at + 1u];
  var shift = rest[0].xyz;
  var q = rest[1];
  var size = rest[2].xyz;
  for (var i = 0u; i < job.layer_count; i++) {
    let layer = layers[job.first_layer + i];
    if (number >= layer.mask_first && number < layer.mask_end) == (layer.outside != 0u) {
      continue;
    }
    var tracks = vec3u();
    if layer.clip != 0u {
      let first = layer.clip + 3u * u32(node);
      tracks = vec3u(rigs[first], rigs[first + 1u], rigs[first + 2u]);
    }
    var moved = sample_track(tracks.x, layer.time, rest[0], false).xyz;
    if node == layer.root {
      moved = moved * layer.root_kept + layer.root_shift;
    }
    shift = mix(shift, moved, layer.weight);
    q = unit_turn(mix(q, nearer(unit_turn(sample_track(tracks.y, layer.time, rest[1], true)), q), layer.weight));
    size = mix(size, sample_track(tracks.z, layer.time, rest[2], false).xyz, layer.weight);
  }
  let d = 2.0 * q.xyz;
  return mat3x4f(
    vec4f(vec3f(1.0 - q.y * d.y - q.z * d.z, q.x * d.y - q.w * d.z, q.x * d.z + q.w * d.y) * size, shift.x),
    vec4f(vec3f(q.x * d.y + q.w * d.z, 1.0 - q.x * d.x - q.z * d.z, q.y * d.z - q.w * d.x) * size, shift.y),
    vec4f(vec3f(q.x * d.z - q.w * d.y, q.y * d.z + q.w * d.x, 1.0 - q.x * d.x - q.y * d.y) * size, shift.z));
}

fn store(index: u32, row: vec4f) {
  textureStore(table, vec2u(index & 1023u, index >> 10u), row);
}

// Each joint climbs to the root by itself, which needs no barrier and sets no limit on the size of a rig.
@compute @workgroup_size(32)
fn pose(@builtin(workgroup_id) group: vec3u, @builtin(num_workgroups) grid: vec3u, @builtin(local_invocation_index) lane: u32) {
  let job = jobs[group.y * grid.x + group.x];
  for (var joint = lane; joint < job.joint_count; joint += 32u) {
    let at = job.joints + 13u * joint;
    var matrix = rows_at(at + 1u);
    for (var node = i32(rigs[at]); node >= 0; node = i32(rigs[job.nodes + 15u * u32(node)])) {
      matrix = under(local_of(job, node), matrix);
    }
    store(job.palette + 3u * joint, matrix[0]);
    store(job.palette + 3u * joint + 1u, matrix[1]);
    store(job.palette + 3u * joint + 2u, matrix[2]);
  }
}
