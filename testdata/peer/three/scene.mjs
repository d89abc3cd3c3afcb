// The one scene that both renderers draw: a field of cubes and spheres under a sun and eight lamps.
import {Color} from 'three/webgpu';

export const width = 1280, height = 720;
export const camera = {eye: [0, 70, 95], target: [0, 0, 10], fov: 50};
export const sun = {position: [50, 60, 30], intensity: 2.5};
export const ground = {size: 400, color: '#808080', roughness: 0.9};

const hue = (turn, saturation, lightness) => '#' + new Color().setHSL(turn, saturation, lightness).getHexString();
const eight = make => Array.from({length: 8}, (_, i) => make(i));

export const materials = eight(i => ({color: hue(i / 8, 0.6, 0.5), roughness: 0.25 + i * 0.09, metalness: i % 4 === 3 ? 0.8 : 0}));

export const lamps = eight(i => ({
  color: hue(i / 8, 1, 0.6), intensity: 150, range: 30,
  position: [30 * Math.cos(i * Math.PI / 4), 5, 30 * Math.sin(i * Math.PI / 4)],
}));

export const sphereDiameter = 1.1;

export const things = Array.from({length: 64 * 64}, (_, i) => {
  const x = i % 64, z = Math.floor(i / 64);
  return {shape: (x + z) % 2 ? 'sphere' : 'box', material: ((x >> 1) + z * 3) % 8, position: [(x - 31.5) * 1.5, 0.55, (z - 31.5) * 1.5]};
});
