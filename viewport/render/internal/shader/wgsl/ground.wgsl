// The terrain's colour, which its grass inherits. A cover is the three later paints and the share of growth left.
#include frame

// Frays the border of each paint, which is only known at the corners of cells. Steep ground shows rock.
fn paint_shares(cover: vec4f, steepness: f32, grain: f32) -> vec3f {
  let painted = vec3f(cover.x, max(cover.y, saturate(steepness * 5.0 - 1.0)), cover.z);
  return smoothstep(vec3f(0.2), vec3f(0.8), painted + (grain - 0.5) * 2.4 * painted * (1.0 - painted));
}

fn bare_share(shares: vec3f) -> f32 {
  return (1.0 - shares.x) * (1.0 - shares.y) * (1.0 - shares.z);
}

fn meadow_tone(world: vec2f) -> f32 {
  return textureSampleLevel(noise, repeating, world * 0.021, 0.0).r;
}

// Drier and lusher patches keep a wide lawn from looking flat.
fn turf_color(tone: f32, growth: f32) -> vec3f {
  let turf = mix(frame.paints[0].rgb, frame.foliage.rgb, frame.foliage.a * growth);
  return turf * mix(vec3f(0.62, 0.78, 0.8), vec3f(1.42, 1.2, 1.0), tone);
}

#if TERRAIN
fn ground_surface(position: vec3f, normal: vec3f, cover: vec4f) -> vec3f {
  let world = position + view.eye;
  let grain = textureSample(noise, repeating, (world.xz + world.y * vec2f(0.4, 0.7)) * 0.27).g;
  let tone = meadow_tone(world.xz);
  let shares = paint_shares(cover, 1.0 - normal.y, grain);
  // Close by, the ground is the shade between blades; far off it stands in for them.
  let under_blades = step(1e-3, frame.foliage.a) * cover.w * saturate(1.15 - length(position) / 40.0);
  var color = turf_color(tone, cover.w) * (1.0 - 0.45 * under_blades);
  let mottle = 0.8 + 0.4 * tone;
  color = mix(color, frame.paints[1].rgb * mottle, shares.x);
  color = mix(color, frame.paints[2].rgb * mottle, shares.y);
  color = mix(color, frame.paints[3].rgb * mottle, shares.z);
  return color * (0.72 + 0.56 * grain);
}
#end
