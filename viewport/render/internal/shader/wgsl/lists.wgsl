// Each pixel of a rectangle has a linked list of the transparent fragments that cover it.
#include frame

struct Lists {
  origin: vec2u, size: vec2u,
  // Which counter is this rectangle's, and how many fragments there is room for.
  band: u32, capacity: u32,
  overlaid: u32,
}

struct ListedFragment {
  // The number of the next fragment, counted from 1, under a bit for each sample that this one covers.
  link: u32,
  depth: f32,
  // Six half floats: the light that it adds, and the share of the light behind it that it lets through.
  light_rg: u32, light_b_passed_r: u32, passed_gb: u32,
  // How far it shifts what is behind it, in two numbers of 12 bits, and how much it blurs it, in 8.
  bend: u32,
}

const LINK_BITS = 28u;
// A shift is stored in these parts of the picture's height, around the middle of its 12 bits.
const SHIFT_STEPS = 4096.0;

fn head_index(pixel: vec2u) -> u32 {
  return (pixel.y - lists.origin.y) * lists.size.x + pixel.x - lists.origin.x;
}
