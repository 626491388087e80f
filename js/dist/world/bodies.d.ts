import type { BodyContact, BodyDesc, BodyOptions, BodyType, NewBodyState } from "../bodies.js";
import type { ShapeDesc } from "../shapes.js";
import type { BodyId, NewQuat, NewVec3, Vec3 } from "../values.js";
import { WorldBase } from "./base.js";
/** Making, removing and reading bodies. */
export declare class WorldBodies extends WorldBase {
    /** Queries find it at once. */
    addBody(desc: BodyDesc): BodyId;
    /** A static box, on `Layer.Level` by default. */
    addStaticBox(halfExtents: Vec3, position: Vec3, options?: BodyOptions): BodyId;
    /** A static sensor, on `Layer.Trigger` by default. */
    addTrigger(shape: ShapeDesc, position: Vec3, options?: BodyOptions): BodyId;
    /**
     * Removes its joints too, and wakes what it touched or held. The next step reports the end of its
     * contacts and overlaps.
     */
    removeBody(id: BodyId): void;
    /** Whether there is such a body. */
    has(id: BodyId): boolean;
    /** Ascending. */
    bodyIds(): BodyId[];
    /** A character is "kinematic", and a body that was made "fixed" is "static". */
    bodyType(id: BodyId): Exclude<BodyType, "fixed">;
    /** The number that the body was made with. */
    userData(id: BodyId): number;
    /** Of the body's origin. To draw many bodies, use `movedBodies`. */
    position(id: BodyId): NewVec3;
    /** Of unit length. */
    rotation(id: BodyId): NewQuat;
    /** m/s, of the centre of mass. */
    velocity(id: BodyId): NewVec3;
    /** rad/s, in world space. */
    angularVelocity(id: BodyId): NewVec3;
    /** In world space. */
    centerOfMass(id: BodyId): NewVec3;
    /** kg. 0 for a static body, or a kinematic one that is no character. */
    mass(id: BodyId): number;
    /** False for a static or disabled body. */
    isSleeping(id: BodyId): boolean;
    /** See `setEnabled`. */
    isEnabled(id: BodyId): boolean;
    /** Pose, velocities and sleep, for `setBodyState`. */
    bodyState(id: BodyId): NewBodyState;
    /** The points at which it touches others now, sorted by their ids and then by collider. */
    contacts(id: BodyId): BodyContact[];
}
