#include material
#include lighting
#include entry
#if TRANSMISSIVE
#include transmission
#end
#if MATCAP
#include matcap
#end
#if SPECULAR|CLEARCOAT|SHEEN
#include coats
#end

fn respond(point: Point, to_light: vec3f) -> vec3f {
#if LAMBERT
  return point.diffuse * (saturate(dot(point.normal, to_light)) / PI);
#end
#if PHONG
  let shininess = 2.0 / square(square(point.roughness)) + 2.0;
  let highlight = pow(max(dot(point.normal, unit(to_light + point.to_eye)), 1e-4), shininess) * (shininess + 8.0) / 8.0;
  return (point.diffuse + point.specular * (2.0 * min(highlight, 500.0))) * (saturate(dot(point.normal, to_light)) / PI);
#end
#if TOON
  let lit = dot(point.normal, to_light);
  let bands = 0.45 * smoothstep(0.04, 0.07, lit) + 0.4 * smoothstep(0.5, 0.53, lit);
  let glint = saturate((dot(point.normal, unit(to_light + point.to_eye)) - 0.985) * 400.0) * saturate(1.0 - point.roughness * 1.6);
  return (point.diffuse + glint * point.grazing) * (bands / PI);
#end
#if LAMBERT|PHONG|TOON
#else
#if CLEARCOAT|SHEEN
  return coated_response(point, to_light, microfacets(point, to_light));
#else
  return microfacets(point, to_light);
#end
#end
}

// How much of the picture the surface should mirror: see reflect.wgsl.
var<private> polish: f32;

fn ambient_light(point: Point) -> vec3f {
#if TOON
  return point.diffuse * surroundings(point.position, point.facing, vec3f(0.0, 0.6, 0.0)).light;
#else
  let around = surroundings(point.position, point.facing, point.normal);
#if LAMBERT|PHONG
  return point.diffuse * around.light;
#else
  // Lazarov's fit to the split-sum integral.
  let seen = saturate(dot(point.normal, point.to_eye));
  let r = point.roughness * vec4f(-1.0, -0.0275, -0.572, 0.022) + vec4f(1.0, 0.0425, 1.04, -0.04);
  let edge = min(r.x * r.x, square(square(1.0 - seen)) * square(1.0 - seen)) * r.x + r.y;
  let response = vec2f(-1.04, 1.04) * edge + r.zw;
  // Rough metal keeps the light that bounces between its facets.
  let reflectance = point.specular * mix(response.x, 1.0, 0.6 * point.roughness) + max(response.y, 0.0) * point.grazing;
  polish = max(polish, luminance(reflectance) * saturate((0.32 - point.roughness) * 5.0));
  let mirrored = mix(point.normal * (2.0 * seen) - point.to_eye, point.normal, square(point.roughness));
  return point.diffuse * around.light + reflectance * mirrored_light(around, point.position, mirrored, point.roughness);
#end
#end
}

// Numbers are shown as the grey level of their value, and colours as themselves.
fn channel_color(m: Material) -> vec3f {
  switch frame.channel {
    case 1u: { return m.color; }
    case 2u: { return decode_srgb(vec3f(m.roughness)); }
    case 3u: { return decode_srgb(vec3f(m.metalness)); }
    case 4u: { return m.emission; }
    case 5u: { return decode_srgb(m.normal * 0.5 + 0.5); }
    default: { return decode_srgb(vec3f(m.alpha)); }
  }
}

// An opaque surface's alpha is the share of its light that ambient occlusion may take.
fn shade(in: Fragment, front: bool) -> vec4f {
  let m = material_at(in, front);
#if TERRAIN
  shaded_normal = vec4f(m.normal, m.roughness) * m.alpha;
#else
  shaded_normal = vec4f(m.normal, m.roughness);
#end
#if CHANNEL
#if TERRAIN
  var solid = m;
  solid.alpha = 1.0;
  return vec4f(bounded(channel_color(solid)), 1.0) * m.alpha;
#else
  return vec4f(bounded(channel_color(m)), 1.0);
#end
#else
#if BLENDED
  let coverage = saturate(m.alpha);
#else
  let coverage = 1.0;
#end
#if UNLIT
#if MATCAP
  let color = (m.color * matcap(m.normal, in.position) * m.occlusion + m.emission) * coverage;
#else
  let color = (m.color + m.emission) * coverage;
#end
  let occludable = 0.0;
#else
#if LAMBERT|PHONG|TOON
  let metalness = 0.0;
#else
  let metalness = m.metalness;
#end
  // Glass keeps its reflections until it is nearly gone.
  let gloss = saturate(coverage * 5.0);
  var point = Point(in.position, m.normal, m.facing, towards_eye(in.position), m.color * ((1.0 - metalness) * coverage),
    mix(vec3f(0.04 * gloss), m.color * coverage, metalness), gloss, clamp(m.roughness, 0.06, 1.0), in.finish.y);
#if SPECULAR
  point = with_specular(point, metalness);
#end
#if TRANSMISSIVE
  point = with_transmission(point, front);
#end
  var ambient = ambient_light(point);
#if CLEARCOAT|SHEEN
  ambient = coated_ambient(point, ambient);
#end
  ambient *= m.occlusion;
  var emission = m.emission * coverage;
#if CLEARCOAT
  emission *= through_coat(point);
#end
  let direct = direct_light(point);
  let color = ambient + direct + emission;
  var occludable = saturate((ambient.g + direct.g * 0.45) / (luminance(color) + 1e-4));
#if INDIRECT
  occludable = select(occludable, -polish, polish > 0.01);
#end
#end
#if BLENDED
  return vec4f(bounded(fogged(color, in.position, saturate(coverage - luminance(transmitted)))), coverage);
#end
#if TERRAIN
#if FOG
  let clear = (1.0 - fog_share(in.position)) * (1.0 - in.beyond.x);
#else
  let clear = 1.0 - in.beyond.x;
#end
  // A terrain's alpha is this pass's share of its paints.
  return vec4f(bounded(mix(haze_color(unit(in.position)), color, clear)), occludable * clear * (1.0 - in.beyond.y)) * m.alpha;
#end
#if BLENDED|TERRAIN
#else
#if FOG
  return vec4f(bounded(fogged(color, in.position, 1.0)), occludable * (1.0 - fog_share(in.position)));
#else
  return vec4f(bounded(color), occludable);
#end
#end
#end
}
