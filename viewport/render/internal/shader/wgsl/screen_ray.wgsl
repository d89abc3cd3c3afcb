// Follows a ray through the depth buffer, to find what a mirror shows of the picture.
#include scene_depth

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
  for (var i = 0; i < 5; i++) {
    let middle = (span.x + span.y) * 0.5;
    span = select(vec2f(middle, span.y), vec2f(span.x, middle), buried(origin + direction * middle) > 0.0);
  }
  return span.y;
}

// Where in the picture a ray ends, and how far that can be trusted. Each step is stride times as far out as the last.
fn screen_ray(origin: vec3f, direction: vec3f, first: f32, stride: f32) -> vec3f {
  var met = false;
  var end = origin;
  for (var along = first; along < 50.0 && !met; along *= stride) {
    let depth = buried(origin + direction * along);
    if depth > 0.0 && depth < along * 0.4 + 0.25 {
      // A ray that only passes behind something thin, such as a blade of grass, goes on.
      end = origin + direction * crossing(origin, direction, vec2f(along / stride, along));
      met = buried(end) < along * 0.03 + 0.18;
    }
  }
  let uv = uv_of(end);
  let margin = min(uv, 1.0 - uv);
  return vec3f(uv, f32(met) * saturate(margin.y * 12.0) * saturate(margin.x * 40.0 + 0.6));
}
