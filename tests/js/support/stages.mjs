// Small three.js scenes for the runner's tests.

import assert from "node:assert/strict";
import { PhysicsRunner } from "plumb-physics/three";
import * as THREE from "three";

/** @typedef {import("plumb-physics/three").Components} Components */
/** @typedef {import("plumb-physics").Vec3} Vec3 */

/** @param {number} x @param {number} y @param {number} z */
export const box = (x = 0.5, y = x, z = x) => ({
  shapes: [{ box: /** @type {Vec3} */ ([x, y, z]) }],
});
export const CRATE = { rigidBody: {}, collider: box() };

/**
 * A runner whose errors are thrown, unless `settings` has an `onError`.
 * @param {import("plumb-physics/three").ThreeSettings} settings
 */
export function stage(settings = {}) {
  const root = new THREE.Scene();
  const runner = new PhysicsRunner(root, { onError: assert.ifError, ...settings });
  /**
   * @param {string} name @param {Vec3} position @param {Components} components
   * @param {THREE.Object3D} parent
   */
  function add(name, position, components = {}, parent = root) {
    const object = new THREE.Object3D();
    object.name = name;
    object.position.set(...position);
    parent.add(object);
    runner.set(object, components);
    return object;
  }
  return {
    root,
    runner,
    add,
    /** Its top is at y = 0. */
    addFloor: () => add("floor", [0, -0.5, 0], { collider: box(20, 0.5, 20) }),
    /** Starts, if need be, and runs frames. @param {number} frames */
    run(frames, dt = 1 / 60) {
      runner.start();
      for (let frame = 0; frame < frames; ++frame) runner.frame(dt);
    },
    /** The world, which must be there. */
    world: () => runner.world ?? assert.fail("there is no world"),
    /** @param {THREE.Object3D} object */
    body: (object) => runner.bodyOf(object) ?? assert.fail(`${object.name} has no body`),
  };
}

/** @param {number | Iterable<number>} found @param {number | Iterable<number>} wanted */
export function near(found, wanted, tolerance = 0.02) {
  const [a, b] = [found, wanted].map((each) => (typeof each === "number" ? [each] : [...each]));
  const isNear = b.every((number, index) => Math.abs(a[index] - number) <= tolerance);
  assert.ok(isNear, `[${a}] is not within ${tolerance} of [${b}]`);
}

/** @param {THREE.Object3D} object */
export const inWorld = (object) => object.getWorldPosition(new THREE.Vector3());

/** A T-pose with Mixamo's names as `GLTFLoader` spells them, and its bones beside the mesh. */
export function humanoid() {
  /** @type {THREE.Bone[]} */
  const bones = [];
  /** @param {THREE.Object3D} parent @param {[string, ...Vec3][]} links */
  function chain(parent, ...links) {
    return links.map(([name, ...position]) => {
      const bone = new THREE.Bone();
      bone.name = `mixamorig${name}`;
      bone.position.set(...position);
      parent.add(bone);
      bones.push(bone);
      parent = bone;
      return bone;
    });
  }
  const model = new THREE.Group();
  const [hips, , chest, , head] = chain(
    model,
    ["Hips", 0, 1, 0],
    ["Spine", 0, 0.1, 0],
    ["Spine1", 0, 0.15, 0],
    ["Neck", 0, 0.27, 0],
    ["Head", 0, 0.08, 0],
  );
  for (const [side, x] of Object.entries({ Left: 1, Right: -1 })) {
    const [arm, leg] = [`${side}Arm`, `${side}Leg`];
    chain(
      chest,
      [arm, 0.2 * x, 0.2, 0],
      [`${side}ForeArm`, 0.28 * x, 0, 0],
      [`${side}Hand`, 0.26 * x, 0, 0],
    );
    chain(
      hips,
      [`${side}UpLeg`, 0.1 * x, -0.05, 0],
      [leg, 0, -0.43, 0],
      [`${side}Foot`, 0, -0.42, 0],
    );
  }
  // One triangle, which the head alone moves.
  const geometry = new THREE.BufferGeometry().setFromPoints(
    [0, 0.1, -0.1].map((x) => new THREE.Vector3(x, 1.6 + Math.abs(x), 0)),
  );
  const perVertex = (/** @type {number} */ first) => [0, 1, 2].flatMap(() => [first, 0, 0, 0]);
  geometry.setAttribute("skinIndex", new THREE.Uint16BufferAttribute(perVertex(4), 4));
  geometry.setAttribute("skinWeight", new THREE.Float32BufferAttribute(perVertex(1), 4));
  const mesh = new THREE.SkinnedMesh(geometry);
  model.add(mesh).updateMatrixWorld();
  mesh.bind(new THREE.Skeleton(bones));
  return { model, mesh, hips, head };
}
