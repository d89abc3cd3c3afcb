// Reads the IDs of the samples. An ID numbers one triangle of one instance; each draw has a range of them.
// The including file binds ids and id_depth.
#include samples
#include id_format

// A sample with no ID has its light in the colour target.
const NO_ID = 0u;
const SKY_ID = 1u;

#if MULTISAMPLED
alias IDs = texture_multisampled_2d<u32>;
alias Depths = texture_depth_multisampled_2d;
#else
alias IDs = texture_2d<u32>;
alias Depths = texture_depth_2d;
#end

// Depth tells where the sky is, so the IDs need no clearing, which is slow on some adapters.
fn id_of(pixel: vec2u, sample: i32) -> u32 {
  return select(SKY_ID, dot(textureLoad(ids, pixel, sample).xy, vec2u(1u, 0x10000u)), textureLoad(id_depth, pixel, sample) > 0.0);
}

fn ids_at(pixel: vec2u) -> vec4u {
  if any(pixel >= vec2u(frame.size)) {
    return vec4u(NO_ID);
  }
#if MULTISAMPLED
  return vec4u(id_of(pixel, 0), id_of(pixel, 1), id_of(pixel, 2), id_of(pixel, 3));
#else
  return vec4u(id_of(pixel, 0));
#end
}

fn in_quad(quad: vec2u, lane: u32) -> vec2u {
  return quad * 2u + vec2u(lane & 1u, lane >> 1u);
}
