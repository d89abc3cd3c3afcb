// Evaluates each sample.

@group(0) @binding(3) var<storage, read_write> results: array<array<vec4f, 5>>;

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) {
  if (id.x >= arrayLength(&samples)) { return; }
  let s = samples[id.x];
  let in = sample_input(id.x);
  let slot = u32(s[0].w);
  let parameters = u32(s[1].w);
  let out = surface_evaluate(slot, parameters, in);
  results[id.x] = array(
    vec4f(out.color, out.roughness), vec4f(out.emission, out.metalness),
    vec4f(surface_offset(slot, parameters, in), out.height), vec4f(out.normal, out.occlusion), vec4f(out.alpha));
}
