// Draws a cutout's coverage as a share of a pixel's samples, dithered, so that thin parts fade with distance
// instead of vanishing.
#include vertex

var<private> kept_samples: u32;

// From afar a map's filtered coverage is the pixel's. Close by it would blur the edge, which lies where it is one half.
fn map_coverage(filtered: f32, texel: vec2f) -> f32 {
  let texels = max(length(dpdx(texel)), length(dpdy(texel)));
#if MULTISAMPLED
  let sharp = saturate((filtered - 0.5) / max(fwidth(filtered), 1e-4) + 0.5);
#else
  let sharp = step(0.5, filtered);
#end
  // Block compression may leave a solid texel a little short of 1.
  return mix(sharp, saturate(filtered * 1.04 - 0.02), saturate(texels * 2.0 - 1.0));
}

fn cut_out(coverage: f32, in: Fragment) {
  // Each plane has its own pattern, or the cards of a tree's crown would all leave the same holes.
  let facing = unit(in.normal);
  let plane = fract(dot(facing, (in.position + view.eye) * 3.7 + vec3f(1.3, 2.9, 2.1)) + 0.37);
  let dither = fract(dot(floor(in.pixel.xy), vec2f(0.7548777, 0.5698403)) + plane);
#if MULTISAMPLED
  let run = ((1u << u32(coverage * 4.0 + dither * 0.98 + 0.01)) - 1u) << u32(plane * 4.0);
  kept_samples = (run | (run >> 4u)) & 15u;
#else
  kept_samples = u32(coverage + dither * 0.98 + 0.01);
#end
  if kept_samples == 0u {
    discard;
  }
}
