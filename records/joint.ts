import { type Declaration, type Enumeration, type SnapshotRecord, upTo, within } from "./field.ts";
import { AMOUNTS, COORDINATES, LENGTHS, limit, MOST_FLOAT, PI, POINTS, SPINS } from "./limits.ts";

export const jointKind: Enumeration = {
  name: "JointKind",
  c: "JOINT",
  noun: "a kind of joint",
  values: {
    fixed: "",
    ball: "",
    hinge: "",
    slider: "",
    spring: "Pulls and pushes its anchors towards a distance.",
    rope: "Keeps its anchors within a distance.",
  },
  aliases: { spherical: "ball", revolute: "hinge", prismatic: "slider" },
};

const MOVING = ["ball", "hinge", "slider"];
const OF_SPRING = { kinds: ["spring"], refusal: "can only be set on a spring, or in a motor" };
const OF_BALL = {
  kinds: ["ball"],
  refusal: "are for a ball; a hinge or a slider takes velocity and position",
};
const OF_ONE_AXIS = {
  kinds: ["hinge", "slider"],
  refusal: "are for a hinge or a slider; a ball takes angular_velocity and rotation",
};

// biome-ignore format: a table
export const joint: Declaration = {
  name: "JointDesc",
  doc: "An option that the kind does not take is refused.",
  store: "Joint",
  c: { flags: "JOINT", init: "desc" },
  fields: [
    { name: "kind", type: "jointKind", required: true, snapshot: 3 },
    { name: "a", type: "bodyId", required: true, snapshot: 1 },
    { name: "b", type: "bodyId", required: true, snapshot: 2 },
    { name: "anchor_a", type: "vec3", range: COORDINATES, snapshot: 4, doc: "In A's frame." },
    { name: "anchor_b", type: "vec3", range: COORDINATES, snapshot: 5, doc: "In B's frame." },
    { name: "axis", type: "vec3", default: [0, 1, 0], range: within(MOST_FLOAT), snapshot: 7,
      doc: "In the joint's frames, which are the bodies' own unless turned." },
    { name: "frame_a", type: "quat", snapshot: 8,
      doc: "A rotation in A's frame, which coincides with `frame_b` at rest." },
    { name: "frame_b", type: "quat", snapshot: 9 },
    { name: "at", type: "position", optional: true, range: POINTS, store: null,
      doc: "A point in world space. The anchors and frames then follow from the present poses, and `axis` is in world space." },
    { name: "collide", type: "bool", default: true, opposite: "NEVER_COLLIDES", snapshot: 6,
      doc: "Whether the two bodies still collide with each other." },
    { name: "limits", type: "limits", optional: true, range: COORDINATES, kinds: MOVING, snapshot: 11,
      doc: "Of a hinge or a slider; of a ball, its twist." },
    { name: "cone_limit", type: "float", unit: "rad", optional: true, range: upTo(PI), kinds: ["ball"], snapshot: 14,
      doc: "Of a ball: the most angle between the two axes." },
    { name: "motor", type: "custom", cpp: { type: "JointMotor" }, optional: true, kinds: MOVING, store: null },
    { name: "friction", type: "float", unit: "N·m or N", range: AMOUNTS, kinds: MOVING, snapshot: 16,
      doc: "What a ball, a hinge or a slider resists motion with." },
    { name: "length", type: "float", unit: "m", optional: true, range: LENGTHS, kinds: ["spring", "rope"],
      aliases: { rest_length: "spring", max_length: "rope" }, unset: "rule", snapshot: 17,
      doc: "A spring's rest length or a rope's greatest. If unset, the anchors' present distance." },
    { name: "stiffness", type: "float", unit: "N/m", range: AMOUNTS, ...OF_SPRING, snapshot: 18, doc: "Of a spring." },
    { name: "damping", type: "float", unit: "N·s/m", range: AMOUNTS, ...OF_SPRING, snapshot: 19, doc: "Of a spring." },
    { name: "break_force", type: "float", unit: "N", optional: true, range: AMOUNTS, snapshot: 27,
      doc: "Beyond it the joint is removed, with an event." },
    { name: "break_torque", type: "float", unit: "N·m", optional: true, range: AMOUNTS, snapshot: 29,
      doc: "Beyond it the joint is removed, with an event." },
    { name: "id", type: "jointId", snapshot: 0, doc: "An unused id to take." },
  ],
};

// A motor is kept in its joint's record. It shares the stiffness and damping of a spring, which has
// no motor.
// biome-ignore format: a table
export const motor: Declaration = {
  name: "JointMotor",
  doc: "Drives B against A. With no target it holds a velocity, and with one it is a damped spring.",
  store: "Joint",
  prefix: "motor ",
  c: { flags: "MOTOR", init: "motor" },
  fields: [
    { name: "velocity", type: "float", unit: "rad/s or m/s", range: SPINS, ...OF_ONE_AXIS,
      storedAs: "motor_velocity", snapshot: 22, doc: "Of a hinge or a slider." },
    { name: "max_force", type: "float", unit: "N·m or N", default: limit.max_force, range: AMOUNTS,
      storedAs: "motor_max_force", usual: 0, snapshot: 21 },
    { name: "position", type: "float", unit: "rad or m", optional: true, range: COORDINATES, ...OF_ONE_AXIS,
      storedAs: "motor_position", unset: "rule", snapshot: 25,
      doc: "The target of a hinge or a slider. It may be many turns." },
    { name: "stiffness", type: "float", unit: "N·m/rad or N/m", range: AMOUNTS, doc: "Towards the target." },
    { name: "damping", type: "float", unit: "N·m·s/rad or N·s/m", range: AMOUNTS },
    { name: "angular_velocity", type: "vec3", unit: "rad/s", range: SPINS, ...OF_BALL,
      storedAs: "motor_angular_velocity", snapshot: 23, doc: "Of a ball, in A's joint frame." },
    { name: "rotation", type: "quat", optional: true, ...OF_BALL,
      storedAs: "motor_rotation", unset: "rule", snapshot: 26,
      doc: "The target of a ball: B's joint frame as seen from A's." },
  ],
};

// biome-ignore format: a table
export const jointState: Declaration = {
  name: "JointState",
  state: true,
  c: {},
  fields: [
    { name: "kind", type: "jointKind" },
    { name: "a", type: "bodyId" },
    { name: "b", type: "bodyId" },
    { name: "position", type: "float",
      doc: "A hinge's angle, which counts whole turns; a slider's travel; a ball's twist; the length of a spring or a rope." },
    { name: "velocity", type: "float", doc: "The rate of `position`." },
    { name: "swing", type: "float", doc: "The angle between the two bodies' axes." },
    { name: "force", type: "vec3", unit: "N", doc: "On B in world space, over the last step that solved it." },
    { name: "torque", type: "vec3", unit: "N·m", doc: "On B about its anchor, likewise." },
  ],
};

// biome-ignore format: a table
export const jointSnapshot: SnapshotRecord = {
  name: "joint",
  stores: [
    { name: "Joint", image: "joint",
      internal: [
        { name: "has_motor", type: "bool", snapshot: 20 },
        { name: "has_motor_target", type: "bool", snapshot: 24 },
      ],
      hashOrder: ["id", "a", "b", "kind", "collide", "has_limits", "has_cone_limit", "has_motor",
        "has_motor_target", "has_break_force", "has_break_torque", "anchor_a", "anchor_b", "axis",
        "frame_a", "frame_b", "limits", "cone_limit", "friction", "length", "stiffness", "damping",
        "motor_max_force", "motor_velocity", "motor_position", "motor_angular_velocity",
        "motor_rotation", "break_force", "break_torque"] },
  ],
  fields: [{ name: "angle", type: "float", image: "angle", snapshot: 10 }],
};
