// The host of a compute shader that evaluates recipes without drawing. compute.go packs the buffers.

@group(0) @binding(0) var<storage, read> data: array<vec4f>;
@group(0) @binding(1) var<storage, read> samples: array<array<vec4f, 19>>;
// Each image has a start, a width and a height at the front; its RGBA texels lie further on.
@group(0) @binding(2) var<storage, read> images: array<u32>;

fn surface_data(index: u32) -> vec4f {
  return data[index];
}

fn texel(start: u32, size: vec2i, at: vec2i) -> vec4f {
  let wrapped = (at + size) % size;
  return unpack4x8unorm(images[start + u32(wrapped.y * size.x + wrapped.x)]);
}

fn surface_image(index: u32, uv: vec2f) -> vec4f {
  let start = images[index * 3u];
  let size = max(vec2i(i32(images[index * 3u + 1u]), i32(images[index * 3u + 2u])), vec2i(1));
  let position = (uv - floor(uv)) * vec2f(size) - 0.5;
  let at = vec2i(floor(position));
  let t = position - floor(position);
  return mix(
    mix(texel(start, size, at), texel(start, size, at + vec2i(1, 0)), t.x),
    mix(texel(start, size, at + vec2i(0, 1)), texel(start, size, at + vec2i(1, 1)), t.x), t.y);
}

fn surface_image_level0(index: u32, uv: vec2f) -> vec4f {
  return surface_image(index, uv);
}

fn sample_input(index: u32) -> SurfaceInput {
  let s = samples[index];
  return SurfaceInput(
    s[0].xyz, s[1].xyz, s[2].xyz, s[3].xyz, s[4].xyz, s[5].xyz, s[8].xy, s[8].zw,
    s[6].xyz, s[7].xyz, s[2].w, s[3].w, s[4].w, s[5].w, s[6].w, s[10].xy, s[9].xyz,
    SurfaceDirection(s[11].xyz, s[12].xyz, s[13].xyz, s[14].xyz), SurfaceDirection(s[15].xyz, s[16].xyz, s[17].xyz, s[18].xyz), s[10].zw);
}
