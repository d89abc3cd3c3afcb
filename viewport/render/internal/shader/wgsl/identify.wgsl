// Draws which triangle covers each sample, and leaves its shading to a compute shader. An instance with no IDs erases those behind it.
#include vertex
#include id_format
#if MASKED
#include material
#end

struct Identity {
  @location(0) id: vec2u,
#if MASKED
  @builtin(sample_mask) samples: u32,
#end
}

@fragment
fn fragment(in: Fragment, @builtin(front_facing) front: bool, @builtin(primitive_index) triangle: u32) -> Identity {
  var out: Identity;
  out.id = id_texel(select(in.first_id + triangle, 0u, in.first_id == 0u));
#if MASKED
  _ = material_at(in, front);
  out.samples = kept_samples;
#end
  return out;
}
