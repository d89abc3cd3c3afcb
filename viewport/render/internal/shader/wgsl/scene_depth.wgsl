#include frame

#if MULTISAMPLED
alias SceneDepth = texture_depth_multisampled_2d;
#else
alias SceneDepth = texture_depth_2d;
#end
#if SHAPE_ONLY
// The shape needs group 2 for its morph targets, and no lights.
@group(1) @binding(0) var scene_depth: SceneDepth;
#else
@group(2) @binding(0) var scene_depth: SceneDepth;
#end

// How far along the view axis the nearest opaque surface lies.
fn scene_distance(pixel: vec2i) -> f32 {
  return depth_to_distance(textureLoad(scene_depth, clamp(pixel, vec2i(0), vec2i(frame.size) - 1), 0));
}

// Where a pixel's surface is: to the right, down and ahead.
fn seen_at(pixel: vec2i) -> vec3f {
  let distance = min(scene_distance(pixel), 6e4);
  return vec3f(((vec2f(pixel) + 0.5) / frame.size * 2.0 - 1.0) * half_extent(distance), distance);
}

// The step to whichever neighbour is more likely on the same surface.
fn seen_tangent(center: vec3f, pixel: vec2i, step: vec2i) -> vec3f {
  let after = seen_at(pixel + step) - center;
  let before = center - seen_at(pixel - step);
  let inside = all(pixel + step < vec2i(frame.size));
  return select(before, after, inside && (abs(after.z) < abs(before.z) || any(pixel < step)));
}

fn seen_normal(pixel: vec2i, center: vec3f) -> vec3f {
  return unit(cross(seen_tangent(center, pixel, vec2i(0, 1)), seen_tangent(center, pixel, vec2i(1, 0))));
}
