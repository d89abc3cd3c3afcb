// The sun and the lamps. The including file says how its surface answers one light, by defining
//   fn respond(point: Point, to_light: vec3f) -> vec3f
// so every shading model sees the same lights, falloff and shadows.
#include ambient
#include shadow
#include cluster_grid

@group(1) @binding(3) var clusters: texture_2d<u32>;

struct Point {
  position: vec3f,
  normal: vec3f,
  // The normal before maps and bumps, which shadows are measured along.
  facing: vec3f,
  to_eye: vec3f,
  diffuse: vec3f,
  // The reflectance head on, and at a grazing angle.
  specular: vec3f,
  grazing: f32,
  roughness: f32,
  shadowed: f32,
}

fn fresnel(point: Point, cosine: f32) -> vec3f {
  let edge = 1.0 - saturate(cosine);
  return mix(point.specular, vec3f(point.grazing), square(square(edge)) * edge);
}

// GGX with Hammon's visibility term.
fn microfacets(point: Point, to_light: vec3f) -> vec3f {
  let half = unit(to_light + point.to_eye);
  let lit = saturate(dot(point.normal, to_light));
  let seen = max(dot(point.normal, point.to_eye), 1e-3);
  let alpha = square(point.roughness);
  let spread = square(saturate(dot(point.normal, half))) * (alpha * alpha - 1.0) + 1.0;
  let highlight = alpha * alpha / max(2.0 * spread * spread * mix(2.0 * lit * seen, lit + seen, alpha), 1e-12);
  return (point.diffuse + fresnel(point, dot(to_light, half)) * min(highlight, 2000.0)) * (lit / PI);
}

fn lamp_light(point: Point, lamp: u32, shadows: bool) -> vec3f {
  let sphere = table_at(lamp * 4u);
  let color = table_at(lamp * 4u + 1u);
  let offset = sphere.xyz - point.position;
  let squared = dot(offset, offset);
  let to_light = offset * inverseSqrt(max(squared, 1e-12));
  var strength = square(saturate(1.0 - square(squared * sphere.w))) / (squared + 0.04);
#if SPOTS
  let axis = table_at(lamp * 4u + 2u);
  strength *= square(saturate(dot(axis.xyz, -to_light) * axis.w + color.w));
#end
#if LAMP_SHADOWS
  if shadows {
    strength *= mix(1.0, lamp_visibility(table_at(lamp * 4u + 3u), point.position, -offset, point.facing), point.shadowed);
  }
#end
  return respond(point, to_light) * color.rgb * strength;
}

// The test comes last because a software driver would run the body once more after a leading test fails.
fn light_of_lamps(point: Point, first: u32, lamps: u32, shadows: bool) -> vec3f {
  var light = vec3f(0.0);
  var left = lamps;
  if left != 0u {
    loop {
      light += lamp_light(point, first + countTrailingZeros(left), shadows);
      left &= left - 1u;
      continuing { break if left == 0u; }
    }
  }
  return light;
}

fn direct_light(point: Point) -> vec3f {
  var light = respond(point, frame.sun) * frame.sunlight * mix(1.0, sun_visibility(point.position, point.facing), point.shadowed);
#if LAMPS
  var cell = cluster_of(point.position);
  // The loop ends by the cell. Given a test on uniforms alone, Mesa 22's lavapipe compiles the shader again in every frame.
  loop {
    let first = cell.y / CLUSTERS.z * 32u;
    var reaching = textureLoad(clusters, cell, 0).r;
#if LAMP_SHADOWS
    // Lamps with shadows come first in the table.
    let count = max(frame.shadowed_lamps, first) - first;
    let shadowed = select((1u << count) - 1u, ~0u, count >= 32u);
    light += light_of_lamps(point, first, reaching & shadowed, true);
    reaching &= ~shadowed;
#end
    light += light_of_lamps(point, first, reaching, false);
    cell.y += CLUSTERS.z;
    continuing { break if cell.y / CLUSTERS.z * 32u >= frame.lamps; }
  }
#end
  return light;
}

// Keeps every pixel finite and well inside a half float, so that bloom has nothing bad to spread.
fn bounded(color: vec3f) -> vec3f {
  return min(max(color, vec3f(0.0)), vec3f(200.0));
}
