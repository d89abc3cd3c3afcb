// The hooks of a module that needs nothing from a renderer, unless it reads images.

const surface_values = array(
{{- range .Values}}
  vec4f({{.}}),
{{- end}}
);

fn surface_data(index: u32) -> vec4f {
  return surface_values[index];
}
{{if .Images}}
@group(0) @binding(0) var surface_images: texture_2d_array<f32>;
@group(0) @binding(1) var surface_sampler: sampler;

fn surface_image(index: u32, uv: vec2f) -> vec4f {
  return textureSample(surface_images, surface_sampler, uv, index);
}

fn surface_image_level0(index: u32, uv: vec2f) -> vec4f {
  return textureSampleLevel(surface_images, surface_sampler, uv, index, 0.0);
}
{{end}}
fn surface_main(in: SurfaceInput) -> SurfaceOutput {
  return surface_evaluate(1u, {{.Parameters}}u, in);
}
