// Averages each pixel's samples. A render pass could, but on some adapters takes ten times as long.
#include solids

@compute @workgroup_size(32, 4)
fn resolve(@builtin(global_invocation_id) id: vec3u) {
  let at = min(id.xy, vec2u(frame.size) - 1u);
  textureStore(result, at, solids_at(at) * MEAN);
}

@compute @workgroup_size(32, 4)
fn resolve_overlaid(@builtin(global_invocation_id) id: vec3u) {
  let at = min(id.xy, vec2u(frame.size) - 1u);
  textureStore(result, at, with_overlay(solids_at(at), at) * MEAN);
}

// A mean of normals would belong to no surface, so this takes the first sample's.
@compute @workgroup_size(32, 4)
fn resolve_normals(@builtin(global_invocation_id) id: vec3u) {
  let at = min(id.xy, vec2u(frame.size) - 1u);
#if DEFERRED
  textureStore(result, at, shaded_at(at, SAMPLES));
#else
  textureStore(result, at, textureLoad(overlay, at, 0));
#end
}
