// Keeps what recipes made of each sample, in eight 16-bit numbers, for as long as the camera and their objects rest.
#include material

struct CachedSample {
  // The depth at the pixel's centre, which tells the surfaces of one pixel apart, then colour and roughness.
  @location(0) first: vec4u,
  // The normal with metalness and occlusion, then emission.
  @location(1) second: vec4u,
}

fn split_words(words: vec2u) -> vec4u {
  return (words.xxyy >> vec4u(0u, 16u, 0u, 16u)) & vec4u(0xffffu);
}

fn join_words(halves: vec4u) -> vec2u {
  return halves.xz | (halves.yw << vec2u(16u));
}

// Folds the lower half of an octahedron over the upper, or back.
fn folded(v: vec2f) -> vec2f {
  return (1.0 - abs(v.yx)) * select(vec2f(-1.0), vec2f(1.0), v >= vec2f(0.0));
}

fn cache_sample(m: Material, depth: f32) -> CachedSample {
  let on_octahedron = m.normal / dot(abs(m.normal), vec3f(1.0));
  let normal = select(on_octahedron.xy, folded(on_octahedron.xy), on_octahedron.z < 0.0);
  let finish = vec4u(saturate(vec4f(normal * 0.5 + 0.5, m.metalness, m.occlusion)) * vec4f(1022.0, 1022.0, 63.0, 63.0) + 0.5);
  // Nine bits for each channel, and five for an exponent that they share.
  let light = clamp(m.emission, vec3f(0.0), vec3f(6e4));
  let exponent = max(bitcast<u32>(max(light.r, max(light.g, light.b))) >> 23u, 111u) - 111u;
  let emission = vec4u(min(vec3u(light * bitcast<f32>((151u - exponent) << 23u) + 0.5), vec3u(511u)), exponent);
  return CachedSample(
    split_words(vec2u(bitcast<u32>(depth), pack4x8unorm(vec4f(sqrt(saturate(m.color)), m.roughness)))),
    split_words(vec2u(dot(finish << vec4u(0u, 10u, 20u, 26u), vec4u(1u)), dot(emission << vec4u(0u, 9u, 18u, 27u), vec4u(1u)))));
}

#if CACHED
#if MULTISAMPLED
@group(4) @binding(0) var cache_first: texture_multisampled_2d<u32>;
@group(4) @binding(1) var cache_second: texture_multisampled_2d<u32>;
#else
@group(4) @binding(0) var cache_first: texture_2d<u32>;
@group(4) @binding(1) var cache_second: texture_2d<u32>;
#end

// Replaces the best match so far, whose z is its sample, if another sample's depth is nearer to the fragment's.
fn better_match(best: vec3u, pixel: vec4f, sample: i32) -> vec3u {
  let other = join_words(textureLoad(cache_first, vec2u(pixel.xy), sample));
  return select(best, vec3u(other, u32(sample)), abs(bitcast<f32>(other.x) - pixel.z) < abs(bitcast<f32>(best.x) - pixel.z));
}

fn cached_material(pixel: vec4f, facing: vec3f) -> Material {
  var first = vec3u(join_words(textureLoad(cache_first, vec2u(pixel.xy), 0)), 0u);
#if MULTISAMPLED
  first = better_match(better_match(better_match(first, pixel, 1), pixel, 2), pixel, 3);
#end
  let second = join_words(textureLoad(cache_second, vec2u(pixel.xy), i32(first.z)));
  let color = unpack4x8unorm(first.y);
  let finish = vec4f((vec4u(second.x) >> vec4u(0u, 10u, 20u, 26u)) & vec4u(1023u, 1023u, 63u, 63u)) / vec4f(511.0, 511.0, 63.0, 63.0);
  let across = finish.xy - 1.0;
  let up = 1.0 - abs(across.x) - abs(across.y);
  var m: Material;
  m.color = color.rgb * color.rgb;
  m.alpha = 1.0;
  m.emission = vec3f((vec3u(second.y) >> vec3u(0u, 9u, 18u)) & vec3u(511u)) * bitcast<f32>((103u + (second.y >> 27u)) << 23u);
  m.roughness = color.a;
  m.normal = unit(vec3f(select(across, folded(across), up < 0.0), up));
  m.metalness = finish.z;
  m.facing = facing;
  m.occlusion = finish.w;
  return m;
}
#else
@fragment
fn fragment(in: Fragment, @builtin(front_facing) front: bool) -> CachedSample {
  return cache_sample(material_at(in, front), in.pixel.z);
}
#end
