import type { BodyDesc, BodyType, MaterialChange, NewBodyState } from "../bodies.js";
import {
  PlumbBodyDesc as Body,
  C,
  PlumbMaterialChange as Change,
  PlumbBodyState as State,
} from "../engine/abi.js";
import { c } from "../engine/instance.js";
import {
  axisFlags,
  BOOLEAN,
  choice,
  DOUBLE,
  FLOAT,
  flag,
  ID,
  LAYER,
  MASK,
  QUAT,
  Struct,
  VEC3,
} from "../engine/struct.js";
import { RULE } from "./shape-writer.js";

export const BODY_TYPES: Record<BodyType, number> = {
  dynamic: C.BODY_DYNAMIC,
  kinematic: C.BODY_KINEMATIC,
  static: C.BODY_STATIC,
  fixed: C.BODY_STATIC,
};

export const bodyDesc = new Struct<Omit<BodyDesc, "shape">>({
  size: Body.sizeof,
  flags: Body.flags,
  init: (...call) => c.plumb_body_desc_init(...call),
  fields: {
    type: [Body.type, choice(BODY_TYPES)],
    id: [Body.id, ID],
    userData: [Body.userData, DOUBLE],
    position: [Body.position, VEC3],
    rotation: [Body.rotation, QUAT],
    linearVelocity: [Body.linearVelocity, VEC3],
    angularVelocity: [Body.angularVelocity, VEC3],
    centerOfMass: [Body.centerOfMass, VEC3, C.BODY_HAS_CENTER_OF_MASS],
    inertia: [Body.inertia, VEC3, C.BODY_HAS_INERTIA],
    mass: [Body.mass, FLOAT, C.BODY_HAS_MASS],
    density: [Body.density, FLOAT],
    friction: [Body.friction, FLOAT],
    restitution: [Body.restitution, FLOAT],
    frictionRule: [Body.frictionRule, RULE],
    restitutionRule: [Body.restitutionRule, RULE],
    rollingResistance: [Body.rollingResistance, FLOAT],
    surfaceVelocity: [Body.surfaceVelocity, VEC3],
    linearDamping: [Body.linearDamping, FLOAT],
    angularDamping: [Body.angularDamping, FLOAT],
    gravityScale: [Body.gravityScale, FLOAT],
    layer: [Body.layer, LAYER],
    mask: [Body.mask, MASK],
    ccd: [Body.flags, flag(C.BODY_CCD)],
    sensor: [Body.flags, flag(C.BODY_SENSOR)],
    oneWay: [Body.flags, flag(C.BODY_ONE_WAY)],
    canSleep: [Body.flags, flag(0, C.BODY_NEVER_SLEEPS)],
    enabled: [Body.flags, flag(0, C.BODY_DISABLED)],
    // Before `lockRotation`, whose bits a false here would clear.
    lockRotations: [Body.flags, flag(C.BODY_LOCK_ROTATIONS)],
    lockRotation: [
      Body.flags,
      axisFlags(C.BODY_LOCK_ROTATION_X, C.BODY_LOCK_ROTATION_Y, C.BODY_LOCK_ROTATION_Z),
    ],
    lockTranslation: [
      Body.flags,
      axisFlags(C.BODY_LOCK_TRANSLATION_X, C.BODY_LOCK_TRANSLATION_Y, C.BODY_LOCK_TRANSLATION_Z),
    ],
  },
});

export const bodyState = new Struct<NewBodyState>({
  size: State.sizeof,
  fields: {
    position: [State.position, VEC3],
    rotation: [State.rotation, QUAT],
    linearVelocity: [State.linearVelocity, VEC3],
    angularVelocity: [State.angularVelocity, VEC3],
    sleeping: [State.sleeping, BOOLEAN],
  },
  required: ["position", "rotation", "linearVelocity", "angularVelocity"],
});

export const materialChange = new Struct<MaterialChange>({
  size: Change.sizeof,
  flags: Change.flags,
  fields: {
    density: [Change.density, FLOAT, C.MATERIAL_HAS_DENSITY],
    friction: [Change.friction, FLOAT, C.MATERIAL_HAS_FRICTION],
    restitution: [Change.restitution, FLOAT, C.MATERIAL_HAS_RESTITUTION],
    frictionRule: [Change.frictionRule, RULE, C.MATERIAL_HAS_FRICTION_RULE],
    restitutionRule: [Change.restitutionRule, RULE, C.MATERIAL_HAS_RESTITUTION_RULE],
    rollingResistance: [Change.rollingResistance, FLOAT, C.MATERIAL_HAS_ROLLING_RESISTANCE],
    surfaceVelocity: [Change.surfaceVelocity, VEC3, C.MATERIAL_HAS_SURFACE_VELOCITY],
  },
});
