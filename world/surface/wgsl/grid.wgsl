// Evaluates rows of a flat tile into texel.go's Texel. The samples are its three corners, and then where the rows lie.

@group(0) @binding(3) var<storage, read_write> texels: array<array<u32, 8>>;

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) {
  if (id.x >= arrayLength(&texels)) { return; }
  let rows = samples[3][0];
  let width = u32(rows.x);
  let at = (vec2f(f32(id.x % width), f32(id.x / width) + rows.z) - rows.y + 0.5) * rows.w;
  var in = sample_input(0u);
  let across = sample_input(1u);
  let down = sample_input(2u);
  in.local_position = in.local_position + (across.local_position - in.local_position) * at.x + (down.local_position - in.local_position) * at.y;
  in.world_position = in.world_position + (across.world_position - in.world_position) * at.x + (down.world_position - in.world_position) * at.y;
  in.uv = in.uv + (across.uv - in.uv) * at.x + (down.uv - in.uv) * at.y;
  in.uv2 = in.uv2 + (across.uv2 - in.uv2) * at.x + (down.uv2 - in.uv2) * at.y;
  let out = surface_evaluate(1u, u32(samples[0][1].w), in);
  let color = sqrt(max(out.color, vec3f(0.0)) / 4.0);
  let glow = sqrt(max(out.emission, vec3f(0.0)) / 20.0);
  let normal = out.normal * 0.5 + 0.5;
  texels[id.x] = array(
    levels(color.r, color.g), levels(color.b, out.alpha), levels(glow.r, glow.g), levels(glow.b, out.roughness),
    levels(normal.x, normal.y), levels(normal.z, out.metalness), levels(out.occlusion, 0.0), bitcast<u32>(out.height));
}

// Drivers differ in how pack2x16unorm rounds a half.
fn levels(first: f32, second: f32) -> u32 {
  let both = vec2u(saturate(vec2f(first, second)) * 65535.0 + 0.5);
  return both.x | (both.y << 16u);
}
