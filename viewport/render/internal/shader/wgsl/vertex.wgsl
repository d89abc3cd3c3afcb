// The vertex stage of everything drawn from a mesh.
#include frame
#if RECIPE
#include recipe
#end

struct Vertex {
#if MORPHED|STROKE
  @builtin(vertex_index) index: u32,
#end
  @location(0) position: vec3f,
  @location(1) normal: vec3f,
  @location(2) uv: vec4f,
  @location(3) color: vec4f,
#if SKINNED
  @location(4) joints: vec4u,
  @location(5) weights: vec4f,
#end
#if MORE_WEIGHTS
  @location(7) more_weights: vec4f,
#end
#if TANGENTS
  @location(6) tangent: vec4f,
#end
  @location(8) row_x: vec4f,
  @location(9) row_y: vec4f,
  @location(10) row_z: vec4f,
  @location(11) tint: vec4f,
  @location(12) emission_roughness: vec4f,
  // Metalness, whether shadows are received, and the table addresses of the recipe and its parameters.
  @location(13) finish: vec4f,
  // The table address of the skin, two numbers that only culling reads, and the shadow's gap. For a terrain: a paint, and its tile.
  @location(14) palette: vec4f,
#if IDENTIFIED
  @location(15) first_id: u32,
#end
}

struct Fragment {
  // Invariant, so that a surface covers exactly the samples whose depth was laid for it.
  @builtin(position) @invariant pixel: vec4f,
#if IDENTIFIED
  @location(15) @interpolate(flat) first_id: u32,
#end
#if !SHAPE_ONLY|MASKED
  @location(0) position: vec3f,
  @location(1) normal: vec3f,
#if MODEL|TERRAIN
  @location(2) color: vec4f,
#else
  @location(2) @interpolate(flat) color: vec4f,
#end
  @location(3) @interpolate(flat) emission_roughness: vec4f,
  @location(4) @interpolate(flat) finish: vec4f,
#if MODEL
  @location(9) vertex_alpha: f32,
#end
#if TANGENTS
  @location(10) tangent: vec4f,
#end
#if TRANSMISSIVE
  @location(11) @interpolate(flat) mean_scale: f32,
#end
#if TERRAIN
  // How much of the land beyond the terrain is lost in haze, and 1 on that land.
  @location(11) beyond: vec2f,
#if RECIPE
  @location(12) @interpolate(flat) paint: u32,
#end
#end
#if COLOR_MAP|RECIPE
  @location(5) uv: vec4f,
#end
#if RECIPE
  @location(6) local_position: vec3f,
  @location(7) local_normal: vec3f,
  @location(8) @interpolate(flat) size: vec3f,
#if MODEL
  @location(13) vertex_color: vec3f,
#end
#end
#end
}

// Cofactors keep normals true under uneven scale and shear.
fn turn_normal(x: vec3f, y: vec3f, z: vec3f, normal: vec3f) -> vec3f {
  return unit(normal * mat3x3f(cross(y, z), cross(z, x), cross(x, y)));
}

#if SKINNED
fn blended_row(joints: vec4u, weights: vec4f, first: u32) -> vec4f {
  let at = joints * 3u + first;
  return mat4x4f(table_at(at.x), table_at(at.y), table_at(at.z), table_at(at.w)) * weights;
}

fn skin_row(v: Vertex, row: u32) -> vec4f {
  let first = u32(v.palette.x) + row;
#if MORE_WEIGHTS
  return blended_row(v.joints & vec4u(255u), v.weights, first) + blended_row(v.joints >> vec4u(8u), v.more_weights, first);
#else
  return blended_row(v.joints, v.weights, first);
#end
}
#end

#if MORPHED
// Where each vertex's offsets begin, and then the offsets: five words each, as gpuassets packs them.
@group(2) @binding(12) var<storage> targets: array<u32>;

// Returns what is added to the position and to the normal. The weights lie before the skin in the table, backwards.
fn morph_offsets(v: Vertex) -> mat2x3f {
  var sum = mat2x3f();
  for (var at = targets[v.index]; at < targets[v.index + 1u]; at += 5u) {
    let index = targets[at + 4u] >> 16u;
    let weight = table_at(u32(v.palette.x) - 1u - index / 4u)[index % 4u];
    let position = bitcast<vec3f>(vec3u(targets[at], targets[at + 1u], targets[at + 2u]));
    let normal = vec3f(unpack2x16snorm(targets[at + 3u]), unpack2x16snorm(targets[at + 4u]).x) * 4.0;
    sum += mat2x3f(position * weight, normal * weight);
  }
  return sum;
}
#end

#if SWAY
// A plant leans with the gusts that pass its root, and each part of it rocks at its own phase. The result is at most 1 long.
fn sway_at(root: vec2f, local: vec3f) -> vec3f {
  let passing = frame.phase * 100.0 - dot(root, frame.wind) * 0.03;
  let gust = 0.5 + 0.5 * sin(2.0 * PI * fract(passing));
  let own = dot(local, vec3f(0.31, 0.13, 0.27)) + dot(root, vec2f(0.37, 0.23));
  let rocking = sin(2.0 * PI * fract(frame.phase * vec3f(230.0, 420.0, 310.0) + own * vec3f(0.4, 2.0, 1.0))) * (0.15 + 0.15 * gust);
  let level = frame.wind * (0.1 + 0.5 * gust + rocking.x) + vec2f(-frame.wind.y, frame.wind.x) * rocking.z;
  return vec3f(level.x, rocking.y, level.y) * frame.wind_strength;
}
#end

@vertex
fn vertex(v: Vertex) -> Fragment {
  var position = v.position;
  var normal = v.normal;
#if MORPHED
  let offsets = morph_offsets(v);
  position += offsets[0];
  normal += offsets[1];
#end
#if SKINNED
  let skin = mat3x4f(skin_row(v, 0u), skin_row(v, 1u), skin_row(v, 2u));
  position = vec4f(position, 1.0) * skin;
  normal = turn_normal(skin[0].xyz, skin[1].xyz, skin[2].xyz, normal);
#end
  position = position * mat3x3f(v.row_x.xyz, v.row_y.xyz, v.row_z.xyz) + (vec3f(v.row_x.w, v.row_y.w, v.row_z.w) - view.eye);
  normal = turn_normal(v.row_x.xyz, v.row_y.xyz, v.row_z.xyz, normal);
#if SWAY
  // Shadows keep still, so that they stay cached.
  if view.audience == 1u {
    position += sway_at(vec2f(v.row_x.w, v.row_z.w), v.position) * v.uv.z * min(length(vec3f(v.row_x.y, v.row_y.y, v.row_z.y)), 1.0);
  }
#end
#if RECIPE
  let size = sqrt(v.row_x.xyz * v.row_x.xyz + v.row_y.xyz * v.row_y.xyz + v.row_z.xyz * v.row_z.xyz);
#end
#if OFFSET
  recipe_address = u32(v.finish.z);
  position += surface_offset(RECIPE_SLOT, parameters_of(v.finish), surface_framed(SurfaceInput(
    v.position, position + view.eye, normal, v.normal, -frame.forward, size, v.uv.xy, frame.time,
    v.tint.rgb * v.color.rgb, v.emission_roughness.rgb, v.emission_roughness.a, v.finish.x, v.tint.a, 1.0, 0.0, v.uv.zw, v.color.rgb,
    SurfaceDirection(), SurfaceDirection(), vec2f(0.0))));
#end
#if OFFSET
  // The camera and a light see different levels of detail, which a recipe displaces differently. Setting the
  // shadow back from the light keeps one level from shading patches of the other.
  let from_light = unit(select(position, -transpose(view.matrix)[2].xyz, view.matrix[3].w > 0.0));
  position += from_light * (v.palette.w * f32(view.audience == 2u));
#end

  var out: Fragment;
#if IDENTIFIED
  out.first_id = v.first_id;
#end
  out.pixel = view.matrix * vec4f(position, 1.0);
#if STROKE
  // Each vertex of a point or a line comes four times, as the corners of a square on the screen. They cast no shadow.
  let corner = vec2f(vec2u(v.index & 1u, (v.index >> 1u) & 1u)) * 2.0 - 1.0;
  out.pixel += vec4f(corner * max(frame.size.y / 540.0, 1.5) / frame.size * out.pixel.w * f32(view.audience == 1u), 0.0, 0.0);
#end
#if TERRAIN
  // The land beyond is a backdrop: it hides its own far hills, and nothing else.
  out.pixel.z *= select(1.0, 1.0 / 65536.0, v.uv.y > 0.0);
#end
#if !SHAPE_ONLY|MASKED
  out.position = position;
  out.normal = normal;
  out.color = v.tint;
#if TERRAIN
  out.color = v.color;
  out.beyond = v.uv.xy;
#end
#if MODEL
  out.color *= vec4f(v.color.rgb, 1.0);
  out.vertex_alpha = v.color.a;
#end
#if TRANSMISSIVE
  out.mean_scale = sqrt((dot(v.row_x.xyz, v.row_x.xyz) + dot(v.row_y.xyz, v.row_y.xyz) + dot(v.row_z.xyz, v.row_z.xyz)) / 3.0);
#end
#if TANGENTS
  var tangent = v.tangent.xyz;
#if SKINNED
  tangent = vec4f(tangent, 0.0) * skin;
#end
  out.tangent = vec4f(unit(tangent * mat3x3f(v.row_x.xyz, v.row_y.xyz, v.row_z.xyz)), v.tangent.w);
#end
  out.emission_roughness = v.emission_roughness;
  out.finish = v.finish;
#if COLOR_MAP|RECIPE
  out.uv = v.uv;
#end
#if RECIPE
  out.local_position = v.position;
  out.local_normal = v.normal;
  out.size = size;
#if MODEL
  out.vertex_color = v.color.rgb;
#end
#if TERRAIN
  out.paint = u32(v.palette.x);
  out.size = vec3f(v.palette.y);
  out.local_position /= v.palette.y;
  out.uv = out.local_position.xzxz;
#end
#end
#end
  return out;
}
