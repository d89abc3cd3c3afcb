// Parallax and smooth relief, as in internal/ops/relief.go. A shader reads the height once in each of some passes,
// at the point that surface_probe gives. The last two passes measure the slope, and those before them are parallax.

struct SurfaceRelief {
  shift: vec2f,
  reaches: vec2f,
  levels: vec2f,
  level: f32,
  done: f32,
  left: u32,
}

fn surface_relief(in: SurfaceInput, passes: u32) -> SurfaceRelief {
  let reaches = max(in.footprint * 0.5, vec2f(2e-5 + 4e-7 * length(in.world_position)));
  return SurfaceRelief(vec2f(0.0), reaches, vec2f(0.0), 0.0, 0.0, passes);
}

fn surface_probe(relief: SurfaceRelief, given: SurfaceInput) -> SurfaceInput {
  let by = relief.shift + select(vec2f(0.0), relief.reaches, vec2u(relief.left) == vec2u(2u, 1u));
  var in = given;
  in.world_position += in.tangent.world_position * by.x + in.bitangent.world_position * by.y;
  in.local_position += in.tangent.local_position * by.x + in.bitangent.local_position * by.y;
  in.uv += in.tangent.uv.xy * by.x + in.bitangent.uv.xy * by.y;
  in.uv2 += in.tangent.uv2.xy * by.x + in.bitangent.uv2.xy * by.y;
  return in;
}

fn surface_probed(before: SurfaceRelief, in: SurfaceInput, height: f32) -> SurfaceRelief {
  var relief = before;
  let axes = mat2x3f(in.tangent.world_position, in.bitangent.world_position);
  relief.level += select(0.0, (height - relief.level) / (1.0 + 0.6 * relief.done), relief.left > 2u);
  relief.shift = in.view * axes / max(abs(dot(in.view, cross(axes[0], axes[1]))), 0.3) * relief.level;
  relief.levels = vec2f(relief.levels.y, height);
  relief.done += 1.0;
  relief.left -= 1u;
  return relief;
}

fn surface_tilted(relief: SurfaceRelief, in: SurfaceInput, given: SurfaceOutput) -> SurfaceOutput {
  var out = given;
  let slope = select(vec2f(0.0), (relief.levels - out.height) / relief.reaches, relief.done > 0.0);
  let rise = in.tangent.world_position * slope.x + in.bitangent.world_position * slope.y;
  out.normal = surface_unit_or(out.normal - rise * min(1.0, 2.0 / max(length(rise), 1e-6)), out.normal);
  return out;
}

