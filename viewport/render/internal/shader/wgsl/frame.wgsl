// What every pass sees. Positions are relative to view.eye, which keeps them precise far from the
// origin, and depth is reversed: 1 is nearest, and 0 is the cleared background.

const PI = 3.14159265;

struct Frame {
  right: vec3f, half_width: f32,
  up: vec3f, half_height: f32,
  forward: vec3f, perspective: f32,
  size: vec2f, near: f32, far: f32,

  // The sun by day and the moon by night.
  sun: vec3f, clouds: f32,
  sunlight: vec3f, ambient: f32,
  glow_direction: vec3f, stars: f32,
  glow: vec3f, exposure: f32,
  zenith: vec3f, bloom: f32,
  horizon: vec3f, occlusion: f32,
  ground: vec3f, channel: u32,
  skylight: vec3f, fog_tinted: f32,
  fog_color: vec3f, fog: f32,
  gain: vec3f, saturation: f32,
  lift: vec3f, contrast: f32,

  // Phase runs from 0 to 1 and wraps, so whole multiples of it animate without a jump or loss of precision.
  wind: vec2f, wind_strength: f32, phase: f32,
  time: vec2f, chunks: u32, batches: u32,

  shadow_axes: array<vec4f, 3>,
  // Centre, reciprocal of the side, and layer.
  cascades: array<vec4f, 4>,
  slice_start: i32, slice_step: i32, lamps: u32, shadowed_lamps: u32,

  paints: array<vec4f, 4>,
  foliage: vec4f,
  outline_origin: vec2u, line_width: f32,
  // 1 when water has a picture of the solids to mirror.
  mirrored: f32,

  // Where the eye is in cells of the finest probe lattice, and how many of those a metre spans.
  probe_eye: vec3f, probe_scale: f32,
  // For each lattice, the coarsest first: its lowest corner and first cell, then its highest corner and its scale.
  probe_windows: array<vec4f, 6>,
  brick_row: f32,
  // The sky's image: its turn as a share of a circle, its brightness and its last mip level.
  sky_turn: f32, sky_scale: f32, sky_levels: f32,

  // The first pixel of the part of the picture with polished surfaces.
  polished_corner: vec4f,
  // Three rows for the shadow map of each directional lamp.
  beam_axes: array<vec4f, 6>,
  // The centre and the squared radius of spheres that stand for moving things.
  contacts: array<vec4f, 4>,
  // The centre and the half size of each object that has a picture of its surroundings.
  mirrors: array<vec4f, 16>,
}

// One viewpoint: the camera, a shadow cascade or a face of a lamp.
struct View {
  matrix: mat4x4f,
  planes: array<vec4f, 6>,
  // The audience is 1 for the camera and 2 for a light.
  eye: vec3f, audience: u32,
  tint: vec4f,
  // The error allowed in a coarser mesh: x for each metre of distance, plus y.
  tolerance: vec2f,
  // The most samples that a shader takes of an image at a glancing angle.
  taps: f32,
}

@group(0) @binding(0) var<uniform> frame: Frame;
@group(0) @binding(1) var<uniform> view: View;
// Lamps, joints and recipe data. Software drivers read a texel far faster than four floats of a buffer.
@group(0) @binding(2) var table: texture_2d<f32>;
// Two tiling noises, and the slope of a third.
@group(0) @binding(3) var noise: texture_2d<f32>;
@group(0) @binding(4) var repeating: sampler;

fn table_at(index: u32) -> vec4f {
  return textureLoad(table, vec2u(index & 1023u, index >> 10u), 0);
}

fn unit(v: vec3f) -> vec3f {
  return v * inverseSqrt(max(dot(v, v), 1e-30));
}

fn luminance(color: vec3f) -> f32 {
  return dot(color, vec3f(0.2126, 0.7152, 0.0722));
}

fn square(x: f32) -> f32 {
  return x * x;
}

fn towards_eye(position: vec3f) -> vec3f {
  return unit(mix(-frame.forward, -position, frame.perspective));
}

// The distance along the view axis of a depth buffer value.
fn depth_to_distance(depth: f32) -> f32 {
  return select(mix(frame.far, frame.near, depth), frame.near / max(depth, 1e-9), frame.perspective > 0.0);
}

// Half the width and height of the picture, in metres, at a distance along the view axis.
fn half_extent(distance: f32) -> vec2f {
  return vec2f(frame.half_width, frame.half_height) * mix(1.0, distance, frame.perspective);
}

// A corner of one triangle that covers the whole target, at the far end of the depth range.
fn covering_corner(index: u32) -> vec4f {
  return vec4f(f32(index & 1u) * 4.0 - 1.0, f32(index >> 1u) * 4.0 - 1.0, 0.0, 1.0);
}
