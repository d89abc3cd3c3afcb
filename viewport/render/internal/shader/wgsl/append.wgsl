// Adds a transparent fragment to its pixel's list.
#include lists

@group(4) @binding(0) var<uniform> lists: Lists;
#if MULTISAMPLED
@group(4) @binding(1) var solid_depth: texture_depth_multisampled_2d;
#else
@group(4) @binding(1) var solid_depth: texture_depth_2d;
#end
@group(4) @binding(2) var<storage, read_write> counts: array<atomic<u32>>;
@group(4) @binding(3) var<storage, read_write> heads: array<atomic<u32>>;
@group(4) @binding(4) var<storage, read_write> fragments: array<ListedFragment>;

// What shade may set besides its result: the light that passes through what it covers, a shift in heights of the
// picture, and a blur from 0 to 1.
var<private> transmitted: vec3f;
var<private> refraction: vec3f;

// The coverage that a shader is given takes no account of the depth test.
fn unhidden_samples(pixel: vec4f) -> u32 {
  let at = vec2u(pixel.xy);
  let slope = vec2f(dpdx(pixel.z), dpdy(pixel.z));
  // The margin keeps a decal that lies in a solid's surface.
  let depth = pixel.z * 1.000002 + (abs(slope.x) + abs(slope.y)) / 32.0;
#if MULTISAMPLED
  let own = depth + slope.x * vec4f(-0.125, 0.375, -0.375, 0.125) + slope.y * vec4f(-0.375, -0.125, 0.125, 0.375);
  let solid = vec4f(textureLoad(solid_depth, at, 0), textureLoad(solid_depth, at, 1), textureLoad(solid_depth, at, 2), textureLoad(solid_depth, at, 3));
  return dot(vec4u(own >= solid), vec4u(1u, 2u, 4u, 8u));
#else
  return select(0u, 15u, depth >= textureLoad(solid_depth, at, 0));
#end
}

@fragment @early_depth_test(force)
fn fragment(in: Fragment, @builtin(front_facing) front: bool, @builtin(sample_mask) covered: u32) {
  var samples = unhidden_samples(in.pixel);
  let light = shade(in, front);
#if MULTISAMPLED
  samples &= covered;
#if MASKED
  samples &= kept_samples;
#end
#end
  if samples == 0u || all(light == vec4f(0.0)) {
    return;
  }
  let number = atomicAdd(&counts[lists.band], 1u);
  if number >= lists.capacity {
    return;
  }
  let next = atomicExchange(&heads[head_index(vec2u(in.pixel.xy))], number + 1u);
  let passed = saturate(1.0 - light.a + transmitted);
  let bend = vec3u(clamp(refraction * vec3f(SHIFT_STEPS, SHIFT_STEPS, 255.0) + vec3f(2048.5, 2048.5, 0.5), vec3f(0.0), vec3f(4095.0, 4095.0, 255.0)));
  fragments[number] = ListedFragment(next | (samples << LINK_BITS), max(in.pixel.z, 0.0),
    pack2x16float(light.rg), pack2x16float(vec2f(light.b, passed.r)), pack2x16float(passed.gb), bend.x | (bend.y << 12u) | (bend.z << 24u));
}
