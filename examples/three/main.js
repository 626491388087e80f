// A hero, a lift, a coin and a wall of crates. Run it with `npx vite examples/three`.

import { colliderFromObject, PhysicsRunner } from "plumb-physics/three";
import * as THREE from "three";

const scene = new THREE.Scene();
scene.background = new THREE.Color(0x1d2533);
scene.add(new THREE.HemisphereLight(0xffffff, 0x404050, 1.5));
scene.add(new THREE.DirectionalLight(0xffffff, 1.5).translateX(2).translateZ(1));
const runner = new PhysicsRunner(scene, { fixedClock: true, debug: true });

/**
 * @param {THREE.BufferGeometry} geometry @param {number} color
 * @param {[number, number, number]} position
 */
function meshOf(geometry, color, position) {
  const mesh = new THREE.Mesh(geometry, new THREE.MeshStandardMaterial({ color }));
  mesh.position.set(...position);
  return mesh;
}

// A level from `GLTFLoader` would take the same one call.
const level = new THREE.Group().add(
  meshOf(new THREE.BoxGeometry(20, 1, 12), 0x56606e, [0, -0.5, 0]),
  meshOf(new THREE.BoxGeometry(6, 0.3, 3).rotateZ(-0.35), 0x77808c, [-5, 0.9, -3.5]),
);
scene.add(level);
runner.set(level, { collider: colliderFromObject(level, "trimesh"), static: true });

const crates = new THREE.InstancedMesh(
  new THREE.BoxGeometry(0.8, 0.8, 0.8),
  new THREE.MeshStandardMaterial({ color: 0xa8703a }),
  12,
);
for (let index = 0; index < crates.count; ++index) {
  const [row, column] = [Math.floor(index / 4), index % 4];
  const place = new THREE.Matrix4().makeTranslation(1, 0.6 + row, 0.9 * column - 1.35);
  crates.setMatrixAt(index, place);
}
scene.add(crates);
runner.setInstances(crates, {
  rigidBody: { mass: 4 },
  collider: { shapes: [{ box: [0.4, 0.4, 0.4] }] },
});

const lift = meshOf(new THREE.BoxGeometry(2.5, 0.3, 2.5), 0x4a7fb5, [6.5, 0.15, -3]);
scene.add(lift);
runner.set(lift, { rigidBody: { type: "kinematic" }, collider: colliderFromObject(lift, "box") });
runner.addScript(lift, {
  onFixedUpdate() {
    lift.position.y = 1.65 - 1.5 * Math.cos(runner.tick / 60);
  },
});

const hero = meshOf(new THREE.CapsuleGeometry(0.4, 1), 0xd9534f, [-4, 1, 0]);
scene.add(hero);
runner.set(hero, { character: {} });
const held = new Set();
runner.addScript(hero, {
  onFixedUpdate(api) {
    api.setInput({
      moveX: Number(held.has("KeyD")) - Number(held.has("KeyA")),
      moveZ: Number(held.has("KeyS")) - Number(held.has("KeyW")),
      jump: held.has("Space"),
    });
  },
});

const coin = meshOf(new THREE.SphereGeometry(0.25), 0xffd75e, [6.5, 1, 3]);
scene.add(coin);
runner.set(coin, { collider: { shapes: [{ sphere: 0.7, sensor: true }] } });
runner.addScript(coin, {
  onTriggerEnter(_api, other) {
    if (other === hero) coin.removeFromParent();
  },
});

addEventListener("keydown", ({ code }) => {
  held.add(code);
  if (code === "KeyO") runner.debug = !runner.debug;
});
addEventListener("keyup", ({ code }) => held.delete(code));

const renderer = new THREE.WebGLRenderer({ antialias: true });
renderer.setSize(innerWidth, innerHeight);
document.body.append(renderer.domElement);
const camera = new THREE.PerspectiveCamera(45, innerWidth / innerHeight);
camera.position.set(-2, 9, 15);
camera.lookAt(0, 0, 0);

await runner.prewarm();
runner.start();
let last = performance.now();
renderer.setAnimationLoop((now) => {
  runner.frame((now - last) / 1000);
  last = now;
  renderer.render(scene, camera);
});
