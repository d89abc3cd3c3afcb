// Shades the specular, sheen and clearcoat layers over a PBR surface, as their glTF extensions define them.

fn largest_channel(color: vec3f) -> f32 {
  return max(color.r, max(color.g, color.b));
}

#if SPECULAR
// Gives a point the reflectance of the material's IOR and specular factors, in place of 0.04.
fn with_specular(plain: Point, metalness: f32) -> Point {
  var point = plain;
  point.specular = max(plain.specular + (layers.specular - 0.04) * (plain.grazing * (1.0 - metalness)), vec3f(0.0));
  point.grazing *= mix(layers.grazing, 1.0, metalness);
  point.diffuse *= min((1.0 - largest_channel(layers.specular)) / 0.96, 1.0);
  return point;
}
#end

#if SHEEN
// A fit to the integral of sheen_response over the hemisphere, for a white sheen.
fn sheen_albedo(point: Point) -> f32 {
  let r = layers.sheen_roughness;
  let edge = max(1.0 - saturate(dot(point.normal, point.to_eye)), 1e-4);
  return min(0.14 * r * r + 0.42 * pow(r, -0.85) * pow(edge, 0.45 + 0.95 / r), 1.0);
}

// The Charlie distribution with Ashikhmin's visibility term.
fn sheen_response(point: Point, to_light: vec3f) -> f32 {
  let lit = saturate(dot(point.normal, to_light));
  let seen = max(dot(point.normal, point.to_eye), 1e-3);
  let sharpness = 1.0 / square(layers.sheen_roughness);
  let sine_squared = max(1.0 - square(dot(point.normal, unit(to_light + point.to_eye))), 1e-6);
  return (2.0 + sharpness) * pow(sine_squared, sharpness * 0.5) * lit / (8.0 * PI * (lit + seen - lit * seen));
}
#end

#if CLEARCOAT
fn coat_of(base: Point) -> Point {
  var coat = base;
  coat.normal = layers.coat_normal;
  coat.roughness = layers.coat_roughness;
  coat.diffuse = vec3f(0.0);
  coat.specular = vec3f(0.04);
  coat.grazing = 1.0;
  return coat;
}

// The share of the light from below that the coat lets out.
fn through_coat(point: Point) -> f32 {
  return 1.0 - layers.coat * fresnel(coat_of(point), dot(layers.coat_normal, point.to_eye)).g;
}
#end

// Lays the sheen and the coat over the base's response to one light.
fn coated_response(point: Point, to_light: vec3f, base: vec3f) -> vec3f {
  var light = base;
#if SHEEN
  light = light * (1.0 - largest_channel(layers.sheen) * sheen_albedo(point)) + layers.sheen * sheen_response(point, to_light);
#end
#if CLEARCOAT
  light = light * through_coat(point) + microfacets(coat_of(point), to_light) * layers.coat;
#end
  return light;
}

// Lays them over the base's ambient light.
fn coated_ambient(point: Point, base: vec3f) -> vec3f {
  var light = base;
#if SHEEN
  var fibres = point;
  fibres.diffuse = layers.sheen * sheen_albedo(point);
  fibres.specular = vec3f(0.0);
  fibres.grazing = 0.0;
  light = light * (1.0 - largest_channel(fibres.diffuse)) + ambient_light(fibres);
#end
#if CLEARCOAT
  light = light * through_coat(point) + ambient_light(coat_of(point)) * layers.coat;
#end
  return light;
}
