import type { CharacterReport } from "./characters.js";
import type { BodyId, JointId, NewVec3 } from "./values.js";
export type PhysicsEventType = "contact.start" | "contact.end" | "trigger.enter" | "trigger.exit" | "joint.break";
/** These are getters that are not enumerable, so the event still deeply equals `{type, a, b}`. */
export interface ContactDetails {
    /** On the static or kinematic shape, if there is one. */
    readonly point: NewVec3;
    /** From `a` to `b`. */
    readonly normal: NewVec3;
    /** m/s at which they approached along the normal. */
    readonly speed: number;
    /** N·s: the step's net normal impulse between the bodies. */
    readonly impulse: number;
    /** The number of the part that hit hardest. Of a "trigger.enter", the first that overlaps. */
    readonly colliderA: number;
    readonly colliderB: number;
}
/** One for each pair of bodies, however many colliders touch. Every start gets one end. */
export interface PhysicsEvent extends Partial<ContactDetails> {
    type: PhysicsEventType;
    /** The lower id. */
    a: BodyId;
    b: BodyId;
    /** Of a "joint.break": the joint, which is gone. */
    joint?: JointId;
}
/** A `PhysicsEvent` as a step reports it: its `type` tells which fields it has. */
export type StepEvent = PhysicsEvent & (({
    type: "contact.start";
} & ContactDetails) | {
    type: "joint.break";
    joint: JointId;
} | ({
    type: "trigger.enter";
} & Pick<ContactDetails, "colliderA" | "colliderB">) | {
    type: "contact.end" | "trigger.exit";
});
/** Yours to keep: later steps do not change it. Each list is built when it is first read. */
export interface PhysicsStepResult {
    /** The count of steps, this one included. */
    tick: number;
    /** Sorted by `a`, `b`, and then type, in the order of `PhysicsEventType`. */
    events: StepEvent[];
    /** One for each enabled character, by id. */
    characters: CharacterReport[];
}
