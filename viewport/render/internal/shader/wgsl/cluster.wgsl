#include cluster_grid

@group(1) @binding(0) var clusters: texture_storage_2d<r32uint, write>;

@compute @workgroup_size(64)
fn assign(@builtin(global_invocation_id) id: vec3u) {
  let slice = id.y % CLUSTERS.z;
  let near = slice_distance(slice);
  let far = slice_distance(slice + 1u);
  let corner = vec2f(vec2u(id.x % CLUSTERS.x, id.x / CLUSTERS.x)) / vec2f(CLUSTERS.xy) * 2.0 - 1.0;
  let opposite = corner + 2.0 / vec2f(CLUSTERS.xy);
  let low = vec3f(min(corner * half_extent(near), corner * half_extent(far)), near);
  let high = vec3f(max(opposite * half_extent(near), opposite * half_extent(far)), far);

  let first = id.y / CLUSTERS.z * 32u;
  var reaching = 0u;
  for (var lamp = first; lamp < min(first + 32u, frame.lamps); lamp++) {
    let sphere = table_at(lamp * 4u);
    let center = in_view_space(sphere.xyz);
    let gap = center - clamp(center, low, high);
    reaching |= u32(dot(gap, gap) * sphere.w < 1.0) << (lamp - first);
  }
  textureStore(clusters, id.xy, vec4u(reaching));
}
