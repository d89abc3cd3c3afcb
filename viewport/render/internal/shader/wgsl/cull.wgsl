// Culls instances, picks their level of detail, and writes the indirect draws. Counting in three steps
// instead of with atomics keeps the order of instances, so the same scene always gives the same picture.
#include depth_cells

const CHUNK = 32u;

struct Instance {
  drawn: array<vec4f, 6>,
  palette: f32, audience: u32, scale: f32, shadow_gap: f32,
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
// The first of each batch's IDs, or 0 for one that is shaded as it is drawn.
@group(1) @binding(6) var<storage> first_ids: array<u32>;

// For each chunk of the instances, a bit for each that was hidden when it was last tested.
@group(2) @binding(0) var<storage, read_write> hidden: array<u32>;
@group(2) @binding(1) var<storage> farthest: array<f32>;
// The instances that were found hidden, and their triangles.
@group(2) @binding(2) var<storage, read_write> savings: array<atomic<u32>, 2>;

var<workgroup> sums: array<vec4u, CHUNK>;

fn in_view(slot: u32) -> bool {
  let sphere = instances[slot].sphere;
  let center = vec4f(sphere.xyz - view.eye, 1.0);
  let inside = min(
    min(min(dot(view.planes[0], center), dot(view.planes[1], center)), min(dot(view.planes[2], center), dot(view.planes[3], center))),
    min(dot(view.planes[4], center), dot(view.planes[5], center)));
  return sphere.w > 0.0 && inside > -sphere.w && (instances[slot].audience & view.audience) != 0u;
}

fn level_of(slot: u32, batch: u32) -> u32 {
  let sphere = instances[slot].sphere;
  let allowed = view.tolerance.x * max(length(sphere.xyz - view.eye) - sphere.w, 0.0) + view.tolerance.y;
  return dot(vec3u(batches[batch].errors.yzw * instances[slot].scale < vec3f(allowed)), vec3u(1u));
}

fn tally(number: u32, i: u32, drawn: bool) {
  let chunk = chunks[number];
  sums[i] = vec4u(vec4u(level_of(chunk.x + i, chunk.y)) == vec4u(0u, 1u, 2u, 3u)) * (u32(drawn) << i);
  workgroupBarrier();
  if i == 0u {
    tallies[number].levels = sum_before(CHUNK);
  }
}

fn was_hidden(slot: u32) -> bool {
  return (hidden[slot / CHUNK] & (1u << (slot % CHUNK))) != 0u;
}

@compute @workgroup_size(CHUNK)
fn classify(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) i: u32) {
  tally(group.x, i, in_view(chunks[group.x].x + i));
}

@compute @workgroup_size(CHUNK)
fn classify_early(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) i: u32) {
  let slot = chunks[group.x].x + i;
  tally(group.x, i, in_view(slot) && !was_hidden(slot));
}

// Whether the box around a sphere lies behind all that has been drawn where it would show.
fn is_hidden(sphere: vec4f) -> bool {
  let offset = sphere.xyz - view.eye;
  let nearest = view.matrix * vec4f(offset - frame.forward * sphere.w, 1.0);
  let furthest = view.matrix * vec4f(offset + frame.forward * sphere.w, 1.0);
  if nearest.w <= 0.0 || nearest.z >= nearest.w {
    return false;
  }
  let reach = sphere.w / vec2f(frame.half_width, frame.half_height);
  let center = nearest.xy * vec2f(1.0, -1.0);
  let low = saturate(min((center - reach) / nearest.w, (center - reach) / furthest.w) * 0.5 + 0.5) * (frame.size - 0.01);
  let high = saturate(max((center + reach) / nearest.w, (center + reach) / furthest.w) * 0.5 + 0.5) * (frame.size - 0.01);
  let coarse = (high.x - low.x) * (high.y - low.y) > 64.0 * 64.0;
  let side = select(FINE_CELL, COARSE_CELL, coarse);
  let first = vec2u(low) / side;
  let span = vec2u(high) / side - first + 1u;
  let depth = nearest.z / nearest.w;
  var behind = true;
  for (var i = 0u; i < span.x * span.y && behind; i++) {
    behind = depth < farthest[cell_index(first + vec2u(i % span.x, i / span.x), coarse)];
  }
  return behind;
}

// Tests every instance against the depth of what has been drawn, and keeps those that were wrongly left out.
@compute @workgroup_size(CHUNK)
fn classify_late(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) i: u32) {
  let chunk = chunks[group.x];
  let slot = chunk.x + i;
  var revealed = false;
  sums[i] = vec4u(0u);
  if in_view(slot) {
    if is_hidden(instances[slot].sphere) {
      sums[i] = vec4u(1u << i, 1u, batches[chunk.y].indices[level_of(slot, chunk.y)] / 3u, 0u);
    } else {
      revealed = was_hidden(slot);
    }
  }
  storageBarrier();
  workgroupBarrier();
  if i == 0u {
    let found = sum_before(CHUNK);
    hidden[slot / CHUNK] = found.x;
    atomicAdd(&savings[0], found.y);
    atomicAdd(&savings[1], found.z);
  }
  workgroupBarrier();
  tally(group.x, i, revealed);
}

fn sum_before(end: u32) -> vec4u {
  var sum = vec4u(0u);
  for (var i = 0u; i < end; i++) {
    sum += sums[i];
  }
  return sum;
}

// Each invocation counts a run of the batch's chunks. Late draws take the far end of the batch's room.
fn count_batch(number: u32, i: u32, late: bool) {
  let batch = batches[number];
  let run = (batch.chunks + CHUNK - 1u) / CHUNK;
  let start = batch.first_chunk + i * run;
  let end = min(start + run, batch.first_chunk + batch.chunks);
  var total = vec4u(0u);
  for (var c = start; c < end; c++) {
    total += countOneBits(tallies[c].levels);
  }
  sums[i] = total;
  workgroupBarrier();
  total = sum_before(i);
  for (var c = start; c < end; c++) {
    tallies[c].places = total;
    total += countOneBits(tallies[c].levels);
  }
  if i == CHUNK - 1u {
    var first = batch.first_chunk * CHUNK + select(0u, batch.chunks * CHUNK - dot(total, vec4u(1u)), late);
    for (var level = 0u; level < 4u; level++) {
      draws[number * 4u + level] = Draw(batch.indices[level], total[level], batch.first_index[level], 0u, first);
      first += total[level];
    }
  }
}

@compute @workgroup_size(CHUNK)
fn count(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) i: u32) {
  count_batch(group.x, i, false);
}

@compute @workgroup_size(CHUNK)
fn count_late(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) i: u32) {
  count_batch(group.x, i, true);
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
  let draw = draws[chunk.y * 4u + dot(mine, vec4u(0u, 1u, 2u, 3u))];
  let first = draw.first_instance;
  // A visible instance has no more need of its sphere. Shading in compute finds its indices and its IDs there.
  let within = first + place - batches[chunk.y].first_chunk * CHUNK;
  let first_id = select(first_ids[chunk.y] + within * (batches[chunk.y].indices.x / 3u), 0u, first_ids[chunk.y] == 0u);
  visible[first + place].sphere = bitcast<vec4f>(vec4u(draw.first_index, first_id, 0u, 0u));
  visible[first + place].drawn = instances[chunk.x + i].drawn;
  visible[first + place].shadow_gap = instances[chunk.x + i].shadow_gap;
  visible[first + place].palette = instances[chunk.x + i].palette;
}
