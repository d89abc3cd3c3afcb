#include frame

@group(1) @binding(0) var sun_shadows: texture_depth_2d_array;
@group(1) @binding(1) var lamp_shadows: texture_depth_2d_array;
@group(1) @binding(2) var comparing: sampler_comparison;

const SUN_MAP_SIZE = 2048.0;
const ATLAS_SIZE = 4096.0;
const LAMP_NEAR = 0.05;
// Each face of a lamp sees a little past 90 degrees, so filtering never reaches its edge.
const LAMP_FACE_ZOOM = 0.96;

fn filtered_shadow(maps: texture_depth_2d_array, uv: vec2f, layer: i32, depth: f32, texel: f32) -> f32 {
#if SOFT_SHADOWS
  let a = vec2f(0.75, 0.35) * texel;
  let b = vec2f(-a.y, a.x);
  return 0.25 * (textureSampleCompareLevel(maps, comparing, uv + a, layer, depth)
    + textureSampleCompareLevel(maps, comparing, uv - a, layer, depth)
    + textureSampleCompareLevel(maps, comparing, uv + b, layer, depth)
    + textureSampleCompareLevel(maps, comparing, uv - b, layer, depth));
#else
  return textureSampleCompareLevel(maps, comparing, uv, layer, depth);
#end
}

fn cascade_reach(cascade: vec4f, at: vec2f) -> f32 {
  let away = abs(at - cascade.xy);
  return max(away.x, away.y) * cascade.z;
}

fn to_sun_space(v: vec4f) -> vec3f {
  return vec3f(dot(frame.shadow_axes[0], v), dot(frame.shadow_axes[1], v), dot(frame.shadow_axes[2], v));
}

// The camera may draw a coarser mesh than a light did, which lies within the finer one by up to this much.
fn coarseness(position: vec3f) -> f32 {
  return view.tolerance.x * dot(position, frame.forward) + view.tolerance.y;
}

fn sun_visibility(position: vec3f, normal: vec3f) -> f32 {
#if SUN_SHADOWS
  let at = to_sun_space(vec4f(position + normal * coarseness(position), 1.0));
  var cascade = frame.cascades[3];
  cascade = select(cascade, frame.cascades[2], cascade_reach(frame.cascades[2], at.xy) < 0.495);
  cascade = select(cascade, frame.cascades[1], cascade_reach(frame.cascades[1], at.xy) < 0.495);
  cascade = select(cascade, frame.cascades[0], cascade_reach(frame.cascades[0], at.xy) < 0.495);
  // Stepping off the surface by a texel or two keeps it from shadowing itself.
  let lifted = at + to_sun_space(vec4f(normal * 1.5 + frame.sun * 0.6, 0.0)) / (cascade.z * SUN_MAP_SIZE);
  let uv = (lifted.xy - cascade.xy) * vec2f(cascade.z, -cascade.z) + 0.5;
  let lit = filtered_shadow(sun_shadows, uv, i32(cascade.w), saturate(lifted.z), 1.0 / SUN_MAP_SIZE);
  return max(lit, saturate(cascade_reach(frame.cascades[3], at.xy) * 100.0 - 48.5));
#else
  return 1.0;
#end
}

// Place is a directional lamp's layer, the metres of its texels negated, and its number. It is zero if there is no map.
fn beam_visibility(place: vec4f, position: vec3f, to_light: vec3f, normal: vec3f) -> f32 {
  let lifted = vec4f(position + normal * coarseness(position) - (normal * 1.5 + to_light * 0.6) * place.y, 1.0);
  let first = u32(place.z) * 3u;
  let at = lifted * mat3x4f(frame.beam_axes[first], frame.beam_axes[first + 1u], frame.beam_axes[first + 2u]);
  let beyond = saturate(max(abs(at.x - 0.5), abs(at.y - 0.5)) * 100.0 - 48.5);
  return max(filtered_shadow(sun_shadows, at.xy, i32(place.x), saturate(at.z), 1.0 / SUN_MAP_SIZE), max(beyond, step(0.0, place.y)));
}

// Place is a lamp's first tile in the atlas, and a tile's share of its side. The six face +X, -X, +Y, -Y, +Z and -Z.
fn lamp_visibility(place: vec4f, position: vec3f, from_lamp: vec3f, normal: vec3f) -> f32 {
#if BEAM_SHADOWS
  if place.y <= 0.0 {
    return beam_visibility(place, position, unit(-from_lamp), normal);
  }
#end
  let v = from_lamp + normal * max(length(from_lamp) * 5.0 / (place.y * ATLAS_SIZE), coarseness(position));
  let size = abs(v);
  var face = select(vec4f(v.yzx, 0.0), vec4f(v.zxy, 2.0), size.y > size.x);
  face = select(face, vec4f(v.xyz, 4.0), size.z > max(size.x, size.y));
  let distance = max(abs(face.z), LAMP_NEAR);
  let uv = vec2f(-face.x * sign(face.z), -face.y) * (0.5 * LAMP_FACE_ZOOM / distance) + 0.5;
  let along = (place.x + face.w + f32(face.z < 0.0)) * place.y;
  let corner = vec2f(fract(along), floor(along) * place.y);
  return filtered_shadow(lamp_shadows, corner + uv * place.y, 0, LAMP_NEAR * 1.003 / distance, 1.0 / ATLAS_SIZE);
}
