// Ambient occlusion from the depth buffer, at half size. The result holds occlusion and distance.
#include scene_depth

@group(1) @binding(3) var result: texture_storage_2d<rgba16float, write>;

const RADIUS = 0.7;
const TAPS = 8;

@compute @workgroup_size(8, 8)
fn occlude(@builtin(global_invocation_id) id: vec3u) {
  let pixel = vec2i(id.xy) * 2;
  let center = seen_at(pixel);
  let normal = seen_normal(pixel, center);
  let reach = min(RADIUS / half_extent(center.z).y * 0.5, 0.12) * frame.size.y;
  let order = f32(((id.x & 3u) * 5u + (id.y & 3u) * 4u) & 15u) / 16.0;
  var heading = vec2f(cos(order * 2.0 * PI), sin(order * 2.0 * PI));
  var sum = 0.0;
  for (var i = 0; i < TAPS; i++) {
    let along = (f32(i) + fract(order * 7.0)) / f32(TAPS);
    let at = clamp(pixel + vec2i(heading * (2.0 + reach * along * (0.3 + 0.7 * along))), vec2i(0), vec2i(frame.size) - 1);
    let offset = seen_at(at) - center;
    sum += saturate(dot(unit(offset), normal) - 0.12) * saturate(1.0 - dot(offset, offset) / square(RADIUS * 1.6));
    // The golden angle.
    heading = mat2x2f(-0.7374, 0.6755, -0.6755, -0.7374) * heading;
  }
  if all(id.xy < textureDimensions(result)) {
    textureStore(result, id.xy, vec4f(saturate(sum * 2.6 / f32(TAPS)), center.z, 0.0, 0.0));
  }
}
