// Times three.js on Dawn. A timed frame moves the camera, draws the shadow map and the picture, and reads it back.
//
//   node three.mjs field OUT.png FRAMES   the scene of scene.mjs, instanced
//   node three.mjs rewire OUT.png EDITS   from changing a node graph to seeing it on one sphere
import {writeFileSync} from 'node:fs';
import {PNG} from 'pngjs';
import {create, globals} from 'webgpu';

Object.assign(globalThis, globals, {self: globalThis, cancelAnimationFrame() {}});
const gpu = create(['backend=vulkan']);
Object.defineProperty(globalThis, 'navigator', {value: {gpu, userAgent: ''}});
globalThis.requestAnimationFrame = callback => setTimeout(() => callback(performance.now()), 16);

const THREE = await import('three/webgpu');
const layout = await import('./scene.mjs');
const {width, height} = layout;
const [job, output, count] = process.argv.slice(2);

const adapter = await gpu.requestAdapter();
const device = await adapter.requestDevice({requiredFeatures: [...adapter.features].filter(name => !/chromium|dawn/.test(name))});
const canvas = {width, height, style: {}, getContext: () => ({configure() {}}), addEventListener() {}, setAttribute() {}};
const renderer = new THREE.WebGPURenderer({canvas, device, antialias: false});
renderer.setSize(width, height, false);
renderer.shadowMap.enabled = true;
renderer.shadowMap.type = THREE.PCFShadowMap;
renderer.toneMapping = THREE.ACESFilmicToneMapping;
await renderer.init();
const target = new THREE.RenderTarget(width, height);
renderer.setOutputRenderTarget(target);
renderer.setRenderTarget(target);

const scene = new THREE.Scene();
scene.background = new THREE.Color(0x8fb0d0);
const camera = new THREE.PerspectiveCamera(layout.camera.fov, width / height, 0.5, 400);
const materials = layout.materials.map(values => new THREE.MeshStandardNodeMaterial(values));

function addSolid(mesh) {
  mesh.castShadow = mesh.receiveShadow = true;
  scene.add(mesh);
  return mesh;
}

function addGroundAndLights() {
  const {size, ...surface} = layout.ground;
  const ground = new THREE.Mesh(new THREE.PlaneGeometry(size, size), new THREE.MeshStandardNodeMaterial(surface));
  ground.rotation.x = -Math.PI / 2;
  ground.receiveShadow = true;
  const sun = new THREE.DirectionalLight(0xffffff, layout.sun.intensity);
  sun.position.set(...layout.sun.position);
  sun.castShadow = true;
  sun.shadow.mapSize.set(2048, 2048);
  sun.shadow.normalBias = 0.08;
  Object.assign(sun.shadow.camera, {left: -70, right: 70, top: 70, bottom: -70, near: 1, far: 200});
  scene.add(ground, sun, new THREE.AmbientLight(0xffffff, 0.3));
  for (const {color, intensity, range, position} of layout.lamps) {
    const lamp = new THREE.PointLight(color, intensity, range);
    lamp.position.set(...position);
    scene.add(lamp);
  }
}

function addField() {
  const shapes = {box: new THREE.BoxGeometry(), sphere: new THREE.SphereGeometry(layout.sphereDiameter / 2, 16, 8)};
  for (const [shape, geometry] of Object.entries(shapes)) {
    materials.forEach((material, index) => {
      const members = layout.things.filter(thing => thing.shape === shape && thing.material === index);
      const batch = addSolid(new THREE.InstancedMesh(geometry, material, members.length));
      members.forEach(({position}, i) => batch.setMatrixAt(i, new THREE.Matrix4().makeTranslation(...position)));
    });
  }
}

let pixels;

async function timeFrame(change) {
  // three.js redraws a shadow map only in a new animation frame. The wait is not timed.
  await new Promise(requestAnimationFrame);
  const began = performance.now();
  change();
  renderer.render(scene, camera);
  pixels = await renderer.readRenderTargetPixelsAsync(target, 0, 0, width, height);
  return performance.now() - began;
}

function look(eye, at) {
  camera.position.set(...eye);
  camera.lookAt(...at);
}

const jobs = {
  field() {
    addField();
    const [x, y, z] = layout.camera.eye;
    return frame => look([x + frame * 0.01, y, z], layout.camera.target);
  },
  rewire() {
    addSolid(new THREE.Mesh(new THREE.SphereGeometry(1, 32, 16), materials[0])).position.y = 1;
    look([0, 2, 4], [0, 1, 0]);
    const {mix, vec3, mx_noise_float: noise, positionWorld} = THREE.TSL;
    return () => {
      // A random constant keeps the driver's shader cache out of it.
      materials[0].colorNode = mix(vec3(0.9, 0.2, 0.1), vec3(0.1, 0.8, 0.4), noise(positionWorld.mul(2 + Math.random())).mul(0.5).add(0.5));
      materials[0].needsUpdate = true;
    };
  },
};

addGroundAndLights();
const step = jobs[job]();
const times = [];
for (let frame = -3; frame < Number(count); frame++) {
  const took = await timeFrame(() => step(frame));
  if (frame >= 0) times.push(took);
}
times.sort((a, b) => a - b);

writeFileSync(output, PNG.sync.write({width, height, data: Buffer.from(pixels.buffer, pixels.byteOffset, width * height * 4)}));
console.log(JSON.stringify({adapter: adapter.info.description, medianMs: times[times.length >> 1]}));
process.exit(0);
