// Runs a look, whose code comes before this, over the finished picture.
#include scene_depth

// The first entry says where the parameters are, and the recipe's data follows it.
@group(1) @binding(0) var<storage, read> values: array<vec4f>;
@group(1) @binding(1) var<storage, read> finished: array<u32>;
@group(1) @binding(2) var normals: texture_2d<f32>;
@group(1) @binding(3) var<storage, read_write> pixels: array<u32>;
@group(3) @binding(0) var recipe_images: texture_2d_array<f32>;
@group(3) @binding(1) var recipe_sampler: sampler;

// How far away a look is told that the sky is.
const SKY_DISTANCE = 10000.0;
// The height of the picture in whose pixels a look gives its offsets.
const OFFSET_HEIGHT = 720.0;

fn surface_data(index: u32) -> vec4f {
  return values[index + 1u];
}

fn surface_image(index: u32, uv: vec2f) -> vec4f {
  return textureSampleLevel(recipe_images, recipe_sampler, uv, index, 0.0);
}

fn surface_image_level0(index: u32, uv: vec2f) -> vec4f {
  return surface_image(index, uv);
}

fn inside(pixel: vec2i) -> vec2i {
  return clamp(pixel, vec2i(0), vec2i(frame.size) - 1);
}

fn shown_at(pixel: vec2i) -> vec3f {
  let at = inside(pixel);
  return unpack4x8unorm(finished[at.y * i32(frame.size.x) + at.x]).rgb;
}

fn linear_of(shown: vec3f) -> vec3f {
  return select(pow((shown + 0.055) / 1.055, vec3f(2.4)), shown / 12.92, shown <= vec3f(0.04045));
}

fn distance_at(pixel: vec2i) -> f32 {
  return min(scene_distance(pixel), SKY_DISTANCE);
}

fn position_at(pixel: vec2i) -> vec3f {
  let away = distance_at(pixel);
  let across = ((vec2f(pixel) + 0.5) / frame.size - 0.5) * vec2f(2.0, -2.0) * half_extent(away);
  return frame.right * across.x + frame.up * across.y + frame.forward * away;
}

fn normal_at(pixel: vec2i) -> vec3f {
  return textureLoad(normals, min(inside(pixel), vec2i(textureDimensions(normals)) - 1), 0).xyz;
}

// Buffer 0 is the colour, which is filtered, 1 the depth and 2 the normal.
fn surface_scene(buffer: u32, uv: vec2f, offset: vec2f) -> vec3f {
  let shift = offset * (frame.size.y / OFFSET_HEIGHT);
  let at = clamp(uv * frame.size + shift, vec2f(0.0), frame.size);
  // Whole steps are as long one way as the other, and an outline stays a pixel wide in a small picture.
  let steps = select(sign(shift) * max(round(abs(shift)), vec2f(1.0)), vec2f(0.0), abs(offset) < vec2f(0.5));
  let nearest = vec2i(clamp(floor(uv * frame.size) + steps, vec2f(0.0), frame.size));
  if buffer == 1u {
    return vec3f(distance_at(nearest));
  }
  if buffer == 2u {
    return normal_at(nearest);
  }
  let corner = vec2i(floor(at - 0.5));
  let t = fract(at - 0.5);
  let top = mix(shown_at(corner), shown_at(corner + vec2i(1, 0)), t.x);
  return linear_of(mix(top, mix(shown_at(corner + vec2i(0, 1)), shown_at(corner + vec2i(1, 1)), t.x), t.y));
}

@compute @workgroup_size(32, 4)
fn look(@builtin(global_invocation_id) id: vec3u) {
  let pixel = vec2i(id.xy);
  let uv = (vec2f(pixel) + 0.5) / frame.size;
  let centered = vec2f(uv.x - 0.5, 0.5 - uv.y);
  let position = position_at(pixel);

  var in: SurfaceInput;
  in.local_position = vec3f(centered, 0.0);
  in.local_normal = vec3f(0.0, 0.0, 1.0);
  in.size = vec3f(frame.size.x / frame.size.y, 1.0, 1.0);
  in.uv = uv;
  in.world_position = position + view.eye;
  in.normal = normal_at(pixel);
  in.view = towards_eye(position);
  in.time = frame.time;
  in.color = linear_of(shown_at(pixel));
  in.alpha = 1.0;
  in.occlusion = 1.0;
  in.vertex_color = vec3f(1.0);
  // The picture is a surface one unit high that faces +Z.
  let across = vec3f(1.0 / in.size.x, 0.0, 0.0);
  in.tangent = SurfaceDirection(vec3f(1.0, 0.0, 0.0), across, across, vec3f(0.0));
  in.bitangent = SurfaceDirection(vec3f(0.0, 1.0, 0.0), vec3f(0.0, 1.0, 0.0), vec3f(0.0, -1.0, 0.0), vec3f(0.0));
  let light = saturate(surface_evaluate(1u, u32(values[0].x), in).color);

  let shown = select(1.055 * pow(light, vec3f(1.0 / 2.4)) - 0.055, light * 12.92, light < vec3f(0.0031308));
  if all(id.xy < vec2u(frame.size)) {
    pixels[id.y * u32(frame.size.x) + id.x] = pack4x8unorm(vec4f(shown, 1.0));
  }
}
