import assert from "node:assert/strict";
import { test } from "node:test";
import { diffSnapshots } from "plumb-physics";
import { cube, FLOOR, near, run, withFloor } from "./support/worlds.mjs";

/** @import { JointDesc, JointKind } from "plumb-physics" */

const BOX = 2;

/** A 2 kg box, held high over the floor. @param {Omit<JointDesc, "a" | "b">} desc */
function held(desc) {
  const world = withFloor();
  world.addBody({ shape: cube, position: [0, 5, 0], mass: 2 });
  assert.equal(world.addJoint({ a: FLOOR, b: BOX, ...desc }), 1);
  return world;
}

test("each kind reads back by its first name", () => {
  const aliases = { spherical: "ball", revolute: "hinge", prismatic: "slider" };
  const kinds = ["fixed", "ball", "hinge", "slider", "spring", "rope"].map((kind) => [kind, kind]);
  for (const [kind, name] of [...kinds, ...Object.entries(aliases)]) {
    const { kind: found, a, b } = held({ kind: /** @type {JointKind} */ (kind) }).jointState(1);
    assert.deepEqual([found, a, b], [name, FLOOR, BOX]);
  }
});

test("each option reaches its field", () => {
  /** @type {[Omit<JointDesc, "a" | "b">, Record<string, string>][]} */
  const cases = [
    [
      { kind: "hinge", anchorA: [1, 2, 3], anchorB: [3, 2, 1] },
      { anchorA: "[1, 2, 3]", anchorB: "[3, 2, 1]" },
    ],
    [
      { kind: "fixed", frameA: [1, 0, 0, 0], frameB: [0, 1, 0, 0] },
      { frameA: "[1, 0, 0, 0]", frameB: "[0, 1, 0, 0]" },
    ],
    [
      { kind: "hinge", axis: [1, 0, 0], collide: false },
      { axis: "[1, 0, 0]", collide: "false" },
    ],
    [
      { kind: "hinge", limits: [-1, 7], friction: 3 },
      { limitsMin: "-1", limitsMax: "7", friction: "3" },
    ],
    [{ kind: "ball", coneLimit: 1 }, { coneLimit: "1" }],
    [
      { kind: "spring", restLength: 1, stiffness: 2, damping: 3 },
      { length: "1", stiffness: "2", damping: "3" },
    ],
    [
      { kind: "rope", length: 1, breakForce: 2 },
      { length: "1", breakForce: "2" },
    ],
    [{ kind: "fixed", breakTorque: 3 }, { breakTorque: "3" }],
    [
      { kind: "slider", motor: { position: 1, stiffness: 2, damping: 3, maxForce: 4 } },
      { motorPosition: "1", stiffness: "2", damping: "3", motorMaxForce: "4" },
    ],
  ];
  for (const [desc, expected] of cases) {
    const found = diffSnapshots(held({ kind: desc.kind }).snapshot(), held(desc).snapshot())
      .filter(({ field }) => !field.startsWith("has"))
      .map(({ field, second }) => [field, second]);
    assert.deepEqual(Object.fromEntries(found), expected);
  }
});

test("motors and limits are changed, and position and force are read", () => {
  const world = held({ kind: "hinge", at: [0, 5, 0], motor: { velocity: 2, maxForce: 100 } });
  run(world, 30);
  const { position, velocity, swing, force, torque } = world.jointState(1);
  near([position, velocity, swing, ...force, ...torque], [2, 2, 0, 0, 40, 0, 0, 0, 0], 0.1);
  world.setJointLimits(1, [0, 4]);
  run(world, 60);
  near(world.jointState(1).position, 4, 0.05);
  world.setJointLimits(1, null);
  world.setJointMotor(1, { velocity: -9 });
  run(world, 30);
  world.setJointMotor(1, null);
  world.setAngularVelocity(BOX, [0, 1, 0]);
  run(world, 30);
  near(world.jointState(1).position, -4, 0.2);

  const ball = held({ kind: "ball", at: [0, 5, 0], motor: { angularVelocity: [1, 0, 0] } });
  run(ball, 3);
  near(ball.angularVelocity(BOX), [1, 0, 0]);
  ball.setJointMotor(1, { rotation: [0, 0, 1, 1], stiffness: 50, damping: 8 });
  run(ball, 90);
  near(ball.rotation(BOX), [0, 0, Math.SQRT1_2, Math.SQRT1_2], 0.03);
});

test("a joint breaks with an event, and removing one that is gone is no error", () => {
  const world = held({ kind: "fixed", at: [0, 5, 0], breakForce: 30 });
  const spare = world.addJoint({ kind: "rope", a: FLOOR, b: BOX, length: 9, id: 8 });
  assert.deepEqual([world.jointIds(), world.jointCount], [[1, 8], 2]);
  assert.deepEqual(run(world, 3), [{ type: "joint.break", a: FLOOR, b: BOX, joint: 1 }]);
  assert.deepEqual([world.hasJoint(1), world.hasJoint(spare)], [false, true]);
  assert.deepEqual(
    [1, -1, 8.5, spare].map((id) => world.removeJoint(id)),
    [false, false, false, true],
  );
});

test("a length has three names, and an error uses the one that was given", () => {
  for (const name of ["length", "restLength", "maxLength"]) {
    const world = withFloor();
    const b = world.addBody({ shape: cube, position: [0, -2, 0] });
    /** @param {number} length */
    const tie = (length) => world.addJoint({ kind: "rope", a: FLOOR, b, [name]: length });
    for (const bad of [NaN, -1]) {
      assert.throws(() => tie(bad), { name: "RangeError", message: new RegExp(`^${name} must`) });
    }
    const rope = tie(3);
    run(world, 30);
    near(world.jointState(rope).position, 3, 0.02);
  }
  assert.throws(() => held({ kind: "spring", length: 1, restLength: 2 }), /length and restLength/);
});
