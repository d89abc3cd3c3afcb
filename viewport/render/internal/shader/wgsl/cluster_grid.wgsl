// The view is cut into cells, each holding one bit for every lamp that reaches it.
#include frame

const CLUSTERS = vec3u(32u, 16u, 16u);

// A positive float's bits grow like its logarithm, which gives slices that deepen with distance.
fn slice_of(distance: f32) -> u32 {
  let bits = bitcast<i32>(max(distance - frame.near, 0.0) + 1.0);
  return u32(clamp(f32(bits - frame.slice_start) / f32(frame.slice_step), 0.0, f32(CLUSTERS.z - 1u)));
}

fn slice_distance(slice: u32) -> f32 {
  return bitcast<f32>(frame.slice_start + frame.slice_step * i32(slice)) - 1.0 + frame.near;
}

fn in_view_space(position: vec3f) -> vec3f {
  return vec3f(dot(position, frame.right), dot(position, frame.up), dot(position, frame.forward));
}

// The texel with the first 32 lamps of a position's cell. The next 32 are CLUSTERS.z rows further down.
fn cluster_of(position: vec3f) -> vec2u {
  let seen = in_view_space(position);
  let across = seen.xy / half_extent(max(seen.z, 1e-3)) * 0.5 + 0.5;
  let tile = vec2u(clamp(across, vec2f(0.0), vec2f(0.9999)) * vec2f(CLUSTERS.xy));
  return vec2u(tile.x + tile.y * CLUSTERS.x, slice_of(seen.z));
}
