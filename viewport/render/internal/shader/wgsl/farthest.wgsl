#include depth_cells
#include scene_depth

@group(1) @binding(0) var<storage, read_write> farthest: array<f32>;

// A positive float's bits order as it does.
var<workgroup> most_distant: atomic<u32>;

fn farthest_sample(pixel: vec2u) -> f32 {
  let at = min(pixel, vec2u(frame.size) - 1u);
#if MULTISAMPLED
  return min(min(textureLoad(scene_depth, at, 0), textureLoad(scene_depth, at, 1)), min(textureLoad(scene_depth, at, 2), textureLoad(scene_depth, at, 3)));
#else
  return textureLoad(scene_depth, at, 0);
#end
}

@compute @workgroup_size(8, 8)
fn reduce(@builtin(global_invocation_id) id: vec3u, @builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) index: u32) {
  var depth = 1.0;
  atomicStore(&most_distant, bitcast<u32>(depth));
  workgroupBarrier();
  for (var i = 0u; i < FINE_CELL * FINE_CELL; i++) {
    depth = min(depth, farthest_sample(id.xy * FINE_CELL + vec2u(i % FINE_CELL, i / FINE_CELL)));
  }
  farthest[cell_index(id.xy, false)] = depth;
  atomicMin(&most_distant, bitcast<u32>(abs(depth)));
  workgroupBarrier();
  if index == 0u {
    farthest[cell_index(group.xy, true)] = bitcast<f32>(atomicLoad(&most_distant));
  }
}
