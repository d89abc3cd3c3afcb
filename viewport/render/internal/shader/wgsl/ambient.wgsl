// The light that reaches a point from all around: that of the probes, which know the scene, or else of the open sky.
#include atmosphere

struct Surroundings {
  // What a white surface would reflect.
  light: vec3f,
  // The share of the sky that can be seen.
  open: f32,
}

#if INDIRECT
// Package probes describes both.
@group(1) @binding(4) var probe_cells: texture_2d<u32>;
@group(1) @binding(5) var probe_bricks: texture_3d<f32>;
@group(1) @binding(6) var interpolating: sampler;

// The share of the light from all around that a sphere keeps from a surface outside it.
fn contact(sphere: vec4f, position: vec3f, normal: vec3f) -> f32 {
  let offset = sphere.xyz - position;
  let squared = dot(offset, offset) + 1e-6;
  let covered = sphere.w / squared;
  return saturate(dot(offset, normal) * inverseSqrt(squared)) * min(covered, 1.0) * saturate(3.0 - 2.0 * covered);
}

// The number of the cell in a window, or the one given if the point lies outside.
fn cell_in(low: vec4f, high: vec4f, at: vec3f, otherwise: f32) -> f32 {
  let cell = floor((at - low.xyz) * high.w);
  let size = round((high.xyz - low.xyz) * high.w);
  return select(otherwise, low.w + (cell.y * size.z + cell.z) * size.x + cell.x, all(at > low.xyz) && all(at < high.xyz));
}

fn side_of(plane: u32, point: vec4f) -> u32 {
  return u32(dot(unpack4x8snorm(plane), point) > 0.0);
}

fn brick_face(block: u32, within: vec3f) -> vec4f {
  let corner = vec3f(vec3u(block & 1023u, block >> 10u, 0u) * 2u);
  return textureSampleLevel(probe_bricks, interpolating, (corner + 1.0 + within) * vec3f(1.0 / 2048.0, frame.brick_row, 0.5), 0.0);
}
#end

// Facing is the normal before maps and bumps.
fn surroundings(position: vec3f, facing: vec3f, normal: vec3f) -> Surroundings {
#if INDIRECT
  // With MSAA, the middle of a pixel at the foot of a wall may lie beyond the wall. A step towards the eye brings it back.
  let to_eye = towards_eye(position);
  let stray = 1.5 * half_extent(dot(position, frame.forward)).y / (frame.size.y * max(abs(dot(to_eye, facing)), 0.1));
  let at = (position + facing * 0.03 + to_eye * min(stray, 0.5)) * frame.probe_scale + frame.probe_eye;
  let middle = floor(at) + 0.5;
  var number = cell_in(frame.probe_windows[0], frame.probe_windows[1], middle, 0.0);
  number = cell_in(frame.probe_windows[2], frame.probe_windows[3], middle, number);
  number = cell_in(frame.probe_windows[4], frame.probe_windows[5], middle, number);
  let cell = textureLoad(probe_cells, vec2u(u32(number) & 255u, u32(number) >> 8u), 0);
  let scale = 1.0 / max(f32(cell.w >> 24u), 1.0);
  let within = vec4f(at * scale - floor(middle * scale) - 0.5, 1.0);
  let first = ((cell.w & 0xffffffu) + side_of(cell.x, within) + 2u * side_of(cell.y, within) + 4u * side_of(cell.z, within)) * 6u;
  let blocks = first + vec3u(0u, 2u, 4u) + vec3u(normal < vec3f(0.0));
  let faces = mat3x4f(brick_face(blocks.x, within.xyz), brick_face(blocks.y, within.xyz), brick_face(blocks.z, within.xyz));
  // Taking the mean away from the faces' sum is exact for light that varies evenly with direction.
  let shares = abs(normal);
  let sum = (faces * shares).rgb;
  let light = sum * max(1.0 + (1.0 - shares.x - shares.y - shares.z) * faces[0].a / (luminance(sum) + 1e-6), 0.3);
  let blocked = contact(frame.contacts[0], position, facing) + contact(frame.contacts[1], position, facing)
    + contact(frame.contacts[2], position, facing) + contact(frame.contacts[3], position, facing);
  return Surroundings(select(light, sky_irradiance(normal), cell.w == 0u) * max(1.0 - blocked, 0.2), select(faces[1].a, 1.0, cell.w == 0u));
#else
  return Surroundings(sky_irradiance(normal), 1.0);
#end
}

// What a mirror shows: the sky where much of it can be seen, and elsewhere the light that falls on it.
fn enclosed(around: Surroundings, sky: vec3f) -> vec3f {
#if INDIRECT
  return mix(around.light, sky, smoothstep(0.1, 0.65, around.open));
#else
  return sky;
#end
}

#if MIRRORS
// Octahedral pictures of the surroundings of shiny objects. Alpha is the share of sky.
@group(1) @binding(7) var mirror_pictures: texture_2d_array<f32>;

fn mirror_at(number: u32, position: vec3f, otherwise: f32) -> f32 {
  return select(otherwise, f32(number), all(abs(position - frame.mirrors[2u * number].xyz) < frame.mirrors[2u * number + 1u].xyz));
}
#end

// The light that a surface mirrors from a direction.
fn mirrored_light(around: Surroundings, position: vec3f, direction: vec3f, roughness: f32) -> vec3f {
  let sky = sky_reflection(direction, roughness);
#if MIRRORS
  var number = mirror_at(3u, position, mirror_at(2u, position, mirror_at(1u, position, mirror_at(0u, position, -1.0))));
  number = mirror_at(7u, position, mirror_at(6u, position, mirror_at(5u, position, mirror_at(4u, position, number))));
  let flat = direction.xz / (abs(direction.x) + abs(direction.y) + abs(direction.z));
  let folded = select(flat, (1.0 - abs(flat.yx)) * select(vec2f(-1.0), vec2f(1.0), flat >= vec2f(0.0)), direction.y < 0.0);
  // The sampler repeats, so half a texel is kept from the border.
  let level = clamp(roughness * 7.0 - 0.4, 0.0, 5.0);
  let pictured = textureSampleLevel(mirror_pictures, repeating, folded * (0.5 - exp2(ceil(level) - 8.0)) + 0.5, i32(max(number, 0.0)), level);
  let seen = mix(pictured.rgb + sky * pictured.a, around.light, smoothstep(0.45, 0.7, roughness));
  return select(enclosed(around, sky), seen, number >= 0.0 && roughness < 0.7);
#else
  return enclosed(around, sky);
#end
}
