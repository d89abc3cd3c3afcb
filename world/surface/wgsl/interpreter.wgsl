// Runs the programs that encode.go writes into a bundle's data.

fn surface_source(i: u32, in: SurfaceInput) -> vec3f {
  var value = vec3f(0.0);
{{- range $i, $source := .Sources}}
  value = select(value, {{$source}}, i == {{$i}}u);
{{- end}}
  return surface_limit(value);
}
{{range .Stages}}
// A software driver's time to compile grows with the square of the registers and of the places that write them.
var<private> surface_registers{{.Suffix}}: array<vec3f, {{.Registers}}>;

fn surface_operand{{.Suffix}}(code: f32, parameters: u32) -> vec3f {
  let i = u32(i32(code));
  if (i < {{$.Registers}}u) { return surface_registers{{.Suffix}}[i]; }
  return surface_data(select(i - {{$.FirstData}}u, parameters + i - {{$.Registers}}u, i < {{$.FirstData}}u)).xyz;
}

// Software drivers run every case of a switch, so the inner loop holds only the light operations.
fn surface_run{{.Suffix}}(start: u32, parameters: u32, in: SurfaceInput) {
  var at = start + {{$.Header}}u;
  for (var i = 0u; ; i++) {
    let source = surface_data(at);
    surface_registers{{.Suffix}}[i] = surface_source(u32(i32(source.x)), in);
    at++;
    if (source.y > 0.0) { break; }
  }
  loop {
    var word: u32;
    var a: vec3f;
    var b: vec3f;
    var c: vec3f;
    loop {
      let instruction = surface_data(at);
      at++;
      word = u32(i32(instruction.x));
      a = surface_operand{{.Suffix}}(instruction.y, parameters);
      b = surface_operand{{.Suffix}}(instruction.z, parameters);
      c = surface_operand{{.Suffix}}(instruction.w, parameters);
      if (((word - 1u) & 63u) >= {{len .Light}}u) { break; }
      let mode = word >> 13u;
      var result = a;
      switch (word & 63u) {
      {{- range .Light}}
        case {{.Opcode}}u: { result = {{.Expression}}; }
      {{- end}}
        default: {}
      }
      surface_registers{{.Suffix}}[(word >> 6u) & 127u] = surface_limit(result);
    }
    if (word == 0u) { break; }
    let mode = word >> 13u;
    let more = surface_data(at);
    let index = u32(i32(more.x));
    let d = surface_operand{{.Suffix}}(more.y, parameters);
    let e = surface_operand{{.Suffix}}(more.z, parameters);
    let f = surface_operand{{.Suffix}}(more.w, parameters);
    at++;
    var result = a;
    switch (word & 63u) {
    {{- range .Heavy}}
      case {{.Opcode}}u: { result = {{.Expression}}; }
    {{- end}}
      default: {}
    }
    surface_registers{{.Suffix}}[(word >> 6u) & 127u] = surface_limit(result);
  }
}
{{end}}
// One loop runs the height's program and then the surface's, so that a driver compiles the operations once.
fn surface_interpret(slot: u32, parameters: u32, in: SurfaceInput, shaded: bool) -> SurfaceOutput {
  var out = surface_unchanged(in);
  let starts = vec4u(vec4i(surface_data(slot)));
  if (starts.x == 0u) { return out; }
  var relief = surface_relief(in, select(0u, starts.w, shaded));
  loop {
    let start = select(starts.x, starts.z, relief.left > 0u);
    surface_run(start, parameters, surface_probe(relief, in));
    {{.HeightResult}}
    if (relief.left == 0u) { break; }
    relief = surface_probed(relief, in, out.height);
  }
  let start = starts.x;
{{- range .Results}}
  {{.}}
{{- end}}
  return surface_tilted(relief, in, out);
}

fn surface_evaluate(slot: u32, parameters: u32, in: SurfaceInput) -> SurfaceOutput {
  return surface_interpret(slot, parameters, in, false);
}

fn surface_shade(slot: u32, parameters: u32, in: SurfaceInput) -> SurfaceOutput {
  return surface_interpret(slot, parameters, in, true);
}

fn surface_offset(slot: u32, parameters: u32, in: SurfaceInput) -> vec3f {
  var out = vec3f(0.0);
  let start = u32(i32(surface_data(slot).y));
  if (start == 0u) { return out; }
  surface_run_level0(start, parameters, in);
  {{.OffsetResult}}
  return out;
}
