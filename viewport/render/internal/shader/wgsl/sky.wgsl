#include atmosphere

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
  return covering_corner(index);
}

fn starlight(direction: vec3f) -> f32 {
  let grid = direction * 110.0;
  var seed = fract(floor(grid) * vec3f(0.1031, 0.103, 0.0973));
  seed += dot(seed, seed.yxz + 33.33);
  let chance = fract((seed.x + seed.y) * seed.z);
  return saturate(1.0 - length(fract(grid) - 0.5) * 3.6) * square(saturate(chance * 14.0 - 13.0)) * 3.0;
}

@fragment
fn fragment(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
#if CHANNEL
  return vec4f(vec3f(0.02), 0.0);
#else
  // An orthographic view has one direction for every pixel, so its backdrop borrows a narrow perspective.
  let slope = select(vec2f(0.2), half_extent(1.0), frame.perspective > 0.0) * (pixel.xy / frame.size * 2.0 - 1.0);
  let direction = unit(frame.forward + frame.right * slope.x - frame.up * slope.y);
  let sky = clouded_sky(direction);
  let from_sun = length(direction - frame.sun);
  let disc = saturate((0.016 - from_sun) * 400.0) * 6.0 + 0.00012 / (square(from_sun) + 0.0005);
  let lights = frame.sunlight * disc + starlight(direction) * frame.stars * saturate(direction.y * 5.0);
  let haze = haze_color(direction);
  let land = mix(frame.ground * 0.8 + haze * 0.1, haze, 1.0 / (1.0 + 14.0 * abs(direction.y) + 90.0 * square(direction.y)));
  let color = select(land, sky.rgb + lights * (1.0 - sky.a), direction.y > 0.0);
  // Fog is a layer some tens of metres deep, so it thins towards the zenith.
  let fog = 1.0 - exp(-frame.fog * 18.0 / max(direction.y, 0.02));
  return vec4f(mix(color, haze, fog), 0.0);
#end
}
