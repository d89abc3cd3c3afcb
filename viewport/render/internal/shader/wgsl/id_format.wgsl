// What is stored for an ID. A target of one 32-bit number cannot be multisampled on every adapter.
fn id_texel(id: u32) -> vec2u {
  return vec2u(id & 0xffffu, id >> 16u);
}

// A blade of grass is lit already. Among IDs its light takes an ID's place, with the top bit set.
const BLADE = 1u << 31u;

// Blades darken towards their roots already, so ambient occlusion takes little from them.
const BLADE_OCCLUSION = 0.12;

// Nine bits for each channel, and four for an exponent that they share.
fn pack_blade(light: vec3f) -> u32 {
  let exponent = max(bitcast<u32>(max(light.r, max(light.g, light.b))) >> 23u, 116u) - 116u;
  let levels = vec3u(light * bitcast<f32>((146u - exponent) << 23u));
  return BLADE | (exponent << 27u) | (levels.b << 18u) | (levels.g << 9u) | levels.r;
}

fn unpack_blade(bits: u32) -> vec4f {
  let levels = (vec3u(bits) >> vec3u(0u, 9u, 18u)) & vec3u(511u);
  return vec4f((vec3f(levels) + 0.5) * bitcast<f32>((108u + ((bits >> 27u) & 15u)) << 23u), BLADE_OCCLUSION);
}
