import type { BodyId, NewVec3, Optional, Vec3 } from "./values.js";
/** Lengths are in metres, and counts of ticks are whole. */
export interface CharacterOptions {
    /** Above 0. Default 0.4. */
    radius: number;
    /** It is 2 × (this + `radius`) tall. Above 0. Default 0.5. */
    halfHeight: number;
    /** The skin: the gap that it keeps to everything. From 0. Default 0.02. */
    offset: number;
    /** Default `Layer.Player`. */
    layer: number;
    /**
     * The layers that it meets. Add Pickup or Projectile to meet those. Default Level, Prop, Enemy,
     * Player and Trigger.
     */
    mask: number;
    /** Degrees. What is steeper is not ground. From 0 to 90. Default 45. */
    maxSlopeClimb: number;
    /**
     * Degrees. It slides down what is steeper than both this and `maxSlopeClimb`. From 0 to 90.
     * Default 50.
     */
    minSlopeSlide: number;
    /** The highest step that it walks up. 0 is off. From 0. Default 0.35. */
    stepHeight: number;
    /** The room that it needs on top of a step. From 0. Default 0.2. */
    stepWidth: number;
    /** Whether it steps onto dynamic bodies, or pushes them. Default false. */
    stepOverDynamic: boolean;
    /** The deepest drop that it follows on foot. 0 is off. From 0. Default 0.3. */
    snapToGround: number;
    /** Whether it pushes dynamic bodies. Default true. */
    pushBodies: boolean;
    /** kg. What it pushes and weighs with, and what an impulse meets. Above 0. Default 80. */
    mass: number;
    /** N. The most that it pushes any one body with. From 0. Default 1000. */
    pushForce: number;
    /** For 2D: nothing but a teleport changes its z. Default false. */
    lockZ: boolean;
    /** Contact events with all bodies, not only dynamic ones. Default false. */
    reportContacts: boolean;
    /**
     * Whether input and gravity move it. If not, a step only lets platforms carry it and walls push
     * it. Default true.
     */
    motor: boolean;
    /** m/s. From 0. Default 6. */
    maxSpeed: number;
    /** m/s². While the stick is held. From 0. Default 60. */
    groundAccel: number;
    /** m/s². While the stick is let go. From 0. Default 80. */
    groundDecel: number;
    /** m/s². From 0. Default 18. */
    airAccel: number;
    /** m/s². From 0. Default 4. */
    airDecel: number;
    /** m/s. From 0. Default 7. */
    jumpVelocity: number;
    /** What a release leaves of the upward speed. 1 is off. From 0 to 1. Default 0.45. */
    jumpCut: number;
    /** Of the y of the world's gravity. It may be negative. Default 1. */
    gravityScale: number;
    /** m/s. From 0. Default 40. */
    terminalVelocity: number;
    /** How long after leaving the ground it can still jump. From 0. Default 5. */
    coyoteTicks: number;
    /** How long a press waits for the ground. From 0. Default 5. */
    jumpBufferTicks: number;
    /** How long a dash lasts. 0 is off. From 0. Default 0. */
    dashTicks: number;
    /** m/s. From 0. Default 18. */
    dashSpeed: number;
    /** Counted from the end of a dash. From 0. Default 30. */
    dashCooldownTicks: number;
    /** How long a press waits for the cooldown. From 0. Default 5. */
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
    /** On the ground, horizontal and relative to it. In the air, in the world. */
    vx: number;
    vy: number;
    vz: number;
    grounded: boolean;
    /** Ticks left, as are the other counts. From 0. */
    coyote: number;
    /** From 0. */
    jumpBuffer: number;
    /** It rises from a jump that a release would still cut. */
    jumping: boolean;
    /** From 0. */
    dashTicks: number;
    /** From 0. */
    dashCooldown: number;
    /** From 0. */
    dashBuffer: number;
    /** The direction of the last dash. */
    dashX: number;
    dashZ: number;
    /** Of unit length. */
    facingX: number;
    facingZ: number;
    /** For the game to read. Physics ignores it. */
    invulnerable: boolean;
    /** Those held on the last tick: 1 for jump, 2 for dash. From 0 to 3. */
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
