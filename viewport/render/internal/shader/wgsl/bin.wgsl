// Lists each triangle that shows in each quad of 2×2 pixels, in one bin for each draw, and keeps the light of the
// samples that need no shading.
#include surface_id

const BINS = 64u;
// A workgroup shades this many quads, and a row of a dispatch has at most this many workgroups.
const QUADS_PER_GROUP = 16u;
const GROUPS_PER_ROW = 1024u;

struct Bin { grid: vec3u, count: u32, start: u32, total: atomic<u32>, taken: atomic<u32> }

@group(1) @binding(0) var ids: IDs;
@group(1) @binding(1) var id_depth: Depths;
@group(1) @binding(2) var drawn_light: Samples;
@group(1) @binding(3) var drawn_normals: Samples;
// The first ID of each bin, in rising order.
@group(1) @binding(4) var<storage> first_ids: array<u32, BINS>;
@group(1) @binding(5) var<storage, read_write> bins: array<Bin, BINS>;
// A quad's column and row, and a pixel and a sample of it that have the triangle, in 12, 12, 2 and 2 bits.
@group(1) @binding(6) var<storage, read_write> quads: array<u32>;
@group(1) @binding(7) var<storage, read_write> shaded: array<vec2u>;

var<workgroup> in_tile: array<atomic<u32>, BINS>;
var<workgroup> totals: array<u32, BINS>;

fn quad_of(group: vec3u, invocation: u32) -> vec2u {
  return group.xy * 8u + vec2u((invocation >> 2u) & 7u, invocation >> 5u);
}

fn among(some: vec4u, others: vec4u) -> vec4u {
  return vec4u(some == others.xxxx) | vec4u(some == others.yyyy) | vec4u(some == others.zzzz) | vec4u(some == others.wwww);
}

// Returns a bit for each of a pixel's samples whose triangle no earlier sample of the quad has.
fn fresh_samples(own: vec4u, lane: u32) -> u32 {
  var known = vec4u(own == vec4u(NO_ID)) | (own >> vec4u(31u)) | vec4u(vec4(false, own.y == own.x, any(own.zz == own.xy), any(own.www == own.xyz)));
  known |= among(own, quadBroadcast(own, 0u)) * u32(lane > 0u);
  known |= among(own, quadBroadcast(own, 1u)) * u32(lane > 1u);
  known |= among(own, quadBroadcast(own, 2u)) * u32(lane > 2u);
  return dot(1u - known, vec4u(1u, 2u, 4u, 8u));
}

fn bin_of(id: u32) -> u32 {
  var bin = 0u;
  for (var step = BINS / 2u; step > 0u; step /= 2u) {
    bin += select(0u, step, first_ids[bin + step] <= id);
  }
  return bin;
}

// Returns to the first invocations how many of the tile's quads their bin has.
fn count_in_tile(own: vec4u, fresh: u32, invocation: u32) -> u32 {
  // wgpu-native does not zero a workgroup's variables.
  atomicStore(&in_tile[invocation % BINS], 0u);
  workgroupBarrier();
  for (var left = fresh; left != 0u; left &= left - 1u) {
    atomicAdd(&in_tile[bin_of(own[countTrailingZeros(left)])], 1u);
  }
  workgroupBarrier();
  return select(0u, atomicLoad(&in_tile[invocation % BINS]), invocation < BINS);
}

fn keep_light(pixel: vec2u, own: vec4u) {
  for (var i = 0u; i < SAMPLES; i++) {
    if own[i] == NO_ID {
      shaded[shaded_index(pixel, i)] = pack_halves(textureLoad(drawn_light, pixel, i32(i)));
    } else if own[i] >= BLADE {
      shaded[shaded_index(pixel, i)] = pack_halves(unpack_blade(own[i]));
    }
  }
#if NORMALS
  shaded[shaded_index(pixel, SAMPLES)] = pack_halves(select(vec4f(0.0), textureLoad(drawn_normals, pixel, 0), own.x == NO_ID));
#end
}

@compute @workgroup_size(256)
fn count(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) invocation: u32) {
  let pixel = in_quad(quad_of(group, invocation), invocation & 3u);
  let own = ids_at(pixel);
  let found = count_in_tile(own, fresh_samples(own, invocation & 3u), invocation);
  if found > 0u {
    atomicAdd(&bins[invocation].total, found);
  }
  if all(pixel < vec2u(frame.size)) {
    keep_light(pixel, own);
  }
}

@compute @workgroup_size(BINS)
fn place(@builtin(local_invocation_index) bin: u32) {
  let total = atomicLoad(&bins[bin].total);
  totals[bin] = total;
  workgroupBarrier();
  var start = 0u;
  for (var before = 0u; before < bin; before++) {
    start += totals[before];
  }
  let groups = (total + QUADS_PER_GROUP - 1u) / QUADS_PER_GROUP;
  let rows = max((groups + GROUPS_PER_ROW - 1u) / GROUPS_PER_ROW, 1u);
  bins[bin].grid = vec3u((groups + rows - 1u) / rows, rows, 1u);
  bins[bin].count = total;
  bins[bin].start = start;
}

@compute @workgroup_size(256)
fn scatter(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) invocation: u32) {
  let quad = quad_of(group, invocation);
  let lane = invocation & 3u;
  let own = ids_at(in_quad(quad, lane));
  let fresh = fresh_samples(own, lane);
  let found = count_in_tile(own, fresh, invocation);
  if found > 0u {
    atomicStore(&in_tile[invocation], bins[invocation].start + atomicAdd(&bins[invocation].taken, found));
  }
  workgroupBarrier();
  for (var left = fresh; left != 0u; left &= left - 1u) {
    let sample = countTrailingZeros(left);
    quads[atomicAdd(&in_tile[bin_of(own[sample])], 1u)] = quad.x | (quad.y << 12u) | (lane << 24u) | (sample << 26u);
  }
}
