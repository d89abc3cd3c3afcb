// What a surface is at one pixel: the object's values, then its model's maps or the terrain's paints, then its recipe.
#include vertex
#include anisotropy
#if CACHED
#include recipe_cache
#end
#if MASKED
#include cutout
#end
#if TERRAIN
#include ground
#end

struct Material {
  color: vec3f,
  alpha: f32,
  emission: vec3f,
  roughness: f32,
  normal: vec3f,
  metalness: f32,
  facing: vec3f,
  occlusion: f32,
}

fn decode_srgb(shown: vec3f) -> vec3f {
  return select(pow((shown + 0.055) / 1.055, vec3f(2.4)), shown / 12.92, shown <= vec3f(0.04045));
}

#if MODEL
#if LAYERED
#include layers
#end

struct Imported {
  color: vec4f,
  emission: vec3f, cutoff: f32,
  normal_scale: f32, occlusion: f32, alpha_floor: f32, metal_floor: f32,
  // Two rows for each map; the first row's w picks the UV set.
  transforms: array<vec4f, 10>,
#if LAYERED
  layers: LayerValues,
#end
}

@group(2) @binding(0) var<uniform> imported: Imported;
@group(2) @binding(1) var color_map: texture_2d<f32>;
@group(2) @binding(2) var color_sampler: sampler;
@group(2) @binding(3) var metal_rough_map: texture_2d<f32>;
@group(2) @binding(4) var metal_rough_sampler: sampler;
@group(2) @binding(5) var normal_map: texture_2d<f32>;
@group(2) @binding(6) var normal_sampler: sampler;
@group(2) @binding(7) var occlusion_map: texture_2d<f32>;
@group(2) @binding(8) var occlusion_sampler: sampler;
@group(2) @binding(9) var emission_map: texture_2d<f32>;
@group(2) @binding(10) var emission_sampler: sampler;

fn map_uv(sets: vec4f, map: u32) -> vec2f {
  let first = imported.transforms[map * 2u];
  let uv = vec3f(select(sets.xy, sets.zw, first.w > 0.0), 1.0);
  return vec2f(dot(first.xyz, uv), dot(imported.transforms[map * 2u + 1u].xyz, uv));
}

fn mapped_normal(normal: vec3f, side: f32, in: Fragment, uv: vec2f, texel: vec3f, scale: f32) -> vec3f {
  var stored = texel * 2.0 - 1.0;
  // A compressed map has no blue.
  stored.z = select(stored.z, sqrt(saturate(1.0 - dot(stored.xy, stored.xy))), texel.z == 0.0);
#if TANGENTS
  // The normal is already reversed on a back face, and the bitangent follows from it.
  let tangent = unit(in.tangent.xyz - normal * dot(normal, in.tangent.xyz));
  let across = tangent * (stored.x * side) + cross(normal, tangent) * (stored.y * in.tangent.w);
  return unit(across * scale + normal * max(stored.z, 1e-3));
#else
  // Without stored tangents they come from the screen's derivatives, which suit mirrored and transformed UVs too.
  let position = in.position;
  let du = vec2f(dpdx(uv.x), dpdy(uv.x));
  let dv = vec2f(dpdx(uv.y), dpdy(uv.y));
  let handedness = sign(du.x * dv.y - du.y * dv.x) * side * scale;
  let along_u = dpdx(position) * dv.y - dpdy(position) * dv.x;
  let along_v = dpdy(position) * du.x - dpdx(position) * du.y;
  let tangent = unit(along_u - normal * dot(normal, along_u));
  let bitangent = unit(along_v - normal * dot(normal, along_v));
  return unit((tangent * stored.x - bitangent * stored.y) * handedness + normal * max(stored.z, 1e-3));
#end
}

fn with_imported(plain: Material, in: Fragment, side: f32) -> Material {
  var m = plain;
  var base = imported.color * vec4f(1.0, 1.0, 1.0, in.vertex_alpha);
  var emission = imported.emission;
#if COLOR_MAP
  base *= sample_map(color_map, color_sampler, map_uv(in.uv, 0u));
#end
#if ALL_MAPS
  let packed = textureSample(metal_rough_map, metal_rough_sampler, map_uv(in.uv, 1u));
  m.roughness *= packed.g;
  m.metalness *= max(packed.b, imported.metal_floor);
  let normal_uv = map_uv(in.uv, 2u);
  m.normal = mapped_normal(m.normal, side, in, normal_uv, sample_map(normal_map, normal_sampler, normal_uv).xyz, imported.normal_scale);
  m.occlusion = mix(1.0, textureSample(occlusion_map, occlusion_sampler, map_uv(in.uv, 3u)).r, imported.occlusion);
  emission *= textureSample(emission_map, emission_sampler, map_uv(in.uv, 4u)).rgb;
#end
#if LAYERED
  read_layers(in, m.facing, side);
#end
#if MASKED
#if COLOR_MAP
  let coverage = map_coverage(base.a, map_uv(in.uv, 0u) * vec2f(textureDimensions(color_map)));
  cut_out(select(step(imported.cutoff, base.a), coverage, imported.cutoff < 0.0), in);
#else
  cut_out(step(imported.cutoff, base.a), in);
#end
#end
  m.color *= base.rgb;
  m.alpha *= max(base.a, imported.alpha_floor);
  m.emission += emission;
  return m;
}
#end

fn material_at(in: Fragment, front: bool) -> Material {
  let to_eye = towards_eye(in.position);
  let side = select(-1.0, 1.0, front);
  // A vertex without a normal is lit as if it faced the eye.
  let normal = unit(in.normal * side + to_eye * 1e-6);
  var m = Material(in.color.rgb, in.color.a, in.emission_roughness.rgb, in.emission_roughness.a, normal, in.finish.x, normal, 1.0);
#if TERRAIN
  let ground = ground_surface(in, normal);
  m.color = ground.rgb;
  m.alpha = 1.0;
#end
#if MODEL
  m = with_imported(m, in, side);
#end
#if CACHED
  m = cached_material(in.pixel, normal);
#else
#if RECIPE
  recipe_address = u32(in.finish.z);
  var at = SurfaceInput(
    in.local_position, in.position + view.eye, m.normal, unit(in.local_normal), to_eye, in.size, in.uv.xy, frame.time,
    m.color, m.emission, m.roughness, m.metalness, m.alpha, m.occlusion, select(1.0, 0.0, front), in.uv.zw, vec3f(1.0),
    SurfaceDirection(), SurfaceDirection(), vec2f(0.0));
#if MODEL
  at.vertex_color = in.vertex_color;
#end
  at = surface_on_screen(at, in.position, normal);
#if BUMP
  let made = surface_shade(RECIPE_SLOT, parameters_of(in.finish), at);
#else
  let made = surface_evaluate(RECIPE_SLOT, parameters_of(in.finish), at);
#end
  m = Material(made.color, made.alpha, made.emission, made.roughness, made.normal, made.metalness, normal, made.occlusion);
#end
#end
#if TERRAIN
  m.alpha = ground.a;
#end
  return m;
}
