#include frame
#include id_format

struct Fragment {
  @builtin(position) pixel: vec4f,
  @location(0) color: vec3f,
}

@vertex
fn vertex(@location(0) position: vec3f, @location(1) packed: u32) -> Fragment {
  let color = unpack4x8unorm(packed);
  return Fragment(view.matrix * vec4f(position, 1.0), color.rgb * (color.a * color.a * 16.0));
}

@fragment
#if IDENTIFIED
fn fragment(in: Fragment) -> @location(0) vec2u {
  return id_texel(pack_blade(clamp(in.color, vec3f(0.0), vec3f(16.0))));
}
#else
fn fragment(in: Fragment) -> @location(0) vec4f {
  return vec4f(clamp(in.color, vec3f(0.0), vec3f(16.0)), BLADE_OCCLUSION);
}
#end
