// The steps of bloom and ambient occlusion that turn one or two images into another.
#include frame

@group(1) @binding(0) var source: texture_2d<f32>;
@group(1) @binding(1) var coarser: texture_2d<f32>;
@group(1) @binding(2) var clamping: sampler;
@group(1) @binding(3) var result: texture_storage_2d<rgba16float, write>;

fn center_of(id: vec3u) -> vec2f {
  return (vec2f(id.xy) + 0.5) / vec2f(textureDimensions(result));
}

fn around(image: texture_2d<f32>, uv: vec2f, texels: f32) -> mat4x3f {
  let reach = texels / vec2f(textureDimensions(image));
  return mat4x3f(
    textureSampleLevel(image, clamping, uv + reach, 0.0).rgb,
    textureSampleLevel(image, clamping, uv - reach, 0.0).rgb,
    textureSampleLevel(image, clamping, uv + vec2f(reach.x, -reach.y), 0.0).rgb,
    textureSampleLevel(image, clamping, uv - vec2f(reach.x, -reach.y), 0.0).rgb);
}

// What is brighter than white, held down so that one glint cannot flash across the picture.
fn excess(color: vec3f) -> vec3f {
  let peak = max(max(color.r, color.g), color.b) * frame.exposure;
  return color * (min(square(max(peak - 0.9, 0.0)) / (peak + 0.5), 14.0) / max(peak, 1e-4));
}

@compute @workgroup_size(8, 8)
fn extract(@builtin(global_invocation_id) id: vec3u) {
  let taps = around(source, center_of(id), 1.0);
  if all(id.xy < textureDimensions(result)) {
    textureStore(result, id.xy, vec4f((excess(taps[0]) + excess(taps[1]) + excess(taps[2]) + excess(taps[3])) * 0.25, 0.0));
  }
}

@compute @workgroup_size(8, 8)
fn shrink(@builtin(global_invocation_id) id: vec3u) {
  if all(id.xy < textureDimensions(result)) {
    textureStore(result, id.xy, vec4f(around(source, center_of(id), 1.0) * vec4f(0.25), 0.0));
  }
}

@compute @workgroup_size(8, 8)
fn spread(@builtin(global_invocation_id) id: vec3u) {
  let uv = center_of(id);
  let mixed = around(source, uv, 0.5) * vec4f(0.08) + around(coarser, uv, 0.7) * vec4f(0.17);
  if all(id.xy < textureDimensions(result)) {
    textureStore(result, id.xy, vec4f(mixed, 0.0));
  }
}

// Averages occlusion over the four by four pixels that its pattern repeats in, but not across edges.
@compute @workgroup_size(8, 8)
fn smooth_occlusion(@builtin(global_invocation_id) id: vec3u) {
  let last = vec2i(textureDimensions(source)) - 1;
  let distance = textureLoad(source, min(vec2i(id.xy), last), 0).g;
  var sum = vec2f(0.0);
  for (var i = 0; i < 16; i++) {
    let tap = textureLoad(source, clamp(vec2i(id.xy) + vec2i(i & 3, i >> 2u) - 2, vec2i(0), last), 0);
    sum += vec2f(tap.r, 1.0) * max(1.0 - abs(tap.g - distance) / (0.05 * abs(distance) + 0.02), 1e-4);
  }
  if all(id.xy < textureDimensions(result)) {
    textureStore(result, id.xy, vec4f(sum.x / sum.y));
  }
}
