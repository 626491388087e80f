import type { BodyId, NewVec3, Optional, Vec3 } from "./values.js";
/** No number is negative unless it says so, and counts of ticks are whole. */
export interface CharacterOptions {
    /** Default 0.4. */
    radius: number;
    /** It is 2 × (this + `radius`) tall. Default 0.5. */
    halfHeight: number;
    /** The skin: the gap that it keeps to everything. Default 0.02. */
    offset: number;
    /** Default `Layer.Player`. */
    layer: number;
    /** Default Level, Prop, Enemy, Player and Trigger: add Pickup or Projectile to meet those. */
    mask: number;
    /** Degrees. What is steeper is not ground. Default 45. */
    maxSlopeClimb: number;
    /** Degrees. It slides down what is steeper than both slopes. Default 50. */
    minSlopeSlide: number;
    /** The highest step that it walks up. 0 is off. Default 0.35. */
    stepHeight: number;
    /** The room that it needs on top of a step. Default 0.2. */
    stepWidth: number;
    /** Whether it steps onto dynamic bodies, or pushes them. Default false. */
    stepOverDynamic: boolean;
    /** The deepest drop that it follows on foot. 0 is off. Default 0.3. */
    snapToGround: number;
    /** Default true. */
    pushBodies: boolean;
    /** kg: what it pushes and weighs with, and what an impulse meets. Default 80. */
    mass: number;
    /** N: the most that it pushes any one body with. Default 1,000. */
    pushForce: number;
    /** For 2D: nothing but a teleport changes its z. Default false. */
    lockZ: boolean;
    /** Contact events with all bodies, not only dynamic ones. Default false. */
    reportContacts: boolean;
    /** Whether `step` drives it from input. Without, use `moveAndSlide`. Default true. */
    motor: boolean;
    /** m/s. Default 6. */
    maxSpeed: number;
    /** m/s² while the stick is held. Default 60. */
    groundAccel: number;
    /** m/s² while it is not. Default 80. */
    groundDecel: number;
    /** Default 18. */
    airAccel: number;
    /** Default 4. */
    airDecel: number;
    /** m/s. Default 7. */
    jumpVelocity: number;
    /** What releasing the button leaves of the upward speed. 1 is off. Default 0.45. */
    jumpCut: number;
    /** Of the y of the world's gravity. It may be negative. Default 1. */
    gravityScale: number;
    /** m/s. Default 40. */
    terminalVelocity: number;
    /** How long after leaving the ground it can still jump. Default 5. */
    coyoteTicks: number;
    /** How long a press waits for the ground. Default 5. */
    jumpBufferTicks: number;
    /** How long a dash lasts. Default 0, which is off. */
    dashTicks: number;
    /** m/s. Default 18. */
    dashSpeed: number;
    /** From the end of a dash. Default 30. */
    dashCooldownTicks: number;
    /** Default 5. */
    dashBufferTicks: number;
    /** Whether a dash sets the state's `invulnerable`. Default true. */
    dashInvulnerable: boolean;
    /** Yours: any finite number. Default 0. */
    userData: number;
}
/** An upright capsule that walks. */
export interface CharacterDesc extends Optional<CharacterOptions> {
    /** Of the capsule's centre. */
    position: Vec3;
    /** An unused id to take, so that a client can mirror a server. */
    id?: BodyId | undefined;
}
/** A `CharacterDesc` with every default filled in. */
export interface ResolvedCharacterDesc extends CharacterOptions {
    position: Vec3;
    id?: BodyId;
}
/** The buttons are held state: the motor finds the presses. */
export interface CharacterInput {
    /** The stick, in world space. Its length is capped at 1. What is not a finite number is 0. */
    moveX: number;
    moveZ: number;
    jump?: boolean | undefined;
    dash?: boolean | undefined;
    /** Falls through the one-way platform underfoot. */
    drop?: boolean | undefined;
}
/** What one tick did to a character. */
export interface CharacterReport {
    id: BodyId;
    grounded: boolean;
    /** It is grounded, and was not before. */
    landed: boolean;
    jumped: boolean;
    /** A dash began. */
    dashed: boolean;
    hitCeiling: boolean;
    /** Straight up while airborne. */
    groundNormal: NewVec3;
}
/** Something that a move ran into, or ended on. */
export interface CharacterHit {
    body: BodyId;
    /** The part of a compound, or 0. */
    collider: number;
    /** Of a mesh or a height field, or 0. */
    triangle: number;
    /** On that body. */
    point: NewVec3;
    /** From that body to the character. */
    normal: NewVec3;
}
export interface CharacterMove {
    moved: NewVec3;
    grounded: boolean;
    /** Straight up while airborne. */
    groundNormal: NewVec3;
    /** `null` while airborne. */
    groundBody: BodyId | null;
    hitCeiling: boolean;
    /** In the order met. */
    hits: CharacterHit[];
}
/** What is left out stays as it is. */
export interface CharacterSize extends Optional<Pick<CharacterOptions, "halfHeight" | "radius">> {
}
/**
 * All that a character's next tick depends on, beside its options, its input and the world. It is
 * flat, and JSON keeps every bit of it. A game with no moving or one-way platforms may leave out
 * the optional fields.
 */
export interface CharacterState {
    x: number;
    y: number;
    z: number;
    /** The velocity is relative to the ground while on it, and to the world in the air. */
    vx: number;
    vy: number;
    vz: number;
    grounded: boolean;
    /** Ticks left, as are the other counts. */
    coyote: number;
    jumpBuffer: number;
    /** It rises from a jump that a release would still cut. */
    jumping: boolean;
    dashTicks: number;
    dashCooldown: number;
    dashBuffer: number;
    /** The direction of the last dash. */
    dashX: number;
    dashZ: number;
    facingX: number;
    facingZ: number;
    /** For the game to read. Physics ignores it. */
    invulnerable: boolean;
    /** Those held on the last tick: 1 for jump, 2 for dash. */
    buttons: number;
    groundNormalX: number;
    groundNormalY: number;
    groundNormalZ: number;
    /** 0 for none. */
    groundBody?: BodyId;
    /** The pose of `groundBody` when it last carried the character. */
    groundPositionX?: number;
    groundPositionY?: number;
    groundPositionZ?: number;
    groundRotationX?: number;
    groundRotationY?: number;
    groundRotationZ?: number;
    groundRotationW?: number;
    /** Of the ground underfoot, or of the one that it left. */
    platformVelocityX?: number;
    platformVelocityY?: number;
    platformVelocityZ?: number;
    /** It has begun to fall through a one-way platform. */
    dropping?: boolean;
}
