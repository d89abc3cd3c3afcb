// How much each coordinate changes in a metre along the surface.
struct SurfaceDirection {
  world_position: vec3f,
  local_position: vec3f,
  uv: vec3f,
  uv2: vec3f,
}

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
  occlusion: f32,
  back_face: f32,
  uv2: vec2f,
  vertex_color: vec3f,
  tangent: SurfaceDirection,
  bitangent: SurfaceDirection,
  footprint: vec2f,
}

struct SurfaceOutput {
  color: vec3f,
  roughness: f32,
  emission: vec3f,
  metalness: f32,
  height: f32,
  alpha: f32,
  normal: vec3f,
  occlusion: f32,
}

fn surface_unit_or(v: vec3f, fallback: vec3f) -> vec3f {
  let squared = dot(v, v);
  return select(v * inverseSqrt(max(squared, 1e-12)), fallback, squared < 1e-12);
}

fn surface_unchanged(in: SurfaceInput) -> SurfaceOutput {
  let normal = clamp(in.normal, vec3f(-1.0), vec3f(1.0));
  return SurfaceOutput(
    clamp(in.color, vec3f(0.0), vec3f(4.0)), clamp(in.roughness, 0.06, 1.0), clamp(in.emission, vec3f(0.0), vec3f(20.0)),
    saturate(in.metalness), 0.0, saturate(in.alpha), surface_unit_or(normal, normal), saturate(in.occlusion));
}

// A level direction along a surface.
fn surface_across(normal: vec3f) -> vec3f {
  let level = vec3f(normal.z, 0.0, -normal.x);
  return select(vec3f(1.0, 0.0, 0.0), surface_unit_or(level, level), dot(level, level) > 1e-6);
}

// Gives an input the directions of a surface whose UVs span a metre, for a stage that has no derivatives.
fn surface_framed(given: SurfaceInput) -> SurfaceInput {
  var in = given;
  let across = surface_across(in.normal);
  let local = surface_across(in.local_normal);
  let size = max(in.size, vec3f(1e-12));
  let u = vec3f(1.0, 0.0, 0.0);
  let v = vec3f(0.0, -1.0, 0.0);
  in.tangent = SurfaceDirection(across, local / size, u, u);
  in.bitangent = SurfaceDirection(cross(in.normal, across), cross(in.local_normal, local) / size, v, v);
  return in;
}

// Gives an input its directions and its footprint from the screen's derivatives. The position may be measured
// from any origin, and is more precise from the eye. Facing is the normal before any map.
fn surface_on_screen(given: SurfaceInput, position: vec3f, facing: vec3f) -> SurfaceInput {
  var in = given;
  let across = surface_across(facing);
  let up = cross(facing, across);
  let sides = mat2x3f(dpdx(position), dpdy(position));
  let along_across = across * sides;
  let along_up = up * sides;
  let area = along_across.x * along_up.y - along_across.y * along_up.x;
  let per_area = select(1.0 / select(area, 1.0, abs(area) < 1e-20), 0.0, abs(area) < 1e-20);
  // The pixels to go along x and y for a metre in each direction.
  let to_across = vec2f(along_up.y, -along_up.x) * per_area;
  let to_up = vec2f(-along_across.y, along_across.x) * per_area;
  let local = mat2x3f(dpdx(in.local_position), dpdy(in.local_position));
  let uv = mat2x3f(dpdx(vec3f(in.uv, 0.0)), dpdy(vec3f(in.uv, 0.0)));
  let uv2 = mat2x3f(dpdx(vec3f(in.uv2, 0.0)), dpdy(vec3f(in.uv2, 0.0)));
  in.tangent = SurfaceDirection(across, local * to_across, uv * to_across, uv2 * to_across);
  in.bitangent = SurfaceDirection(up, local * to_up, uv * to_up, uv2 * to_up);
  in.footprint = vec2f(length(along_across), length(along_up));
  return in;
}
