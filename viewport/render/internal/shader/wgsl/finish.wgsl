// Turns light into the bytes of the picture, tightly packed so that reading them back is one copy.
#include frame

@group(1) @binding(0) var scene: texture_2d<f32>;
@group(1) @binding(1) var bloom: texture_2d<f32>;
@group(1) @binding(2) var occlusion: texture_2d<f32>;
@group(1) @binding(3) var clamping: sampler;
@group(1) @binding(4) var<storage, read_write> pixels: array<u32>;

// Leaves colours below the shoulder as authored. Above it they keep their hue and pale slowly, each channel in
// proportion to itself: adding white instead would turn orange to salmon.
fn tone_map(light: vec3f) -> vec3f {
  const SHOULDER = 0.7;
  const HEADROOM = 1.0 - SHOULDER;
  let peak = max(max(light.r, light.g), max(light.b, SHOULDER));
  let mapped = 1.0 - HEADROOM * HEADROOM / (peak + HEADROOM - SHOULDER);
  let hue = max(light / peak, vec3f(0.0));
  let excess = peak - mapped;
  return mapped * mix(hue, sqrt(sqrt(hue)), excess / (excess + 45.0));
}

// Square roots fit the sRGB curve to within half a level, and cost far less than a power.
fn encode_srgb(light: vec3f) -> vec3f {
  let a = sqrt(light);
  let b = sqrt(a);
  return select(0.6620027 * a + 0.6841221 * b - 0.3235836 * sqrt(b) - 0.0225411 * light, light * 12.92, light < vec3f(0.0031308));
}

fn grade(shown: vec3f) -> vec3f {
  let colored = saturate(mix(vec3f(luminance(shown)), shown, frame.saturation));
  let curved = mix(colored, colored * colored * (3.0 - 2.0 * colored), frame.contrast);
  return frame.lift + curved * (1.0 - frame.lift);
}

@compute @workgroup_size(32, 4)
fn finish(@builtin(global_invocation_id) id: vec3u) {
  let size = vec2u(frame.size);
  let lit = textureLoad(scene, min(id.xy, size - 1u), 0);
  var light = lit.rgb;
#if CHANNEL
  let shown = encode_srgb(saturate(light));
#else
  let uv = (vec2f(id.xy) + 0.5) / frame.size;
#if OCCLUSION
  light *= 1.0 - min(textureSampleLevel(occlusion, clamping, uv, 0.0).r * frame.occlusion, 0.9) * select(lit.a, 0.5, lit.a < 0.0);
#end
#if BLOOM
  light += textureSampleLevel(bloom, clamping, uv, 0.0).rgb * frame.bloom;
#end
  // Less than a level of noise hides the bands in a smooth sky.
  let dither = (fract(dot(vec2f(id.xy), vec2f(0.7548777, 0.5698403))) - 0.5) * (0.9 / 255.0);
  let shown = grade(encode_srgb(saturate(tone_map(light * frame.gain * frame.exposure)))) + dither;
#end
  if all(id.xy < size) {
    pixels[id.y * size.x + id.x] = pack4x8unorm(vec4f(shown, 1.0));
  }
}

// Draws a line just outside each area of one colour in the outline mask, which is bound as the scene.
@compute @workgroup_size(32, 4)
fn outline(@builtin(global_invocation_id) id: vec3u) {
  let at = id.xy + frame.outline_origin;
  let uv = (vec2f(at) + 0.5) / frame.size;
  let own = textureSampleLevel(scene, clamping, uv, 0.0);
  let reach = (frame.line_width + 0.35) / frame.size;
  let taps = mat4x4f(
    textureSampleLevel(scene, clamping, uv + reach, 0.0),
    textureSampleLevel(scene, clamping, uv - reach, 0.0),
    textureSampleLevel(scene, clamping, uv + vec2f(reach.x, -reach.y), 0.0),
    textureSampleLevel(scene, clamping, uv - vec2f(reach.x, -reach.y), 0.0));
  let near = taps * vec4f(1.0);
  let color = near.rgb / max(near.a, 1e-3);
  let coverage = mix(saturate(near.a * 1.2), saturate(length(color - own.rgb) * 12.0 - 0.5), own.a);
  if coverage > 0.0 && all(at < vec2u(frame.size)) {
    let index = at.y * u32(frame.size.x) + at.x;
    pixels[index] = pack4x8unorm(vec4f(mix(unpack4x8unorm(pixels[index]).rgb, encode_srgb(mix(color, own.rgb, own.a)), coverage), 1.0));
  }
}
