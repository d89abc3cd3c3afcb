#include atmosphere

#if DEFERRED
#include quad

@compute @workgroup_size(64)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) invocation: u32) {
  let at = quad_pixel(group, invocation);
  store_light(at, shade(vec4f(vec2f(at.pixel) + 0.5, 0.0, 1.0)), vec4f(0.0));
}
#else
@vertex
fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
  return covering_corner(index);
}

@fragment
fn fragment(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
  return shade(pixel);
}
#end

fn starlight(direction: vec3f) -> f32 {
  let grid = direction * 110.0;
  var seed = fract(floor(grid) * vec3f(0.1031, 0.103, 0.0973));
  seed += dot(seed, seed.yxz + 33.33);
  let chance = fract((seed.x + seed.y) * seed.z);
  return saturate(1.0 - length(fract(grid) - 0.5) * 3.6) * square(saturate(chance * 14.0 - 13.0)) * 3.0;
}

// Lays one range of hills over what is behind it. Nearer ranges lie lower, and less haze hides them.
fn with_range(behind: vec3f, direction: vec3f, haze: vec3f, nearness: f32) -> vec3f {
  let around = unit(vec3f(direction.x, 0.0, direction.z)).xz * (0.3 - 0.17 * nearness) + nearness * 1.7;
  let relief = textureSampleLevel(noise, repeating, around, 0.0).r - 0.5;
  let below = 0.03 - nearness * (0.1 + 0.17 * nearness) + relief * (0.1 + 0.08 * nearness) - direction.y;
  let slopes = mix(frame.zenith * 0.5 + haze * 0.12, frame.ground * 0.75, nearness);
  // Mist lies in the valleys.
  let clear = (0.3 + 0.58 * nearness) * (1.0 - 0.4 * (1.0 - nearness * nearness) * saturate(below * 11.0));
  return mix(behind, mix(haze, slopes, clear * exp(-frame.fog * 25.0)), saturate(below * frame.size.y));
}

// Ranges of hills stand behind the land around a terrain. Both fade into haze at the horizon, where they meet.
fn distant_land(sky: vec3f, direction: vec3f, haze: vec3f) -> vec3f {
  let ranges = with_range(with_range(sky, direction, haze, 0.0), direction, haze, 0.33);
  return mix(haze, ranges, smoothstep(0.0, 0.035, direction.y));
}

fn shade(pixel: vec4f) -> vec4f {
#if CHANNEL
  return vec4f(vec3f(0.02), 0.0);
#else
  // An orthographic view has one direction for every pixel, so its backdrop borrows a narrow perspective.
  let slope = select(vec2f(0.2), half_extent(1.0), frame.perspective > 0.0) * (pixel.xy / frame.size * 2.0 - 1.0);
  let direction = unit(frame.forward + frame.right * slope.x - frame.up * slope.y);
#if SKY_IMAGE
  return vec4f(mix(min(pictured_sky(direction, 16.0), vec3f(200.0)), haze_color(direction), fog_share(direction * (14.0 / max(direction.y, 0.02)))), 0.0);
#else
  let sky = clouded_sky(direction);
  let from_sun = length(direction - frame.sun);
  let disc = saturate((0.016 - from_sun) * 400.0) * 6.0 + 0.00012 / (square(from_sun) + 0.0005);
  let lights = frame.sunlight * disc + starlight(direction) * frame.stars * saturate(direction.y * 5.0);
  let haze = haze_color(direction);
  let floor = vec3f(luminance(frame.ground)) * vec3f(0.3, 0.35, 0.42) + haze * 0.03;
  let plain = mix(floor, haze, 1.0 / (1.0 + 16.0 * abs(direction.y) + 260.0 * square(direction.y)));
  // Fog is a layer some tens of metres deep, so it thins towards the zenith.
  let fog = fog_share(direction * (14.0 / max(direction.y, 0.02)));
  let color = mix(select(plain, sky.rgb + lights * (1.0 - sky.a), direction.y > 0.0), haze, fog);
#if TERRAIN
  return vec4f(distant_land(color, direction, haze), 0.0);
#else
  return vec4f(color, 0.0);
#end
#end
#end
}
