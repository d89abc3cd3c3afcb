// One description of the sky serves the backdrop, ambient light, reflections and fog, so they always match.
#include frame

#if SKY_IMAGE
// An equirectangular panorama whose last mip levels are blurred, down to the light on a matte surface at 16 texels across.
@group(1) @binding(8) var sky_image: texture_2d<f32>;

// Sharpness is how many levels above the last to read. Until the image has loaded, this is the plain sky.
fn pictured_sky(direction: vec3f, sharpness: f32) -> vec3f {
  let rows = 8.0 * exp2(floor(min(sharpness, frame.sky_levels)));
  let down = clamp(acos(clamp(direction.y, -1.0, 1.0)) / PI, 0.5 / rows, 1.0 - 0.5 / rows);
  let uv = vec2f(atan2(direction.x, 1e-9 - direction.z) / (2.0 * PI) + 0.5 - frame.sky_turn, down);
  let pictured = textureSampleLevel(sky_image, repeating, uv, max(frame.sky_levels - sharpness, 0.0)).rgb * frame.sky_scale;
  return select(frame.skylight, pictured, frame.sky_levels > 0.0);
}
#end

fn sky_above(direction: vec3f, blur: f32) -> vec3f {
  let low = square(1.0 - saturate(direction.y));
  let sunward = square(square(dot(direction, frame.glow_direction) * 0.5 + 0.5));
  return mix(frame.zenith, frame.horizon, mix(low * low, 0.4, blur)) + frame.glow * (sunward * (0.2 + 0.8 * low));
}

fn sky_irradiance(normal: vec3f) -> vec3f {
#if SKY_IMAGE
  return pictured_sky(unit(normal), 0.0) * frame.ambient;
#else
  let sunward = square(dot(normal, frame.glow_direction) * 0.5 + 0.5);
  return (mix(frame.ground, frame.skylight, normal.y * 0.5 + 0.5) + frame.glow * (sunward * 0.22)) * frame.ambient;
#end
}

// A smooth wave between -1 and 1 with a period of 1, far cheaper than sin on software drivers.
fn wave(x: vec2f) -> vec2f {
  let ramp = abs(fract(x) * 2.0 - 1.0);
  return ramp * ramp * (6.0 - 4.0 * ramp) - 1.0;
}

// Polished metal only reads as metal with something to mirror, so reflections get banks of cloud and a skyline.
fn sky_reflection(direction: vec3f, roughness: f32) -> vec3f {
  let blur = roughness * roughness;
#if SKY_IMAGE
  // The sharper levels show the sun, whose highlight comes from its direct light.
  return pictured_sky(unit(direction), clamp(-0.9 * log2(blur) - 0.6, 0.0, 4.0)) * frame.ambient;
#else
  let swirl = wave(direction.xz * 0.83 + direction.y * vec2f(0.9, -0.7) + vec2f(0.1, 0.35));
  let bank = saturate(0.55 + swirl.x * swirl.y * 1.1 * square(1.0 - roughness));
  let clear = sky_above(direction, blur);
  let cloud = luminance(frame.horizon) * vec3f(1.5, 1.42, 1.3) + frame.glow * 0.3;
  let above = mix(mix(clear, vec3f(luminance(clear) * 1.45), 0.75), cloud, bank * (0.5 + 0.5 * frame.clouds));
  let skyline = direction.y - (0.05 + 0.035 * (swirl.x - swirl.y)) * (1.0 - roughness);
  let below = mix(frame.ground, luminance(frame.ground) * vec3f(1.15, 1.0, 0.8), 0.6) * (0.42 - 0.7 * direction.y);
  return mix(below, above, saturate(0.5 + skyline / (0.03 + 2.0 * blur))) * frame.ambient;
#end
}

fn haze_color(direction: vec3f) -> vec3f {
  return mix(sky_above(vec3f(direction.x, 0.0, direction.z), 0.0), frame.fog_color, frame.fog_tinted);
}

// Fog gathers slowly at first, so that a thin haze leaves nearby colours their depth.
fn fog_share(position: vec3f) -> f32 {
  let depth = frame.fog * length(position);
  return 1.0 - exp(-depth * depth / (depth + 0.4));
}

// Coverage is the alpha that color is premultiplied by.
fn fogged(color: vec3f, position: vec3f, coverage: f32) -> vec3f {
#if FOG
  return mix(color, haze_color(unit(position)) * coverage, fog_share(position));
#else
  return color;
#end
}

// The sky with its clouds, and how much of it they cover.
fn clouded_sky(direction: vec3f) -> vec4f {
  let overhead = direction.xz / (abs(direction.y) + 0.16) * 0.085 + vec2f(0.31, 0.12);
  let broad = textureSampleLevel(noise, repeating, overhead, 0.0).r;
  let fine = textureSampleLevel(noise, repeating, overhead * 3.7, 0.0).g;
  let sunward = textureSampleLevel(noise, repeating, overhead + frame.sun.xz * 0.012, 0.0).r;
  let thickness = broad * 0.85 + fine * 0.15 - mix(0.78, 0.12, sqrt(frame.clouds) * 0.5 + frame.clouds * 0.5);
  let cover = smoothstep(0.0, 0.17, thickness) * smoothstep(0.0, 0.14, direction.y) * saturate(frame.clouds * 20.0);
  let lit = saturate(0.8 + (broad - sunward) * 4.5 - thickness * 1.6);
  let near_sun = square(square(dot(direction, frame.glow_direction) * 0.5 + 0.5));
  let shade = mix(frame.horizon, frame.zenith, 0.3) * 0.55 + luminance(frame.horizon) * 0.22;
  let bright = frame.horizon * 0.35 + luminance(frame.horizon) * 0.55 + min(frame.sunlight, vec3f(5.0)) * 0.11 + frame.glow * (0.2 + 0.8 * near_sun);
  return vec4f(mix(sky_above(direction, 0.0), mix(shade, bright, lit), cover), cover);
}
