// What is three.js's own: geometry, instances, the overlay and skinned meshes.

import assert from "node:assert/strict";
import { test } from "node:test";
import { colliderFromObject, initRunner } from "plumb-physics/three";
import * as THREE from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { box, CRATE, humanoid, inWorld, near, stage } from "./support/stages.mjs";

await initRunner();

/** From x = 1 to 3, y = −2 to 2 and z = −0.5 to 0.5. */
const slab = () => new THREE.BoxGeometry(2, 4, 1).translate(2, 0, 0);

/** @type {Record<string, () => THREE.Object3D>} Each draws that slab. */
const forms = {
  indexed: () => new THREE.Mesh(slab()),
  "non-indexed": () => new THREE.Mesh(slab().toNonIndexed()),
  interleaved() {
    const geometry = slab();
    const padded = [...geometry.attributes.position.array].flatMap((x, at) =>
      at % 3 ? x : [99, x],
    );
    const buffer = new THREE.InterleavedBuffer(Float32Array.from(padded), 4);
    return new THREE.Mesh(
      geometry.setAttribute("position", new THREE.InterleavedBufferAttribute(buffer, 3, 1)),
    );
  },
  quantised() {
    const geometry = slab();
    const shorts = Int16Array.from(geometry.attributes.position.array, (x) => (x / 4) * 32767);
    const mesh = new THREE.Mesh(
      geometry.setAttribute("position", new THREE.BufferAttribute(shorts, 3, true)),
    );
    mesh.scale.setScalar(4);
    return mesh;
  },
  instanced() {
    const mesh = new THREE.InstancedMesh(new THREE.BoxGeometry(2, 2, 1), undefined, 4);
    for (const [index, y] of [-1, 1].entries()) {
      mesh.setMatrixAt(index, new THREE.Matrix4().makeTranslation(2, y, 0));
    }
    mesh.setMatrixAt(2, new THREE.Matrix4().makeScale(0, 0, 0));
    mesh.count = 3;
    return mesh;
  },
  mirrored() {
    const mesh = new THREE.Mesh(slab().translate(-4, 0, 0));
    mesh.scale.x = -1;
    return mesh;
  },
};

for (const [name, make] of Object.entries(forms)) {
  test(`every kind of collider fits ${name} geometry`, () => {
    const group = new THREE.Group().add(make()).translateY(10);
    group.scale.setScalar(2);
    const reaches = /** @type {const} */ ([
      ["trimesh", 1, 2],
      ["convexHull", 1, 2],
      ["box", 1, 2],
      ["sphere", Math.hypot(1, 2, 0.5), Math.hypot(1, 2, 0.5)],
      ["capsule", 1, 2],
    ]);
    for (const [kind, x, y] of reaches) {
      const { root, runner } = stage();
      root.add(group);
      runner.set(group, { collider: colliderFromObject(group, kind) });
      runner.start();
      near(runner.raycast([50, 10.01, 0], [-1, 0, 0])?.point ?? [], [4 + 2 * x], 0.01);
      near(runner.raycast([4, 50, 0], [0, -1, 0])?.point ?? [], [4, 10 + 2 * y], 0.01);
      runner.destroy();
    }
    // Only triangles that face outwards add up to the volume.
    const [shape] = colliderFromObject(group).shapes;
    assert.ok("trimesh" in shape);
    const corners = Array.from(shape.trimesh.indices ?? [], (index) =>
      new THREE.Vector3().fromArray(shape.trimesh.vertices, 3 * index),
    );
    let volume = 0;
    for (let at = 0; at < corners.length; at += 3) {
      volume += corners[at].dot(corners[at + 1].cross(corners[at + 2])) / 6;
    }
    near(volume, 8);
  });
}

test("an object with nothing drawn, or an unknown kind, is refused", () => {
  assert.throws(() => colliderFromObject(new THREE.Group()), /no triangles/);
  assert.throws(() => colliderFromObject(forms.indexed(), Object("cone")), /kind must be one of/);
});

/** A glTF binary of a quantised floor at y = 1, below a mirrored node. */
function level() {
  const buffer = Buffer.from(Int16Array.of(-1, 0, -1, 0, -1, 0, 3, 0, 3, 0, -1, 0).buffer);
  const json = JSON.stringify({
    asset: { version: "2.0" },
    extensionsUsed: ["KHR_mesh_quantization"],
    scenes: [{ nodes: [0] }],
    nodes: [
      { translation: [0, 1, 0], scale: [-1, 1, 1], children: [1] },
      { mesh: 0, scale: [5, 5, 5] },
    ],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
    accessors: [
      {
        bufferView: 0,
        componentType: 5122,
        count: 3,
        type: "VEC3",
        min: [-1, 0, -1],
        max: [3, 0, 3],
      },
    ],
    bufferViews: [{ buffer: 0, byteLength: buffer.length, byteStride: 8 }],
    buffers: [{ byteLength: buffer.length }],
  }).padEnd(1000);
  const words = (/** @type {number[]} */ ...all) => Buffer.from(Uint32Array.from(all).buffer);
  const chunks = [
    words(1000, 0x4e4f534a),
    Buffer.from(json),
    words(buffer.length, 0x4e4942),
    buffer,
  ];
  return Uint8Array.from(Buffer.concat([words(0x46546c67, 2, 1028 + buffer.length), ...chunks]))
    .buffer;
}

test("a level from GLTFLoader collides after one call", async () => {
  const { scene } = await new GLTFLoader().parseAsync(level(), "");
  const { root, runner, add, run } = stage();
  root.add(scene);
  runner.set(scene, { collider: colliderFromObject(scene, "trimesh"), static: true });
  const [above, beside] = [-8, 8].map((x) => add("crate", [x, 3, 0], CRATE));
  run(120);
  near(above.position.y, 1.5);
  assert.ok(beside.position.y < -9);
});

test("each instance has a body, and it and its matrix follow each other", () => {
  const { root, runner, addFloor, run, world, body } = stage();
  addFloor();
  const mesh = new THREE.InstancedMesh(new THREE.SphereGeometry(0.25), undefined, 3);
  const matrix = new THREE.Matrix4();
  /** @param {number} index @param {number} x */
  const put = (index, x) =>
    mesh.setMatrixAt(
      index,
      matrix
        .makeRotationX(index + 1)
        .scale(new THREE.Vector3(2, 2, 2))
        .setPosition(x, 0, 0),
    );
  /** @param {number} index */
  const drawnAt = (index) => [...mesh.instanceMatrix.array.slice(16 * index + 12, 16 * index + 15)];
  for (const index of [0, 1, 2]) put(index, 2 * index);
  root.add(mesh.translateY(3));
  runner.setInstances(mesh, { rigidBody: {}, collider: { shapes: [{ sphere: 0.25 }] } });
  const { version } = mesh.instanceMatrix;
  run(120);
  near([0, 1, 2].flatMap(drawnAt), [0, -2.5, 0, 2, -2.5, 0, 4, -2.5, 0]);
  assert.ok(mesh.instanceMatrix.version > version);
  assert.equal(runner.raycast([2, 9, 0], [0, -1, 0])?.object, runner.instance(mesh, 1));
  put(0, -9);
  mesh.instanceMatrix.needsUpdate = true;
  runner.instance(mesh, 1).position.z = 5;
  mesh.count = 2;
  run(1);
  near(world().position(body(runner.instance(mesh, 0))), [-9, 3, 0]);
  near(drawnAt(1), [2, -2.5, 5]);
  assert.equal(world().bodyCount, 3);
  mesh.removeFromParent();
  assert.equal(world().bodyCount, 1);
});

test("the angles of what physics turns are those of any Object3D, however they are used", () => {
  const { add, run } = stage();
  const spin = { ...CRATE, rigidBody: { angularVelocity: /** @type {const} */ ([1, 2, 3]) } };
  const other = new THREE.Quaternion(0.5, -0.5, 0.5, 0.5);
  /** @type {((object: THREE.Object3D) => unknown)[]} */
  const uses = [
    () => {},
    ({ rotation }) => rotation.set(4, 5, 6),
    ({ rotation }) => Object.assign(rotation, { y: 4 }),
    ({ rotation }) => Object.assign(rotation, { order: "ZYX" }),
    ({ rotation }) => rotation.reorder("YXZ"),
    ({ rotation }) => rotation.setFromQuaternion(other),
    ({ rotation, quaternion }) => [rotation.set(4, 5, 6), quaternion.copy(quaternion)],
    ({ rotation, quaternion }) => [quaternion.set(NaN, 0, 0, 1), rotation.set(1, 2, 3)],
    (object) => object.lookAt(1, 2, 3),
    (object) => object.rotation.copy(object.clone().rotation),
  ];
  for (const [index, use] of uses.entries()) {
    const object = add("top", [9 * index, 0, 0], spin);
    const { rotation } = object;
    for (const _ of ["before the game has turned it", "and after"]) {
      run(3);
      const twin = new THREE.Object3D().translateOnAxis(object.position, 1);
      twin.rotation.order = rotation.order;
      twin.quaternion.copy(object.quaternion);
      for (const each of [object, twin]) use(each);
      assert.deepEqual(rotation.toArray(), twin.rotation.toArray(), `${use}`);
      assert.deepEqual(object.quaternion.toArray(), twin.quaternion.toArray(), `${use}`);
      assert.equal(JSON.stringify(rotation), JSON.stringify(twin.rotation));
    }
  }
});

test("the first system or script of its kind runs in the very frame in which a hook adds it", () => {
  const { runner, add, run, world, body } = stage({ fixedClock: true, interpolate: false });
  const crate = add("crate", [0, 0, 0], CRATE);
  run(5);
  /** @type {number[]} */
  const heights = [];
  const remove = runner.addSystem("prePhysics", () => {
    remove();
    runner.addSystem("postPhysics", () => heights.push(crate.position.y));
    runner.addScript(crate, { onUpdate: () => crate.position.setX(7) });
  });
  run(1);
  assert.deepEqual(heights, [world().position(body(crate))[1]]);
  assert.equal(crate.position.x, 7);
});

test("an object's matrix follows physics from the frame in which matrixAutoUpdate goes off", () => {
  for (const isStatic of [false, true]) {
    const { runner, add, run } = stage();
    const crate = add("crate", [0, 0, 0], CRATE);
    run(3);
    runner.set(crate, { static: isStatic });
    crate.updateMatrix();
    crate.matrixAutoUpdate = false;
    run(1);
    assert.equal(crate.matrix.elements[13], crate.position.y);
  }
});

test("a library that listens to a quaternion hears of each turn", () => {
  for (const framesBefore of [0, 3]) {
    const { add, run } = stage();
    const object = add("top", [0, 0, 0], { ...CRATE, rigidBody: { angularVelocity: [0, 1, 0] } });
    run(framesBefore);
    const quaternion = Object(object.quaternion);
    const former = quaternion._onChangeCallback;
    let heard = 0;
    quaternion._onChange(() => [++heard, former()]);
    run(5);
    assert.equal(heard, 5);
    near(object.rotation.y, (framesBefore + 5) / 60, 0.01);
  }
});

test("the overlay is one reused LineSegments, in world space and in the three colours", () => {
  const { root, runner, add, addFloor, run } = stage({ debug: true });
  root.position.x = 100;
  addFloor();
  add("zone", [5, 1, 0], { collider: { shapes: [{ sphere: 1, sensor: true }] } });
  runner.addScript(add("crate", [0, 2, 0], CRATE), {
    onUpdate: (api) => api.debugLine([1, 2, 3], [4, 5, 6], 0xff0000),
  });
  run(1);
  const overlay = runner.debugOverlay;
  const { position, color } = overlay.geometry.attributes;
  run(120);
  assert.deepEqual(
    root.children.filter((child) => child instanceof THREE.LineSegments),
    [overlay],
  );
  assert.equal(overlay.geometry.attributes.position, position);
  const { count } = overlay.geometry.drawRange;
  const hues = Array.from({ length: count }, (_, at) =>
    [color.getX(at), color.getY(at), color.getZ(at)].map(Math.round).join(""),
  );
  assert.deepEqual([...new Set(hues)].sort(), ["010", "011", "100", "110"]);
  near(position.getX(hues.indexOf("110")), 100, 0.51);
  assert.deepEqual([...position.array.slice(3 * count - 6, 3 * count)], [1, 2, 3, 4, 5, 6]);
  root.updateMatrixWorld(true);
  assert.ok(overlay.matrixWorld.equals(new THREE.Matrix4()));
  runner.debug = false;
  assert.equal(overlay.parent, null);
});

for (const owner of /** @type {const} */ (["model", "mesh"])) {
  test(`a ragdoll on a skinned ${owner} falls on with its motion, takes the skin, and lets go`, () => {
    const { root, runner, addFloor, run, world, body } = stage({ fixedClock: true });
    addFloor();
    const figure = humanoid();
    const { model, mesh, hips, head } = figure;
    const object = figure[owner];
    root.add(model);
    const collider = {
      shapes: [{ ...box(0.2).shapes[0], position: /** @type {const} */ ([0, 1, 0]) }],
    };
    runner.set(object, { ragdoll: { mass: 60 }, collider });
    const api = runner.api(object);
    runner.addScript(object, {
      onFixedUpdate(_, dt) {
        if (!api.isRagdoll()) object.position.z += 3 * dt;
      },
    });
    run(20);
    const own = body(object);
    api.ragdoll(true, { impulse: [20, 0, 0], point: inWorld(head) });
    const limbs = world()
      .bodyIds()
      .filter((id) => id > own);
    near(
      limbs.reduce((sum, id) => sum + world().mass(id), 0),
      60,
    );
    near(api.velocity()[2], 3, 0.1);
    assert.equal(world().isEnabled(own), false);
    run(240);
    assert.ok(inWorld(head).y < 0.5 && inWorld(head).y > 0 && inWorld(hips).z > 1.5);
    root.updateMatrixWorld();
    near(mesh.localToWorld(mesh.getVertexPosition(0, new THREE.Vector3())), inWorld(head), 1e-3);
    const lying = inWorld(hips);
    api.ragdoll(false);
    near(inWorld(object), lying);
    assert.deepEqual([world().bodyCount, world().isEnabled(own)], [2, true]);
  });
}

test("a ragdoll may list its bones, and one that is missing is reported", () => {
  /** @type {string[]} */
  const errors = [];
  const { root, runner, run, world } = stage({ onError: ({ message }) => errors.push(message) });
  const { model } = humanoid();
  root.add(model);
  runner.set(model, { ragdoll: { bones: [{ bone: "tail" }] } });
  run(1);
  assert.match(errors.join(), /"tail"/);
  runner.set(model, {
    ragdoll: {
      bones: [
        { bone: "mixamorigLeftUpLeg", radius: 0.1 },
        { bone: "mixamorigLeftLeg", joint: "hinge", limits: [0, 2] },
      ],
    },
  });
  runner.api(model).ragdoll(true);
  assert.deepEqual([world().bodyCount, errors.length], [2, 1]);
});
