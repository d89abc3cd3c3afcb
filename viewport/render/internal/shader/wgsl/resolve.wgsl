// Averages each pixel's samples. A render pass could, but on some adapters takes ten times as long.
#include frame

@group(1) @binding(0) var samples: texture_multisampled_2d<f32>;
@group(1) @binding(1) var result: texture_storage_2d<rgba16float, write>;

@compute @workgroup_size(32, 4)
fn resolve(@builtin(global_invocation_id) id: vec3u) {
  let at = min(id.xy, vec2u(frame.size) - 1u);
  let sum = textureLoad(samples, at, 0) + textureLoad(samples, at, 1) + textureLoad(samples, at, 2) + textureLoad(samples, at, 3);
  textureStore(result, at, sum * 0.25);
}
