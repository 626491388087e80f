import { c } from "../engine/instance.js";
import { axisFlags, BOOLEAN, choice, DOUBLE, FLOAT, flag, ID, LAYER, MASK, QUAT, Struct, VEC3, } from "../engine/struct.js";
import { RULE } from "./shape-writer.js";
export const BODY_TYPES = {
    dynamic: 0,
    kinematic: 1,
    static: 2,
    fixed: 2,
};
export const bodyDesc = new Struct({
    size: 160,
    flags: 4,
    init: (...call) => c.plumb_body_desc_init(...call),
    fields: {
        type: [8, choice(BODY_TYPES)],
        id: [12, ID],
        userData: [16, DOUBLE],
        position: [24, VEC3],
        rotation: [36, QUAT],
        linearVelocity: [52, VEC3],
        angularVelocity: [64, VEC3],
        centerOfMass: [76, VEC3, 2],
        inertia: [88, VEC3, 4],
        mass: [100, FLOAT, 1],
        density: [104, FLOAT],
        friction: [108, FLOAT],
        restitution: [112, FLOAT],
        frictionRule: [128, RULE],
        restitutionRule: [132, RULE],
        rollingResistance: [144, FLOAT],
        surfaceVelocity: [148, VEC3],
        linearDamping: [116, FLOAT],
        angularDamping: [120, FLOAT],
        gravityScale: [124, FLOAT],
        layer: [136, LAYER],
        mask: [140, MASK],
        ccd: [4, flag(8)],
        sensor: [4, flag(2048)],
        oneWay: [4, flag(4096)],
        canSleep: [4, flag(0, 16)],
        enabled: [4, flag(0, 8192)],
        lockRotations: [4, flag(1792)],
        lockRotation: [
            4,
            axisFlags(256, 512, 1024),
        ],
        lockTranslation: [
            4,
            axisFlags(32, 64, 128),
        ],
    },
});
export const bodyState = new Struct({
    size: 60,
    fields: {
        position: [8, VEC3],
        rotation: [20, QUAT],
        linearVelocity: [36, VEC3],
        angularVelocity: [48, VEC3],
        sleeping: [4, BOOLEAN],
    },
    required: ["position", "rotation", "linearVelocity", "angularVelocity"],
});
export const materialChange = new Struct({
    size: 44,
    flags: 4,
    fields: {
        density: [8, FLOAT, 1],
        friction: [12, FLOAT, 2],
        restitution: [16, FLOAT, 4],
        frictionRule: [20, RULE, 8],
        restitutionRule: [24, RULE, 16],
        rollingResistance: [28, FLOAT, 32],
        surfaceVelocity: [32, VEC3, 64],
    },
});
