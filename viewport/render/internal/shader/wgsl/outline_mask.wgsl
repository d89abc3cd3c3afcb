// Paints outlined objects in their outline's colour. The tint's alpha is 1 for those that show through walls.
#include vertex
#include scene_depth

@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
  let distance = depth_to_distance(in.pixel.z);
  // The scene's depth may come from another sample of the pixel, so allow for the surface's slope.
  let slack = fwidth(distance) + 0.01 + abs(distance) * 0.002;
  if view.tint.a == 0.0 && distance - slack > scene_distance(vec2i(in.pixel.xy)) {
    discard;
  }
  return vec4f(view.tint.rgb, 1.0);
}
