// Lets light through glass, as glTF's transmission and volume extensions define it.

fn on_screen(position: vec3f) -> vec2f {
  let clip = view.matrix * vec4f(position, 1.0);
  return clip.xy / max(clip.w, 1e-3) * vec2f(frame.size.x / frame.size.y, -1.0) * 0.5;
}

// Takes the transmitted share out of a point's diffuse light, and notes what becomes of it. A solid is dealt with at
// its front, so its back only reflects.
fn with_transmission(opaque: Point, front: bool) -> Point {
  var point = opaque;
  point.diffuse *= 1.0 - layers.transmission;
  let thickness = layers.thickness * f32(front);
  let reflected = fresnel(point, dot(point.normal, point.to_eye));
  transmitted = opaque.diffuse * layers.transmission * (1.0 - reflected) * exp(-layers.absorption * thickness);
  let exit = point.position + refract(-point.to_eye, point.normal, 1.0 / max(layers.ior, 1.0)) * thickness;
  let blur = max(square(point.roughness) - 0.004, 0.0) * saturate(layers.ior * 2.0 - 2.0);
  refraction = vec3f(on_screen(exit) - on_screen(point.position), blur) * f32(layers.transmission > 0.0);
  return point;
}
