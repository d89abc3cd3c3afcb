// Reads the light of the solids, sample by sample.
#include samples

@group(1) @binding(0) var solids: Samples;
// What the transparent pass drew apart from the solids: light, and the share of what lies behind that shows.
// To resolve_normals it is the normals.
@group(1) @binding(1) var overlay: Samples;
@group(1) @binding(2) var<storage> shaded: array<vec2u>;
@group(1) @binding(3) var result: texture_storage_2d<rgba16float, write>;

const MEAN = vec4f(0.25);

fn shaded_at(pixel: vec2u, plane: u32) -> vec4f {
  return unpack_halves(shaded[shaded_index(pixel, plane)]);
}

fn solids_at(pixel: vec2u) -> mat4x4f {
#if DEFERRED
  return mat4x4f(shaded_at(pixel, 0u), shaded_at(pixel, 1u % SAMPLES), shaded_at(pixel, 2u % SAMPLES), shaded_at(pixel, 3u % SAMPLES));
#else
  return samples_at(solids, pixel);
#end
}

fn laid_over(top: vec4f, under: vec4f) -> vec4f {
  return vec4f(top.rgb, 0.0) + under * top.a;
}

fn with_overlay(under: mat4x4f, pixel: vec2u) -> mat4x4f {
  let top = samples_at(overlay, pixel);
  return mat4x4f(laid_over(top[0], under[0]), laid_over(top[1], under[1]), laid_over(top[2], under[2]), laid_over(top[3], under[3]));
}
