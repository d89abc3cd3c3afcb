// What a recipe's code, or the interpreter in its place, asks of the renderer.
#include anisotropy

const RECIPE_SLOT = 1u;

@group(3) @binding(0) var recipe_images: texture_2d_array<f32>;
@group(3) @binding(1) var recipe_sampler: sampler;

var<private> recipe_address: u32;

fn parameters_of(finish: vec4f) -> u32 {
  return u32(finish.w) - u32(finish.z);
}

fn surface_data(index: u32) -> vec4f {
  return table_at(recipe_address + index);
}

fn surface_image(index: u32, uv: vec2f) -> vec4f {
  return sample_layer(recipe_images, recipe_sampler, uv, index);
}

fn surface_image_level0(index: u32, uv: vec2f) -> vec4f {
  return textureSampleLevel(recipe_images, recipe_sampler, uv, index, 0.0);
}
