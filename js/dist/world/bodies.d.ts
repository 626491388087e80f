import type { BodyBounds, BodyContact, BodyDesc, BodyOptions, BodySettings, BodyType, NewBodyState } from "../bodies.js";
import type { ShapeDesc } from "../shapes.js";
import type { BodyId, Given, NewQuat, NewVec3, VectorLike } from "../values.js";
import { WorldBase } from "./base.js";
/** Making, removing and reading bodies. */
export declare class WorldBodies extends WorldBase {
    /** Queries find it at once. */
    addBody(desc: Given<BodyDesc>): BodyId;
    /** The same as `addBody` for each, in order, except that one refusal refuses all. */
    addBodies(bodies: readonly Given<BodyDesc>[]): BodyId[];
    /** A static box, on `Layer.Level` by default. */
    addStaticBox(halfExtents: VectorLike, position: VectorLike, options?: Given<BodyOptions>): BodyId;
    /** A static sensor, on `Layer.Trigger` by default. */
    addTrigger(shape: Given<ShapeDesc>, position: VectorLike, options?: Given<BodyOptions>): BodyId;
    /**
     * Removes its joints too, and wakes what it touched or held. The next step reports the end of its
     * contacts and overlaps.
     */
    removeBody(id: BodyId): void;
    /** The same as `removeBody` for each, in order, except that one refusal refuses all. */
    removeBodies(ids: ArrayLike<BodyId>): void;
    /** Whether there is such a body. */
    has(id: BodyId): boolean;
    /** Ascending. */
    bodyIds(): BodyId[];
    /** A character is "kinematic", and a body that was made "fixed" is "static". */
    bodyType(id: BodyId): Exclude<BodyType, "fixed">;
    /** The number that the body was given. */
    userData(id: BodyId): number;
    /** Of the body's origin. To draw many bodies, use `movedBodies`. */
    position(id: BodyId): NewVec3;
    /** Of unit length. */
    rotation(id: BodyId): NewQuat;
    /** m/s, of the centre of mass. */
    velocity(id: BodyId): NewVec3;
    /** rad/s, in world space. */
    angularVelocity(id: BodyId): NewVec3;
    /** m/s, of the point of the body that is now at this place in the world. */
    velocityAt(id: BodyId, point: VectorLike): NewVec3;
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
    /** For `setBodyOptions`. The mass that it has, whether given or not, is `mass(id)`. */
    bodyOptions(id: BodyId): BodySettings;
    /**
     * What `setShape` would make the same parts of. With none it is an empty `compound`. A mesh or a height
     * field comes as `{cooked}`.
     */
    shape(id: BodyId): ShapeDesc;
    /** Around the parts that are enabled, or else at the body's origin. */
    bounds(id: BodyId): BodyBounds;
    /** The points at which it touches others now, sorted by their ids and then by collider. */
    contacts(id: BodyId): BodyContact[];
}
