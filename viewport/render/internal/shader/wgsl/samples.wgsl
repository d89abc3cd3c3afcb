// How the frame's samples are laid out, in its targets and in the buffer that shading in compute fills.
#include frame

#if MULTISAMPLED
const SAMPLES = 4u;
alias Samples = texture_multisampled_2d<f32>;
#else
const SAMPLES = 1u;
alias Samples = texture_2d<f32>;
#end

// With one sample to a pixel, all four columns are that one.
fn samples_at(image: Samples, pixel: vec2u) -> mat4x4f {
#if MULTISAMPLED
  return mat4x4f(textureLoad(image, pixel, 0), textureLoad(image, pixel, 1), textureLoad(image, pixel, 2), textureLoad(image, pixel, 3));
#else
  let only = textureLoad(image, pixel, 0);
  return mat4x4f(only, only, only, only);
#end
}

// Light is kept in one plane for each sample, and normals in the plane after those.
fn shaded_index(pixel: vec2u, plane: u32) -> u32 {
  let size = vec2u(frame.size);
  return (plane * size.y + pixel.y) * size.x + pixel.x;
}

fn pack_halves(v: vec4f) -> vec2u {
  return vec2u(pack2x16float(v.xy), pack2x16float(v.zw));
}

fn unpack_halves(bits: vec2u) -> vec4f {
  return vec4f(unpack2x16float(bits.x), unpack2x16float(bits.y));
}
