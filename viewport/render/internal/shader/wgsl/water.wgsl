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

#if REFLECTIONS
@group(3) @binding(0) var solids: texture_2d<f32>;
@group(3) @binding(1) var clamping: sampler;

fn uv_of(position: vec3f) -> vec2f {
  let clip = view.matrix * vec4f(position, 1.0);
  return clip.xy / max(clip.w, 1e-4) * vec2f(0.5, -0.5) + 0.5;
}

// How far a point lies behind the solid that covers it.
fn buried(position: vec3f) -> f32 {
  return dot(position, frame.forward) - scene_distance(vec2i(uv_of(position) * frame.size));
}

// Narrows down where between two distances a ray goes behind something.
fn crossing(origin: vec3f, direction: vec3f, between: vec2f) -> f32 {
  var span = between;
  for (var i = 0; i < 4; i++) {
    let middle = (span.x + span.y) * 0.5;
    span = select(vec2f(middle, span.y), vec2f(span.x, middle), buried(origin + direction * middle) > 0.0);
  }
  return span.y;
}

// Marches a ray through the picture of the solids. Alpha is how far the colour that it meets can be trusted.
fn mirrored_solid(origin: vec3f, direction: vec3f) -> vec4f {
  const STRIDE = 1.42;
  var met = false;
  var end = origin;
  for (var along = 0.15; along < 50.0 && !met; along *= STRIDE) {
    let depth = buried(origin + direction * along);
    if depth > 0.0 && depth < along * 0.4 + 0.25 {
      // A ray that only passes behind something thin, such as a blade of grass, goes on.
      end = origin + direction * crossing(origin, direction, vec2f(along / STRIDE, along));
      met = buried(end) < along * 0.03 + 0.15;
    }
  }
  let uv = uv_of(end);
  let margin = min(uv, 1.0 - uv);
  return vec4f(textureSampleLevel(solids, clamping, uv, 0.0).rgb, f32(met) * saturate(margin.y * 12.0) * saturate(margin.x * 40.0 + 0.6) * frame.mirrored);
}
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
  let foam = smoothstep(0.3, 0.85, saturate(1.0 - depth / 0.15) * (0.45 + froth * 0.8 + lapping)) * 0.6;

  let mirror = mix(0.06, 0.92, pow(1.0 - clamp(dot(normal, to_eye), 0.0, 0.999), 3.0));
  let body = mix(in.color.rgb * murk * (1.0 - mirror), vec3f(0.85), foam);
  let point = Point(in.position, normal, facing, to_eye, body, vec3f(0.03), 1.0, 0.13, in.finish.y);
  let bounced = reflect(-to_eye, normal);
  let upwards = vec3f(bounced.x, abs(bounced.y), bounced.z);
  // Ripples too fine to draw blur the clouds.
  let around = surroundings(in.position, facing, facing);
  var sky = enclosed(around, mix(clouded_sky(upwards).rgb, sky_above(upwards, 0.15), 0.55) * min(frame.ambient, 1.0));
#if REFLECTIONS
  // Calmer ripples keep the shapes recognisable.
  let solid = mirrored_solid(in.position, reflect(-to_eye, unit(mix(facing, normal, 0.3))));
  sky = mix(sky, solid.rgb, solid.a);
#end
  let color = body * around.light + direct_light(point) + sky * (mirror * (1.0 - foam));

  let shore = saturate(depth * 60.0);
  let coverage = mix(mix(murk, 1.0, mirror), 1.0, foam) * shore;
#if CHANNEL
  return vec4f(select(vec3f(0.0), in.color.rgb, frame.channel == 1u), 1.0);
#else
  return vec4f(bounded(fogged(color * shore, in.position, coverage)), coverage);
#end
}
