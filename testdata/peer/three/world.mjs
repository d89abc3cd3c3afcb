// Prints the scene as an Atelier world.
import * as scene from './scene.mjs';

const degrees = radians => radians * 180 / Math.PI;
const [x, y, z] = scene.sun.position;

const objects = [
  {
    id: 'ground', shape: 'plane', scale: [scene.ground.size, 1, scene.ground.size], castShadow: false, body: 'none',
    material: {color: scene.ground.color, roughness: scene.ground.roughness},
  },
  ...scene.things.map(({shape, material, position}, i) => ({
    id: `thing-${i}`, shape, position, body: 'none', material: scene.materials[material],
    scale: Array(3).fill(shape === 'sphere' ? scene.sphereDiameter : 1),
  })),
  ...scene.lamps.map(({position, ...light}, i) => ({id: `lamp-${i}`, position, light: {kind: 'point', ...light}})),
];

const atmosphere = {
  sunElevation: degrees(Math.atan2(y, Math.hypot(x, z))), sunAzimuth: degrees(Math.atan2(x, -z)),
  sunColor: '#ffffff', sunIntensity: 2, ambient: 0.4, indirectLight: false,
};

console.log(JSON.stringify({format: 1, name: 'Peer', start: 'field', places: [{id: 'field', budget: 'extended', atmosphere, objects}]}));
