// The entry point of a mesh's shader. The including file defines
//   fn shade(in: Fragment, front: bool) -> vec4f

// The normal and roughness that shade used.
var<private> shaded_normal: vec4f;

#if DEFERRED
#include quad

@group(6) @binding(0) var<storage> indices: array<u32>;

fn cross_2d(a: vec2f, b: vec2f) -> f32 {
  return a.x * b.y - a.y * b.x;
}

// Three invocations run the vertex stage for a corner each. Then all four shade their pixel's centre, inside the
// triangle or not, as the fragment stage would.
@compute @workgroup_size(64)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) invocation: u32) {
  let at = quad_pixel(group, invocation);
  let instance = job.first_instance + (at.id - job.first_id) / job.triangles;
  let triangle = (at.id - job.first_id) % job.triangles;
  // The last row of a visible instance begins with the first index of its level of detail.
  let first_index = vertex_buffer_1[instance * 32u + 28u];
  let corner = vertex(fetch_vertex(indices[first_index + triangle * 3u + min(invocation & 3u, 2u)], instance));

  let centre = vec2f(at.pixel) + 0.5;
  let seen = (centre / frame.size * 2.0 - 1.0) * vec2f(1.0, -1.0);
  let a = quadBroadcast(corner.pixel, 0u);
  let b = quadBroadcast(corner.pixel, 1u);
  let c = quadBroadcast(corner.pixel, 2u);
  let around = mat3x2f(a.xy - seen * a.w, b.xy - seen * b.w, c.xy - seen * c.w);
  let areas = vec3f(cross_2d(around[1], around[2]), cross_2d(around[2], around[0]), cross_2d(around[0], around[1]));
  let area = areas.x + areas.y + areas.z;
  var in = interpolate(corner, select(areas / area, vec3f(1.0 / 3.0), abs(area) < 1e-30));
  in.pixel = vec4f(centre, vec2f(in.pixel.z, 1.0) / in.pixel.w);

#if TWO_SIDED
  let light = shade(in, dot(areas, vec3f(a.w, b.w, c.w)) >= 0.0);
#else
  let light = shade(in, true);
#end
  store_light(at, light, shaded_normal);
}
#end
#if LISTED
#include append
#end
#if DEFERRED|LISTED
#else
struct Shaded {
  @location(0) light: vec4f,
#if NORMALS
  @location(1) normal: vec4f,
#end
#if MASKED
  @builtin(sample_mask) samples: u32,
#end
}

@fragment
fn fragment(in: Fragment, @builtin(front_facing) front: bool) -> Shaded {
  var out: Shaded;
  out.light = shade(in, front);
#if NORMALS
  out.normal = shaded_normal;
#end
#if MASKED
  out.samples = kept_samples;
#end
  return out;
}
#end
