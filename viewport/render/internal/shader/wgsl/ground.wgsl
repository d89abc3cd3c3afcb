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
fn turf_color(tone: f32, tint: vec3f, share: f32) -> vec3f {
  let turf = mix(frame.paints[0].rgb, tint, share);
  return turf * mix(vec3f(0.62, 0.78, 0.8), vec3f(1.42, 1.2, 1.0), tone);
}

#if TERRAIN
// A paint's alpha is 1 when a recipe draws it, in a pass of its own that is added to that of the plain paints.
// This returns the colour for one such pass, and its share of the ground.
fn ground_surface(in: Fragment, normal: vec3f) -> vec4f {
  let position = in.position;
  let cover = in.color;
  let world = position + view.eye;
  let grain = textureSample(noise, repeating, (world.xz + world.y * vec2f(0.4, 0.7)) * 0.27).g;
  let tone = meadow_tone(world.xz);
  let shares = paint_shares(cover, 1.0 - normal.y, grain);
  let weights = vec4f(bare_share(shares), shares.x * (1.0 - shares.y) * (1.0 - shares.z), shares.y * (1.0 - shares.z), shares.z);
#if RECIPE
  return vec4f(frame.paints[in.paint].rgb, weights[in.paint]);
#else
  let plain = weights * (1.0 - vec4f(frame.paints[0].a, frame.paints[1].a, frame.paints[2].a, frame.paints[3].a));
  let share = dot(plain, vec4f(1.0));
  // Close by, the ground is the shade between blades; far off it stands in for them.
  let under_blades = step(1e-3, frame.foliage.a) * cover.w * saturate(1.15 - length(position) / 40.0);
  // The pattern of patches would repeat visibly over the land beyond.
  let calm_tone = mix(tone, 0.5, saturate(in.beyond.x * 1.6));
  let turf = turf_color(calm_tone, frame.foliage.rgb, frame.foliage.a * cover.w) * (1.0 - 0.45 * under_blades);
  let painted = (frame.paints[1].rgb * plain.y + frame.paints[2].rgb * plain.z + frame.paints[3].rgb * plain.w) * (0.8 + 0.4 * tone);
  return vec4f((turf * plain.x + painted) * ((0.72 + 0.56 * grain) / max(share, 1e-6)), share);
#end
}
#end
