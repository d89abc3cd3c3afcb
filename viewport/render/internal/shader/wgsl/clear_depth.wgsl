#include frame

// Clears the scissor rectangle, so that only the part of a shadow map that changed is redrawn.
@vertex
fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
  return covering_corner(index);
}
