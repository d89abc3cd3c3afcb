struct SurfaceInput {
  local_position: vec3f,
  world_position: vec3f,
  normal: vec3f,
  local_normal: vec3f,
  view: vec3f,
  size: vec3f,
  uv: vec2f,
  time: vec2f,
  color: vec3f,
  emission: vec3f,
  roughness: f32,
  metalness: f32,
  alpha: f32,
}

struct SurfaceOutput {
  color: vec3f,
  roughness: f32,
  emission: vec3f,
  metalness: f32,
  height: f32,
  alpha: f32,
}

fn surface_unchanged(in: SurfaceInput) -> SurfaceOutput {
  return SurfaceOutput(in.color, in.roughness, in.emission, in.metalness, 0.0, in.alpha);
}

// Tilts a normal by the height's slope along the surface, found from screen derivatives.
fn surface_bump(normal: vec3f, position: vec3f, height: f32) -> vec3f {
  let dx = dpdx(position);
  let dy = dpdy(position);
  let rx = cross(dy, normal);
  let ry = cross(normal, dx);
  let area = dot(dx, rx);
  let slope = (dpdx(height) * rx + dpdy(height) * ry) / select(area, 1.0, abs(area) < 1e-20);
  // The cap keeps a cliff in the height, or a sliver of a triangle, from turning the normal over.
  let tilted = normal - slope * min(1.0, 2.0 / max(length(slope), 1e-6));
  return tilted * inverseSqrt(max(dot(tilted, tilted), 1e-12));
}
