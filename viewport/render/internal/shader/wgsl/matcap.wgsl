// A matcap is a picture of a lit sphere. A surface takes the colour of the point that faces as it does, so no light reaches it.

fn matcap(normal: vec3f, position: vec3f) -> vec3f {
  // The axes follow the ray, so that a sphere shows the same picture anywhere in the view.
  let to_eye = towards_eye(position);
  let right = unit(cross(frame.up, to_eye));
  let facing = vec3f(dot(normal, right), dot(normal, cross(to_eye, right)), dot(normal, to_eye));
#if MATCAP_MAP
  // The picture is bound in place of the roughness, which has no use here.
  return decode_srgb(textureSample(metal_rough_map, metal_rough_sampler, facing.xy * vec2f(0.495, -0.495) + 0.5).rgb);
#else
  let key = saturate(dot(facing, vec3f(-0.45, 0.6, 0.66)));
  let fill = saturate(dot(facing, vec3f(0.8, -0.3, 0.2)));
  return vec3f(0.06, 0.055, 0.06) + vec3f(0.7, 0.66, 0.6) * key * key + vec3f(0.08, 0.1, 0.14) * fill + 0.15 * pow(max(key, 1e-4), 40.0);
#end
}
