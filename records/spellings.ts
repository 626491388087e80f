// What other engines call our keys, Rapier first of all. An unknown key that is listed here is
// answered with ours, wherever ours is taken. Mere slips of the finger need no entry.

/** The other names have spaces between them. Where two keys could be meant, the first is offered. */
export const SPELLINGS: Readonly<Record<string, string>> = {
  // Worlds
  tickRate: "timestep dt fps fixedRate",
  fixedRate: "timestep dt fps tickRate",
  substepRate: "numSolverIterations substeps",

  // Bodies and colliders
  type: "status bodyType motionType kind",
  position: "translation offset center",
  rotation: "quaternion orientation",
  linearVelocity: "linvel",
  angularVelocity: "angvel",
  mass: "additionalMass weight",
  centerOfMass: "localCom com",
  inertia: "principalAngularInertia",
  lockTranslation: "enabledTranslations lockTranslations",
  lockRotation: "enabledRotations",
  lockRotations: "fixedRotation freezeRotation",
  canSleep: "allowSleep",
  ccd: "ccdEnabled bullet isBullet continuous",
  layer: "collisionGroups solverGroups membership",
  mask: "filterGroups collisionMask",
  sensor: "isSensor trigger isTrigger",
  enabled: "isEnabled active",
  restitution: "bounce bounciness",
  frictionRule: "frictionCombineRule",
  restitutionRule: "restitutionCombineRule",

  // Shapes
  shape: "collider colliders shapes",
  box: "cuboid cube halfExtents",
  roundBox: "roundCuboid",
  sphere: "ball radius",
  convexHull: "convexMesh convexPolyhedron",
  trimesh: "mesh triangleMesh",
  vertices: "points positions",
  indices: "triangles faces",
  rows: "nrows",
  columns: "cols ncols",
  size: "scale",

  // Joints
  kind: "type",
  a: "body1 bodyA parent1",
  b: "body2 bodyB parent2",
  anchorA: "anchor1 localAnchor1 localAnchorA",
  anchorB: "anchor2 localAnchor2 localAnchorB",
  frameA: "frame1 localFrame1",
  frameB: "frame2 localFrame2",
  at: "anchor pivot",
  collide: "contactsEnabled collideConnected",
  velocity: "targetVel targetVelocity speed",
  maxForce: "maxTorque",

  // Characters
  offset: "skin skinWidth",
  maxSlopeClimb: "maxSlopeClimbAngle slopeLimit",
  minSlopeSlide: "minSlopeSlideAngle",
  stepHeight: "autostep autostepMaxHeight stepOffset",
  stepWidth: "autostepMinWidth",
  snapToGround: "snapToGroundDistance",
  pushBodies: "applyImpulsesToDynamicBodies",
  maxSpeed: "moveSpeed walkSpeed runSpeed",

  // The options of calls
  exclude: "filterExcludeRigidBody filterExcludeCollider excludeRigidBody",
  wake: "wakeUp",
};
