// An instance's colour is that of deep water, and its emission holds the clarity and the ripples.
#include vertex
#include lighting
#include scene_depth

fn respond(point: Point, to_light: vec3f) -> vec3f {
  return microfacets(point, to_light);
}

fn ripple_slope(world: vec2f) -> vec2f {
  let broad = textureSample(noise, repeating, world * 0.09 + frame.phase * vec2f(7.0, 4.0)).ba;
  let fine = textureSample(noise, repeating, world.yx * 0.23 + frame.phase * vec2f(11.0, -13.0)).ab;
  return (broad - 0.5) + (fine - 0.5) * 0.8;
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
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
  let foam = smoothstep(0.3, 0.85, saturate(1.0 - depth / 0.15) * (0.45 + froth * 0.8 + lapping)) * 0.6;

  let mirror = 0.04 + 0.9 * square(square(1.0 - saturate(dot(normal, to_eye))));
  let body = mix(in.color.rgb * murk * (1.0 - mirror), vec3f(0.85), foam);
  let point = Point(in.position, normal, facing, to_eye, body, vec3f(0.03), 1.0, 0.13, in.finish.y);
  let bounced = reflect(-to_eye, normal);
  let upwards = vec3f(bounced.x, abs(bounced.y), bounced.z);
  // Ripples too fine to draw blur the clouds.
  let sky = mix(clouded_sky(upwards).rgb, sky_above(upwards, 0.15), 0.55) * min(frame.ambient, 1.0);
  let color = body * sky_irradiance(facing) + direct_light(point) + sky * (mirror * (1.0 - foam));

  let shore = saturate(depth * 60.0);
  let coverage = mix(mix(murk, 1.0, mirror), 1.0, foam) * shore;
#if CHANNEL
  return vec4f(select(vec3f(0.0), in.color.rgb, frame.channel == 1u), 1.0);
#else
  return vec4f(bounded(fogged(color * shore, in.position, coverage)), coverage);
#end
}
