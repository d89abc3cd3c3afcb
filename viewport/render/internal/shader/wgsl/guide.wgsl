// Grid and guide lines, each a strip about a pixel wide.
#include scene_depth

struct Line {
  // The w of the start is the opacity where the line is hidden; that of the end is the distance at which it fades out.
  @location(0) start: vec4f,
  @location(1) end: vec4f,
  @location(2) color: vec4f,
}

struct Fragment {
  @builtin(position) pixel: vec4f,
  @location(0) position: vec3f,
  // Distance from the middle in pixels, times w, and w: their ratio is free of perspective.
  @location(1) across: vec2f,
  @location(2) @interpolate(flat) color: vec4f,
  @location(3) @interpolate(flat) style: vec2f,
}

fn in_front(point: vec3f, other: vec3f) -> vec3f {
  let ahead = dot(point, frame.forward) - frame.near - 0.01;
  return select(point, mix(point, other, saturate(ahead / dot(point - other, frame.forward))), ahead < 0.0);
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, line: Line) -> Fragment {
  let start = in_front(line.start.xyz, line.end.xyz);
  let end = in_front(line.end.xyz, line.start.xyz);
  let a = view.matrix * vec4f(start, 1.0);
  let b = view.matrix * vec4f(end, 1.0);
  let along = unit(vec3f((b.xy / b.w - a.xy / a.w) * frame.size, 0.0));
  let at_end = ((0x2cu >> index) & 1u) == 1u;
  let side = (f32((0x32u >> index) & 1u) * 2.0 - 1.0) * (frame.line_width * 0.5 + 0.5);
  let clip = select(a, b, at_end);
  let widened = clip.xy + vec2f(-along.y, along.x) * (side * 2.0 * clip.w) / frame.size;
  return Fragment(vec4f(widened, clip.zw), select(start, end, at_end), vec2f(side, 1.0) * clip.w, line.color, vec2f(line.start.w, line.end.w));
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
  let distance = dot(in.position, frame.forward);
  // A line that lies on a floor must not flicker through it.
  let floor_slope = half_extent(distance).y * 3.0 / frame.size.y / max(abs(towards_eye(in.position).y), 0.03);
  let hidden = distance - floor_slope - 0.002 > scene_distance(vec2i(in.pixel.xy));
  let fade = select(1.0, saturate(2.0 - 2.0 * length(in.position) / in.style.y), in.style.y > 0.0);
  let edge = saturate(frame.line_width * 0.5 + 0.5 - abs(in.across.x / in.across.y));
  let coverage = in.color.a * edge * fade * select(1.0, in.style.x, hidden);
  return vec4f(in.color.rgb / frame.exposure, 1.0) * coverage;
}
