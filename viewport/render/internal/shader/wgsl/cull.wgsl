// Culls instances, picks their level of detail, and writes the indirect draws. Counting in three steps
// instead of with atomics keeps the order of instances, so the same scene always gives the same picture.
#include frame

const CHUNK = 32u;

struct Instance {
  drawn: array<vec4f, 6>,
  palette: f32, audience: u32, scale: f32,
  // The radius of an empty slot is not above 0.
  sphere: vec4f,
}

struct Batch {
  first_chunk: u32, chunks: u32,
  errors: vec4f,
  first_index: vec4u,
  indices: vec4u,
}

// For each level, a bit for every instance drawn at it, and where the first of them goes.
struct Tally { levels: vec4u, places: vec4u }

struct Draw { indices: u32, instances: u32, first_index: u32, base_vertex: u32, first_instance: u32 }

@group(1) @binding(0) var<storage> instances: array<Instance>;
// Each chunk's first instance and its batch, in the order of the batches.
@group(1) @binding(1) var<storage> chunks: array<vec2u>;
@group(1) @binding(2) var<storage> batches: array<Batch>;
@group(1) @binding(3) var<storage, read_write> tallies: array<Tally>;
@group(1) @binding(4) var<storage, read_write> draws: array<Draw>;
@group(1) @binding(5) var<storage, read_write> visible: array<Instance>;

@compute @workgroup_size(32)
fn classify(@builtin(global_invocation_id) id: vec3u) {
  if id.x >= frame.chunks {
    return;
  }
  let chunk = chunks[id.x];
  let errors = batches[chunk.y].errors;
  var levels = vec4u(0u);
  for (var i = 0u; i < CHUNK; i++) {
    let sphere = instances[chunk.x + i].sphere;
    let center = vec4f(sphere.xyz - view.eye, 1.0);
    let inside = min(
      min(min(dot(view.planes[0], center), dot(view.planes[1], center)), min(dot(view.planes[2], center), dot(view.planes[3], center))),
      min(dot(view.planes[4], center), dot(view.planes[5], center)));
    let seen = sphere.w > 0.0 && inside > -sphere.w && (instances[chunk.x + i].audience & view.audience) != 0u;
    let allowed = view.tolerance.x * max(length(center.xyz) - sphere.w, 0.0) + view.tolerance.y;
    let level = dot(vec3u(errors.yzw * instances[chunk.x + i].scale < vec3f(allowed)), vec3u(1u));
    levels |= vec4u(vec4u(level) == vec4u(0u, 1u, 2u, 3u)) * (u32(seen) << i);
  }
  tallies[id.x].levels = levels;
}

@compute @workgroup_size(32)
fn count(@builtin(global_invocation_id) id: vec3u) {
  if id.x >= frame.batches {
    return;
  }
  let batch = batches[id.x];
  var total = vec4u(0u);
  for (var c = batch.first_chunk; c < batch.first_chunk + batch.chunks; c++) {
    tallies[c].places = total;
    total += countOneBits(tallies[c].levels);
  }
  var first = batch.first_chunk * CHUNK;
  for (var level = 0u; level < 4u; level++) {
    draws[id.x * 4u + level] = Draw(batch.indices[level], total[level], batch.first_index[level], 0u, first);
    first += total[level];
  }
}

@compute @workgroup_size(32)
fn gather(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) i: u32) {
  let chunk = chunks[group.x];
  let tally = tallies[group.x];
  let mine = (tally.levels >> vec4u(i)) & vec4u(1u);
  if all(mine == vec4u(0u)) {
    return;
  }
  let place = dot(mine, tally.places + countOneBits(tally.levels & vec4u((1u << i) - 1u)));
  let first = draws[chunk.y * 4u + dot(mine, vec4u(0u, 1u, 2u, 3u))].first_instance;
  visible[first + place].drawn = instances[chunk.x + i].drawn;
  visible[first + place].palette = instances[chunk.x + i].palette;
}
