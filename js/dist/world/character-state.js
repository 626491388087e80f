import { toFinite } from "../engine/arguments.js";
import { c, f32 } from "../engine/instance.js";
import { floatAt } from "../engine/results.js";
import { COUNT, flag, ID, Struct } from "../engine/struct.js";
const NUMBER = {
    put(address, value, name) {
        f32[address >>> 2] = toFinite(value, name);
    },
    get: (address) => floatAt(address) + 0,
};
const REQUIRED = {
    x: [8, NUMBER],
    y: [8 + 4, NUMBER],
    z: [8 + 8, NUMBER],
    vx: [20, NUMBER],
    vy: [20 + 4, NUMBER],
    vz: [20 + 8, NUMBER],
    grounded: [4, flag(1)],
    coyote: [32, COUNT],
    jumpBuffer: [36, COUNT],
    jumping: [4, flag(2)],
    dashTicks: [40, COUNT],
    dashCooldown: [44, COUNT],
    dashBuffer: [48, COUNT],
    dashX: [52, NUMBER],
    dashZ: [56, NUMBER],
    facingX: [60, NUMBER],
    facingZ: [64, NUMBER],
    invulnerable: [4, flag(4)],
    buttons: [68, COUNT],
    groundNormalX: [72, NUMBER],
    groundNormalY: [72 + 4, NUMBER],
    groundNormalZ: [72 + 8, NUMBER],
};
export const characterState = new Struct({
    size: 128,
    init: (...call) => c.plumb_character_state_init(...call),
    fields: {
        ...REQUIRED,
        groundBody: [84, ID],
        groundPositionX: [88, NUMBER],
        groundPositionY: [88 + 4, NUMBER],
        groundPositionZ: [88 + 8, NUMBER],
        groundRotationX: [100, NUMBER],
        groundRotationY: [100 + 4, NUMBER],
        groundRotationZ: [100 + 8, NUMBER],
        groundRotationW: [100 + 12, NUMBER],
        platformVelocityX: [116, NUMBER],
        platformVelocityY: [116 + 4, NUMBER],
        platformVelocityZ: [116 + 8, NUMBER],
        dropping: [4, flag(8)],
    },
    required: Object.keys(REQUIRED),
});
