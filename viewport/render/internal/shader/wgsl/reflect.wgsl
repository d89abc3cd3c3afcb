// Screen-space reflections. A polished pixel has a negative alpha: the share of the mirrored light that it shows.
#include ambient
#include screen_ray

@group(3) @binding(0) var source: texture_2d<f32>;
@group(3) @binding(2) var clamping: sampler;
@group(3) @binding(3) var result: texture_storage_2d<rgba16float, write>;

fn position_at(pixel: vec2i) -> vec3f {
  let seen = seen_at(pixel);
  return frame.right * seen.x - frame.up * seen.y + frame.forward * seen.z;
}

fn reflected(pixel: vec2i, own: vec4f) -> vec3f {
  let position = position_at(pixel);
  let across = seen_normal(pixel, seen_at(pixel));
  let normal = frame.right * across.x - frame.up * across.y + frame.forward * across.z;
  let direction = reflect(-towards_eye(position), normal);
  // The depth buffer does not show what lies towards the eye, and starting off the surface keeps it from meeting itself.
  let onwards = saturate(dot(direction, frame.forward) * 3.0 + 1.0);
  let start = position + normal * (0.002 + 3.0 * half_extent(dot(position, frame.forward)).y / frame.size.y);
  let met = screen_ray(start, direction, 0.04, 1.2);
  let before = mirrored_light(surroundings(position, normal, normal), position, direction, 0.12);
  // Metal tints what it mirrors as it tinted what it showed before.
  let share = -own.a;
  let tint = mix(vec3f(share), min(own.rgb / (before + 1e-4), vec3f(1.0)), smoothstep(0.35, 0.6, share));
  let light = textureSampleLevel(source, clamping, met.xy, 0.0).rgb;
  return max(own.rgb + (min(light, vec3f(30.0)) - before) * tint * (met.z * onwards), own.rgb * (1.0 - met.z));
}

// At the rim of a polished surface, a pixel's depth may be that of what is beside it. A neighbour then stands in.
fn most_polished(pixel: vec2i, alpha: f32) -> vec2i {
  var best = pixel;
  var least = alpha * 1.15;
  for (var i = 0; i < 4; i++) {
    let other = clamp(pixel + vec2i(i & 1, 1 - (i & 1)) * ((i & 2) - 1), vec2i(0), vec2i(frame.size) - 1);
    let value = textureLoad(source, other, 0).a;
    best = select(best, other, value < least);
    least = min(least, value);
  }
  return best;
}

@compute @workgroup_size(32, 4)
fn keep(@builtin(global_invocation_id) id: vec3u) {
  let pixel = min(id.xy, vec2u(frame.size) - 1u);
  textureStore(result, pixel, textureLoad(source, pixel, 0));
}

@compute @workgroup_size(8, 8)
fn mirror(@builtin(global_invocation_id) id: vec3u) {
  let pixel = min(vec2i(id.xy) + vec2i(frame.polished_corner.xy), vec2i(frame.size) - 1);
  let light = textureLoad(source, pixel, 0);
  if light.a < -0.005 {
    textureStore(result, pixel, vec4f(reflected(most_polished(pixel, light.a), light), light.a));
  }
}
