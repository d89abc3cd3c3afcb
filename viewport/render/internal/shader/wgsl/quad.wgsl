// What a compute shader needs to shade the quads of one of bin.wgsl's bins, four invocations to a quad.
#include surface_id

// A bin's IDs begin with the first triangle of first_instance, and each instance has the same number of them.
struct Job { bin: u32, first_id: u32, first_instance: u32, triangles: u32 }
struct Bin { grid: vec3u, count: u32, start: u32 }

@group(5) @binding(0) var ids: IDs;
@group(5) @binding(1) var id_depth: Depths;
@group(5) @binding(2) var<uniform> job: Job;
@group(5) @binding(3) var<storage> bins: array<Bin>;
@group(5) @binding(4) var<storage> quads: array<u32>;
@group(5) @binding(5) var<storage, read_write> shaded: array<vec2u>;

// 1 where the neighbour in the quad lies to the right or below, and otherwise -1.
var<private> quad_side: vec2f;

struct QuadPixel {
  pixel: vec2u,
  id: u32,
  // A bit for each of the pixel's samples that has the ID. With none, the pixel only serves derivatives.
  samples: u32,
}

fn quad_pixel(group: vec3u, invocation: u32) -> QuadPixel {
  let bin = bins[job.bin];
  let number = (group.y * bin.grid.x + group.x) * 16u + invocation / 4u;
  let entry = quads[bin.start + min(number, bin.count - 1u)];
  let quad = vec2u(entry, entry >> 12u) & vec2u(0xfffu);
  let id = id_of(in_quad(quad, (entry >> 24u) & 3u), i32(entry >> 26u));
  let pixel = in_quad(quad, invocation & 3u);
  quad_side = 1.0 - 2.0 * vec2f(pixel & vec2u(1u));
  let samples = dot(vec4u(ids_at(pixel) == vec4u(id)), vec4u(1u, 2u, 4u, 8u)) & ((1u << SAMPLES) - 1u);
  return QuadPixel(pixel, id, select(0u, samples, number < bin.count));
}

fn store_shaded(pixel: vec2u, plane: u32, value: vec4f) {
  var sum = value;
#if TERRAIN
#if RECIPE
  sum += unpack_halves(shaded[shaded_index(pixel, plane)]);
#end
#end
  shaded[shaded_index(pixel, plane)] = pack_halves(sum);
}

fn store_light(at: QuadPixel, light: vec4f, normal: vec4f) {
  for (var i = 0u; i < SAMPLES; i++) {
    if ((at.samples >> i) & 1u) != 0u {
      store_shaded(at.pixel, i, light);
    }
  }
#if NORMALS
  if (at.samples & 1u) != 0u {
    store_shaded(at.pixel, SAMPLES, normal);
  }
#end
}
