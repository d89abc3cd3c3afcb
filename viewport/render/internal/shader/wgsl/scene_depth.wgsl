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
