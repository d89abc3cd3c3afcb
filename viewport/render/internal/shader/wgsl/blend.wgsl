// Lays each pixel's transparent fragments over the solids in the order of their depth.
#include solids
#include lists
#include scene_depth

@group(3) @binding(0) var<uniform> lists: Lists;
@group(3) @binding(1) var<storage> heads: array<u32>;
@group(3) @binding(2) var<storage> fragments: array<ListedFragment>;
@group(3) @binding(3) var clamping: sampler;
// The solids at full size, and 4, 16 and 64 times smaller.
@group(3) @binding(4) var backdrop: texture_2d<f32>;
@group(3) @binding(5) var backdrop_4: texture_2d<f32>;
@group(3) @binding(6) var backdrop_16: texture_2d<f32>;
@group(3) @binding(7) var backdrop_64: texture_2d<f32>;

// Where a fragment comes in the order from the eye, and its number.
struct Rank { nearness: i32, place: u32, number: u32 }

// Returns the nearest fragment behind one. Of two in one plane, that which was drawn later is the nearer.
fn next_behind(head: u32, last: Rank) -> Rank {
  const LATER_BIAS = 8;
  var best = Rank(-0x7fffffff, 0u, 0u);
  var number = head;
  for (var place = 0u; number != 0u; place++) {
    let nearness = bitcast<i32>(fragments[number - 1u].depth) - LATER_BIAS * i32(place);
    if nearness > best.nearness && (nearness < last.nearness || (nearness == last.nearness && place > last.place)) {
      best = Rank(nearness, place, number);
    }
    number = fragments[number - 1u].link & ((1u << LINK_BITS) - 1u);
  }
  return best;
}

#if TRANSMISSIVE
fn smoothed(image: texture_2d<f32>, uv: vec2f) -> vec3f {
  let reach = 0.5 / vec2f(textureDimensions(image));
  return 0.25 * (textureSampleLevel(image, clamping, uv + reach, 0.0) + textureSampleLevel(image, clamping, uv - reach, 0.0)
    + textureSampleLevel(image, clamping, uv + vec2f(reach.x, -reach.y), 0.0) + textureSampleLevel(image, clamping, uv - vec2f(reach.x, -reach.y), 0.0)).rgb;
}

fn refracted(pixel: vec2u, bend: vec3f, distance: f32) -> vec3f {
  let shifted = vec2f(pixel) + 0.5 + bend.xy * frame.size.y;
  // What stands before the glass must not show in it.
  let uv = select(vec2f(pixel) + 0.5, shifted, scene_distance(vec2i(shifted)) >= distance) / frame.size;
  let level = log2(1.0 + bend.z * frame.size.y / 4.0) / 2.0;
  let near = mix(textureSampleLevel(backdrop, clamping, uv, 0.0).rgb, smoothed(backdrop_4, uv), saturate(level));
  return mix(mix(near, smoothed(backdrop_16, uv), saturate(level - 1.0)), smoothed(backdrop_64, uv), saturate(level - 2.0));
}
#end

@compute @workgroup_size(8, 8)
fn blend(@builtin(global_invocation_id) id: vec3u) {
  let pixel = id.xy + lists.origin;
  if any(id.xy >= lists.size) || heads[head_index(pixel)] == 0u {
    return;
  }
  let head = heads[head_index(pixel)];
  // These have a column for each of red, green and blue, and a row for each sample.
  var light = mat3x4f();
  var passed = mat3x4f(vec4f(1.0), vec4f(1.0), vec4f(1.0));
  var bend = vec3f(0.0);
  var bent = vec4f(0.0);
  var rank = next_behind(head, Rank(0x7fffffff, 0u, 0u));
  let nearest = fragments[rank.number - 1u].depth;
  loop {
    let layer = fragments[rank.number - 1u];
    let covers = vec4f((vec4u(layer.link) >> (LINK_BITS + vec4u(0u, 1u, 2u, 3u))) & vec4u(1u));
    let own = unpack_halves(vec2u(layer.light_rg, layer.light_b_passed_r));
    let through = vec3f(own.w, unpack2x16float(layer.passed_gb)) - 1.0;
    light += mat3x4f(passed[0] * covers * own.r, passed[1] * covers * own.g, passed[2] * covers * own.b);
    passed += mat3x4f(passed[0] * covers * through.r, passed[1] * covers * through.g, passed[2] * covers * through.b);
#if TRANSMISSIVE
    let stored = vec3f(vec3u(layer.bend & 0xfffu, (layer.bend >> 12u) & 0xfffu, layer.bend >> 24u));
    let own_bend = (stored - vec3f(2048.0, 2048.0, 0.0)) / vec3f(SHIFT_STEPS, SHIFT_STEPS, 255.0);
    bend += own_bend * dot(covers, MEAN);
    bent = max(bent, covers * f32(any(own_bend != vec3f(0.0))));
#end
    rank = next_behind(head, rank);
    continuing { break if rank.number == 0u || dot(passed * vec3f(1.0), MEAN) < 1e-3; }
  }

  var behind = transpose(solids_at(pixel));
#if TRANSMISSIVE
  let seen = refracted(pixel, bend / max(dot(bent, MEAN), 0.25), depth_to_distance(nearest));
  behind = mat4x4f(mix(behind[0], vec4f(seen.r), bent), mix(behind[1], vec4f(seen.g), bent), mix(behind[2], vec4f(seen.b), bent), behind[3] * (1.0 - bent));
#end
  var blended = transpose(mat4x4f(light[0] + passed[0] * behind[0], light[1] + passed[1] * behind[1], light[2] + passed[2] * behind[2], passed[1] * behind[3]));
  if lists.overlaid != 0u {
    blended = with_overlay(blended, pixel);
  }
  textureStore(result, pixel, blended * MEAN);
}
