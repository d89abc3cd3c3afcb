// What glTF's material extensions add to a model's surface. material_at fills in `layers`; coats.wgsl shades them.

struct LayerMap {
  u: vec3f, uv_set: f32,
  // The layer of layer_maps, or -1.
  v: vec3f, layer: i32,
  // 1 clamps and 2 mirrors.
  wrap: vec2u, nearest: u32,
}

struct LayerValues {
  absorption: vec3f, thickness: f32,
  specular_color: vec3f, specular: f32,
  sheen_color: vec3f, sheen_roughness: f32,
  transmission: f32, ior: f32, coat: f32, coat_roughness: f32,
  coat_normal_scale: f32,
  // In the order of mesh.Layers.Maps.
  maps: array<LayerMap, 9>,
}

struct Layers {
  ior: f32,
  transmission: f32,
  // In metres, and 0 for a thin wall. Of the light that goes d metres through it, exp(-absorption * d) is left.
  thickness: f32,
  absorption: vec3f,
  // A non-metal's reflectance head on, and at a grazing angle.
  specular: vec3f,
  grazing: f32,
  coat: f32,
  coat_roughness: f32,
  coat_normal: vec3f,
  sheen: vec3f,
  sheen_roughness: f32,
}

var<private> layers: Layers;

#if LAYER_MAPS
@group(2) @binding(11) var layer_maps: texture_2d_array<f32>;

fn layer_uv(in: Fragment, index: u32) -> vec2f {
  let map = imported.layers.maps[index];
  let uv = vec3f(select(in.uv.xy, in.uv.zw, map.uv_set > 0.0), 1.0);
  return vec2f(dot(map.u, uv), dot(map.v, uv));
}

// The maps share one sampler, so wrapping and nearest filtering are done to the coordinates.
fn layer_texel(in: Fragment, index: u32) -> vec4f {
  let map = imported.layers.maps[index];
  let uv = layer_uv(in, index);
  let size = vec2f(textureDimensions(layer_maps));
  var at = select(uv, 1.0 - abs(1.0 - 2.0 * fract(uv * 0.5)), map.wrap == vec2u(2u));
  at = select(clamp(at, 0.5 / size, 1.0 - 0.5 / size), at, map.wrap == vec2u(0u));
  at = select(at, (floor(at * size) + 0.5) / size, map.nearest > 0u);
  return select(vec4f(1.0), textureSampleGrad(layer_maps, repeating, at, max(map.layer, 0), dpdx(uv), dpdy(uv)), map.layer >= 0);
}
#else
fn layer_texel(in: Fragment, index: u32) -> vec4f {
  return vec4f(1.0);
}
#end

fn read_layers(in: Fragment, facing: vec3f, side: f32) {
  layers.ior = imported.layers.ior;
#if TRANSMISSIVE
  layers.transmission = imported.layers.transmission * layer_texel(in, 0u).r;
  layers.thickness = imported.layers.thickness * layer_texel(in, 1u).g * in.mean_scale;
  layers.absorption = imported.layers.absorption;
#end
#if SPECULAR
  let tint = imported.layers.specular_color * decode_srgb(layer_texel(in, 3u).rgb);
  layers.grazing = imported.layers.specular * layer_texel(in, 2u).a;
  layers.specular = min(tint * square((layers.ior - 1.0) / (layers.ior + 1.0)), vec3f(1.0)) * layers.grazing;
#end
#if CLEARCOAT
  layers.coat = imported.layers.coat * layer_texel(in, 4u).r;
  layers.coat_roughness = clamp(imported.layers.coat_roughness * layer_texel(in, 5u).g, 0.06, 1.0);
  layers.coat_normal = facing;
#if LAYER_MAPS
  layers.coat_normal = mapped_normal(facing, side, in, layer_uv(in, 6u), layer_texel(in, 6u).xyz, imported.layers.coat_normal_scale);
#end
#end
#if SHEEN
  layers.sheen = imported.layers.sheen_color * decode_srgb(layer_texel(in, 7u).rgb);
  layers.sheen_roughness = clamp(imported.layers.sheen_roughness * layer_texel(in, 8u).a, 0.07, 1.0);
#end
}
