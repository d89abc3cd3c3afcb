// Runs the programs that encode.go writes into a bundle's data.

var<private> surface_registers: array<vec3f, {{.Registers}}>;

fn surface_operand(code: f32, parameters: u32) -> vec3f {
  let i = u32(i32(code));
  if (i < {{.Registers}}u) { return surface_registers[i]; }
  return surface_data(select(i - {{.FirstData}}u, parameters + i - {{.Registers}}u, i < {{.FirstData}}u)).xyz;
}

fn surface_load(in: SurfaceInput) {
{{- range $i, $source := .Sources}}
  surface_registers[{{$i}}] = surface_limit({{$source}});
{{- end}}
}
{{range .Stages}}
// Software drivers run every case of a switch, so the inner loop holds only the light operations.
fn surface_run{{.Suffix}}(start: u32, parameters: u32) {
  var at = start;
  loop {
    var word: u32;
    var a: vec3f;
    var b: vec3f;
    var c: vec3f;
    loop {
      let instruction = surface_data(at);
      at++;
      word = u32(i32(instruction.x));
      a = surface_operand(instruction.y, parameters);
      b = surface_operand(instruction.z, parameters);
      c = surface_operand(instruction.w, parameters);
      if (((word - 1u) & 63u) >= {{len .Light}}u) { break; }
      let mode = word >> 12u;
      var result = a;
      switch (word & 63u) {
      {{- range .Light}}
        case {{.Opcode}}u: { result = {{.Expression}}; }
      {{- end}}
        default: {}
      }
      surface_registers[(word >> 6u) & 63u] = surface_limit(result);
    }
    if (word == 0u) { break; }
    let mode = word >> 12u;
    let index = u32(i32(surface_data(at).x));
    at++;
    var result = a;
    switch (word & 63u) {
    {{- range .Heavy}}
      case {{.Opcode}}u: { result = {{.Expression}}; }
    {{- end}}
      default: {}
    }
    surface_registers[(word >> 6u) & 63u] = surface_limit(result);
  }
}
{{end}}
fn surface_evaluate(slot: u32, parameters: u32, in: SurfaceInput) -> SurfaceOutput {
  var out = surface_unchanged(in);
  let start = u32(i32(surface_data(slot).x));
  if (start == 0u) { return out; }
  surface_load(in);
  surface_run(start + 2u, parameters);
  let results = array(surface_data(start), surface_data(start + 1u));
{{- range .Results}}
  {{.}}
{{- end}}
  return out;
}

fn surface_offset(slot: u32, parameters: u32, in: SurfaceInput) -> vec3f {
  var out = vec3f(0.0);
  let start = u32(i32(surface_data(slot).y));
  if (start == 0u) { return out; }
  surface_load(in);
  surface_run_level0(start + 2u, parameters);
  let results = array(surface_data(start), surface_data(start + 1u));
  {{.OffsetResult}}
  return out;
}
