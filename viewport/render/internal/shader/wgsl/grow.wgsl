// Places, bends and lights every plant, and writes its vertices. Lighting each plant once here leaves
// nothing for the many thin triangles to compute.
#include ground
#include lighting

const TILE = 2.0;
const CURVED_BLADE = 0u;
const FLOWER = 2u;
const PETAL_POINTS = 15u;

struct Field {
  size: f32, cells: u32, height: f32, tiles: u32,
  // Blades on a square metre underfoot, the distance at which that has halved, and where the last ones fade.
  density: f32, falloff: f32, reach: f32, flower_share: f32,
  first_plant: vec4u,
  first_vertex: vec4u,
  tint: vec4f,
  dry: vec3f, width: f32,
  // Each flower's colour and radius, then its petals, stem height, length as a spike, and share with those before it.
  petals: array<vec4f, 3>,
  habits: array<vec4f, 3>,
  // The extent of each body of water along X and Z, then their levels.
  ponds: array<vec4f, 8>,
  pond_levels: array<vec4f, 2>,
  layer: u32,
}

struct Tile { x: i32, z: i32, first: u32, kind: u32, floor: u32 }

struct Corner { position: vec3f, color: u32 }

@group(2) @binding(0) var<uniform> field: Field;
@group(2) @binding(1) var<storage> tiles: array<Tile>;
// For each terrain sample, its height and steepness, and its cover.
@group(2) @binding(2) var soil: texture_2d<f32>;
@group(2) @binding(3) var<storage, read_write> corners: array<Corner>;
// For each tile under a surface, 16 by 16 bytes: 255 less the room there, in steps of 2 cm.
@group(2) @binding(4) var<storage> clearances: array<u32>;
// The layer's grid, with two samples to a word.
@group(2) @binding(5) var<storage> cleared: array<i32>;

// Leaves are lit from either side, and glow with the light behind them.
fn respond(point: Point, to_light: vec3f) -> vec3f {
  let through = square(square(saturate(-dot(point.to_eye, to_light))));
  return (saturate(dot(point.normal, to_light) * 0.7 + 0.3) + through * vec3f(0.75, 0.8, 0.3)) / PI;
}

fn random4(seed: vec3u) -> vec4f {
  var v = vec4u(seed, 7u) * 1664525u + 1013904223u;
  v += v.yzxy * v.wxyz;
  v ^= v >> vec4u(16u);
  v += v.yzxy * v.wxyz;
  v ^= v >> vec4u(16u);
  v += v.yzxy * v.wxyz;
  return vec4f(v >> vec4u(8u)) / 16777216.0;
}

fn tile_of(plant: u32) -> Tile {
  var low = 0u;
  for (var span = 1u << firstLeadingBit(field.tiles); span > 0u; span >>= 1u) {
    let probe = min(low + span, field.tiles - 1u);
    low = select(low, probe, tiles[probe].first <= plant);
  }
  return tiles[low];
}

fn grid_at(world: vec2f) -> vec2f {
  return clamp((world / field.size + 0.5) * f32(field.cells), vec2f(0.0), vec2f(f32(field.cells) - 0.001));
}

// Follows the terrain's own triangles, so that roots neither float nor sink.
fn soil_at(world: vec2f, plane: u32) -> vec4f {
  let grid = grid_at(world);
  let cell = vec2u(grid) * vec2u(2u, 1u) + vec2u(plane, 0u);
  let f = fract(grid);
  let side = textureLoad(soil, cell + select(vec2u(0u, 1u), vec2u(2u, 0u), f.x > f.y), 0);
  return textureLoad(soil, cell, 0) * (1.0 - max(f.x, f.y)) + side * abs(f.x - f.y) + textureLoad(soil, cell + vec2u(2u, 1u), 0) * min(f.x, f.y);
}

fn cleared_sample(cell: vec2u) -> f32 {
  let pair = cleared[cell.y * (field.cells / 2u + 1u) + cell.x / 2u];
  return f32((pair << (16u - 16u * (cell.x & 1u))) >> 16u) / 255.0;
}

fn cleared_at(world: vec2f) -> f32 {
  let grid = grid_at(world);
  let cell = vec2u(grid);
  let f = fract(grid);
  let side = cleared_sample(cell + select(vec2u(0u, 1u), vec2u(1u, 0u), f.x > f.y));
  return cleared_sample(cell) * (1.0 - max(f.x, f.y)) + side * abs(f.x - f.y) + cleared_sample(cell + 1u) * min(f.x, f.y);
}

// The height of the lowest surface over a point of a tile.
fn room_at(tile: Tile, within: vec2f) -> f32 {
  let cell = vec2u(within * 16.0);
  let word = clearances[(max(tile.floor, 1u) - 1u) * 64u + cell.y * 4u + cell.x / 4u];
  let level = (word >> (8u * (cell.x & 3u))) & 255u;
  return select(f32(255u - level) * 0.02, 1e9, tile.floor == 0u || level == 0u);
}

fn is_dry(world: vec3f) -> bool {
  var dry = true;
  for (var i = 0u; i < 8u; i++) {
    let pond = field.ponds[i];
    dry &= !(all(world.xz > pond.xy) && all(world.xz < pond.zw) && world.y < field.pond_levels[i >> 2u][i & 3u]);
  }
  return dry;
}

// Gusts are a noise that travels with the wind; each plant also trembles at its own phase.
fn wind_at(world: vec2f, own_phase: f32) -> vec2f {
  let across = vec2f(-frame.wind.y, frame.wind.x);
  let drifting = vec2f(dot(world, frame.wind) * 0.03 - frame.phase * 50.0, dot(world, across) * 0.017);
  let gust = smoothstep(0.3, 0.8, textureSampleLevel(noise, repeating, drifting, 0.0).r);
  let tremble = wave(frame.phase * vec2f(420.0, 610.0) + own_phase) * (0.05 + 0.1 * gust);
  return (frame.wind * (0.2 + 1.0 * gust + tremble.x) + across * tremble.y) * frame.wind_strength;
}

// A colour is stored as its hue and the square root of its brightness.
fn put(index: u32, position: vec3f, lit: vec3f) {
  let color = bounded(fogged(lit, position, 1.0));
  let level = ceil(sqrt(clamp(max(max(color.r, color.g), color.b) / 16.0, 1e-5, 1.0)) * 255.0) / 255.0;
  corners[index] = Corner(position, pack4x8unorm(vec4f(color / (level * level * 16.0), level)));
}

fn put_flower_head(first: u32, center: vec3f, kind: u32, size: f32, chance: vec4f, light: vec3f) {
  let petals = field.petals[kind];
  let habit = field.habits[kind];
  let spike = f32(habit.z > 1.0);
  let to_eye = towards_eye(center);
  // A disc tips a little towards the eye so that it never thins to a line; a spike stands upright.
  let facing = unit(mix(vec3f(chance.x - 0.5, 1.0, chance.y - 0.5) + to_eye * 0.8, to_eye * vec3f(1.0, 0.6, 1.0), spike));
  let u = unit(cross(vec3f(0.0, 1.0, 0.001), facing)) * (petals.w * size);
  let v = cross(facing, u) * habit.z;
  let color = petals.rgb * (0.8 + 0.4 * chance.z) * light;
  put(first, center, select(color * 0.65, vec3f(0.9, 0.55, 0.04) * light, habit.x == 5.0 && spike == 0.0));
  for (var i = 0u; i < PETAL_POINTS; i++) {
    let angle = (f32(i) / f32(PETAL_POINTS) + chance.w) * 2.0 * PI;
    let notch = fract(f32(i) * habit.x / f32(PETAL_POINTS) + 0.01) < 0.02;
    put(first + 1u + i, center + (u * cos(angle) + v * sin(angle)) * select(1.0, 0.5, notch), color);
  }
}

@compute @workgroup_size(64)
fn grow(@builtin(global_invocation_id) id: vec3u) {
  if id.x >= field.first_plant.w {
    return;
  }
  let tile = tile_of(id.x);
  let flower = tile.kind == FLOWER;
  // A tile's plants are the start of one endless sequence, so they stay put as their number changes.
  let rank = id.x - tile.first;
  let seed = vec3u(bitcast<vec2u>(vec2i(tile.x, tile.z)), rank * 2u + u32(flower) + (field.layer << 24u));
  let luck = random4(seed);
  let chance = random4(seed.zxy + 977u);
  let world = (vec2f(f32(tile.x), f32(tile.z)) + luck.xy) * TILE;
  let relief = soil_at(world, 0u);
  let cover = soil_at(world, 1u);
  let root = vec3f(world.x, relief.x - 0.01, world.y) - view.eye;

  let distance = length(root);
  let density = field.density / (1.0 + square(distance / field.falloff));
  let wanted = density * TILE * TILE * select(1.0, field.flower_share, flower);
  let patches = textureSampleLevel(noise, repeating, world * 0.11, 0.0);
  let removed = cleared_at(world);
  let growth = mix(saturate(1.0 - removed) * bare_share(paint_shares(cover, relief.y, patches.g)), 1.0, saturate(-removed));
  let thrives = luck.z < growth * select(1.0, smoothstep(0.35, 0.6, patches.r), flower)
    && all(abs(world) < vec2f(field.size * 0.5)) && is_dry(root + view.eye);
  // The last plants of a tile shrink away rather than vanish.
  var size = f32(thrives) * saturate((1.0 - (f32(rank) + luck.w) / wanted) * 5.0) * saturate((1.0 - distance / field.reach) * 3.0);

  let pick = fract(chance.w * 0.45 + patches.g * 1.5);
  let kind = u32(pick > field.habits[0].w) + u32(pick > field.habits[1].w);
  let stature = select((0.45 + 0.65 * chance.x) * (0.55 + 0.9 * patches.r), field.habits[kind].y * (0.8 + 0.4 * chance.x), flower);
  // A plant that would reach through a floor is left out. The margin is for the floor's skin, or a flower's head.
  size *= f32(field.height * stature + select(0.03, 0.3, flower) < room_at(tile, luck.xy));
  let height = field.height * size * stature * (0.5 + 0.5 * growth);
  let heading = vec2f(cos(chance.y * 2.0 * PI), sin(chance.y * 2.0 * PI));
  let bend = heading * select(0.15 + 0.65 * chance.z, 0.15, flower) + wind_at(world, luck.w) * select(1.0, 0.5, flower);
  let tip = root + unit(vec3f(bend.x, 1.0, bend.y)) * height;
  // Sparser blades are wider, which keeps the field equally full at every distance.
  let breadth = min(inverseSqrt(density / 300.0), 7.0);
  let to_eye = towards_eye(root);
  let broadside = unit(vec3f(to_eye.z, 0.0, -to_eye.x) + vec3f(heading.y, 0.0, -heading.x) * 0.8);
  let side = broadside * (field.width * size * select(breadth * (0.7 + 0.6 * luck.w), 0.4, flower));

  let normal = unit(vec3f(-bend.x * 0.45, 1.0, -bend.y * 0.45));
  let point = Point(mix(root, tip, 0.6), normal, vec3f(0.0, 1.0, 0.0), to_eye, vec3f(1.0), vec3f(0.0), 0.0, 1.0, 1.0);
#if CHANNEL
  let light = vec3f(f32(frame.channel == 1u));
#else
  let light = surroundings(point.position, point.facing, normal).light + direct_light(point);
#end
  let turf = turf_color(meadow_tone(world), field.tint.rgb, field.tint.a) * (0.85 + 0.3 * chance.w);
  let root_color = turf * light * mix(0.3, 0.8, saturate(distance / 40.0));
  let tip_color = mix(turf * vec3f(1.55, 1.45, 1.1), field.dry, square(square(fract(luck.w * 7.0))) * 0.7) * light;

  let corner_count = select(select(3u, 5u, tile.kind == CURVED_BLADE), 4u + PETAL_POINTS, flower);
  let first = field.first_vertex[tile.kind] + (id.x - field.first_plant[tile.kind]) * corner_count;
  put(first, root - side, root_color);
  put(first + 1u, root + side, root_color);
  put(first + 2u, tip, tip_color);
  if tile.kind == CURVED_BLADE {
    let knee = root + (tip - root) * vec3f(0.3, 0.62, 0.3);
    let knee_color = mix(root_color, tip_color, 0.62);
    put(first + 3u, knee - side * 0.85, knee_color);
    put(first + 4u, knee + side * 0.85, knee_color);
  }
  if flower {
    put_flower_head(first + 3u, tip, kind, size * sqrt(breadth) * (0.75 + 0.5 * chance.z), chance, light);
  }
}
