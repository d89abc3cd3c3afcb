// An instance's colour is that of deep water, and its emission holds the clarity and the ripples.
#include vertex
#include lighting
#include screen_ray

fn respond(point: Point, to_light: vec3f) -> vec3f {
  return microfacets(point, to_light);
}

fn ripple_slope(world: vec2f) -> vec2f {
  let broad = textureSample(noise, repeating, world * 0.09 + frame.phase * vec2f(7.0, 4.0)).ba;
  let fine = textureSample(noise, repeating, world.yx * 0.23 + frame.phase * vec2f(11.0, -13.0)).ab;
  return (broad - 0.5) + (fine - 0.5) * 0.8;
}

// Ripples focus sunlight into lines, where two drifting noises cross their middles. The mean is about 1.
fn caustics(world: vec2f) -> f32 {
  let first = textureSample(noise, repeating, world * 0.17 + frame.phase * vec2f(13.0, 6.0)).ba - 0.5;
  let second = textureSample(noise, repeating, world.yx * 0.15 + frame.phase * vec2f(-9.0, 11.0)).ba - 0.5;
  let lines = saturate(1.0 - abs(first + second.yx) * 9.0);
  return 0.74 + dot(lines * lines, vec2f(1.0));
}

// Rough water in a wind breaks on the highest of its waves, which run across the wind.
fn crest_foam(world: vec2f, ripples: f32, froth: f32) -> f32 {
  let along = vec2f(dot(world, frame.wind) * 0.11 - frame.phase * 40.0, dot(world, vec2f(-frame.wind.y, frame.wind.x)) * 0.035);
  let height = textureSample(noise, repeating, along).g;
  let rough = saturate(ripples * (0.6 + frame.wind_strength) - 0.7);
  return smoothstep(0.0, 0.18, height + (froth - 0.5) * 0.5 - mix(0.74, 0.55, rough)) * saturate(rough * 8.0) * 0.8;
}

#if REFLECTIONS
@group(3) @binding(0) var solids: texture_2d<f32>;
@group(3) @binding(1) var clamping: sampler;
#end

#include entry

fn shade(in: Fragment, front: bool) -> vec4f {
  let world = (in.position + view.eye).xz;
  let to_eye = towards_eye(in.position);
  let facing = unit(in.normal);
  let slope = ripple_slope(world) * in.emission_roughness.y * 0.55;
  let normal = unit(facing + vec3f(slope.x, 0.0, slope.y));

  let behind = scene_distance(vec2i(in.pixel.xy)) - dot(in.position, frame.forward);
  let crossed = clamp(behind / max(-dot(to_eye, frame.forward), 0.05), 0.0, 1e4);
  let depth = crossed * abs(dot(to_eye, facing));
  let murk = 1.0 - exp(-2.5 * (crossed + depth) * 0.5 / max(in.emission_roughness.x, 1e-3));

  let froth = textureSample(noise, repeating, world * 0.45 + slope * 0.15).g;
  let lapping = wave(vec2f(depth * 9.0 + froth + frame.phase * 180.0)).x * 0.25;
  let foam = max(smoothstep(0.3, 0.85, saturate(1.0 - depth / 0.15) * (0.45 + froth * 0.8 + lapping)) * 0.6, crest_foam(world, in.emission_roughness.y, froth));

  let mirror = mix(0.06, 0.92, pow(1.0 - clamp(dot(normal, to_eye), 0.0, 0.999), 3.0));
  let body = mix(in.color.rgb * murk * (1.0 - mirror), vec3f(0.85), foam);
  let point = Point(in.position, normal, facing, to_eye, body, vec3f(0.03), 1.0, 0.13, in.finish.y);
  let bounced = reflect(-to_eye, normal);
  let upwards = vec3f(bounced.x, abs(bounced.y), bounced.z);
  // Ripples too fine to draw blur the clouds.
  let around = surroundings(in.position, facing, facing);
#if SKY_IMAGE
  let open_sky = pictured_sky(upwards, 4.0);
#else
  let open_sky = mix(clouded_sky(upwards).rgb, sky_above(upwards, 0.15), 0.55);
#end
  var sky = enclosed(around, open_sky * min(frame.ambient, 1.0));
#if REFLECTIONS
  // Calmer ripples keep the shapes recognisable.
  let met = screen_ray(in.position, reflect(-to_eye, unit(mix(facing, normal, 0.3))), 0.15, 1.42);
  sky = mix(sky, textureSampleLevel(solids, clamping, met.xy, 0.0).rgb, met.z * frame.mirrored);
#end
  let color = body * around.light + direct_light(point) + sky * (mirror * (1.0 - foam));

  let shore = saturate(depth * 60.0);
  // Caustics let more or less of the bed's light through.
  let bed = in.position - to_eye * min(crossed, 30.0);
  let sunlit = luminance(frame.sunlight) * saturate(frame.sun.y) * sun_visibility(bed, facing) / PI;
  let focusing = saturate(in.emission_roughness.y * 3.0) * saturate(depth * 5.0) * sunlit / (sunlit + luminance(around.light) + 1e-4);
  let passing = (1.0 - murk) * (1.0 - mirror) * (1.0 - foam) * mix(1.0, caustics((bed + view.eye).xz + frame.sun.xz * depth), focusing);
  let coverage = saturate(1.0 - passing) * shore;
#if CHANNEL
  return vec4f(select(vec3f(0.0), in.color.rgb, frame.channel == 1u), 1.0);
#else
  return vec4f(bounded(fogged(color * shore, in.position, coverage)), coverage);
#end
}
