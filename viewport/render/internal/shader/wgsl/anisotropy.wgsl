// Reads an image along the length of a pixel's footprint, on a driver whose samplers do not.
#include frame

#if OWN_ANISOTROPY
struct Footprint { first: vec2f, step: vec2f, width: vec2f, taps: f32 }

fn footprint_of(uv: vec2f, size: vec2f) -> Footprint {
  let across = dpdx(uv);
  let down = dpdy(uv);
  let lengths = vec2f(length(across * size), length(down * size));
  let along = select(down, across, lengths.x > lengths.y);
  let taps = clamp(round(max(lengths.x, lengths.y) / max(min(lengths.x, lengths.y), 1.0)), 1.0, max(view.taps, 1.0));
  return Footprint(uv - along * (0.5 - 0.5 / taps), along / taps, select(across, down, lengths.x > lengths.y), taps);
}
#end

fn sample_map(map: texture_2d<f32>, filtering: sampler, uv: vec2f) -> vec4f {
#if OWN_ANISOTROPY
  let f = footprint_of(uv, vec2f(textureDimensions(map)));
  var sum = vec4f(0.0);
  var tap = 0.0;
  loop {
    sum += textureSampleGrad(map, filtering, f.first + f.step * tap, f.step, f.width);
    tap += 1.0;
    continuing { break if !(tap < f.taps); }
  }
  return sum / f.taps;
#else
  return textureSample(map, filtering, uv);
#end
}

fn sample_layer(maps: texture_2d_array<f32>, filtering: sampler, uv: vec2f, layer: u32) -> vec4f {
#if OWN_ANISOTROPY
  let f = footprint_of(uv, vec2f(textureDimensions(maps)));
  var sum = vec4f(0.0);
  var tap = 0.0;
  loop {
    sum += textureSampleGrad(maps, filtering, f.first + f.step * tap, layer, f.step, f.width);
    tap += 1.0;
    continuing { break if !(tap < f.taps); }
  }
  return sum / f.taps;
#else
  return textureSample(maps, filtering, uv, layer);
#end
}
