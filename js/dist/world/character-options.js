import { CHARACTER_DEFAULTS } from "../engine/abi.js";
import { option, toBoolean, toFields, toFinite, toId, toTuple } from "../engine/arguments.js";
import { begin, c, check, error, isLoaded } from "../engine/instance.js";
import { COUNT, DOUBLE, flag, ID, LAYER, MASK, SETTING, Struct, VEC3 } from "../engine/struct.js";
const SWITCHES = {
    stepOverDynamic: flag(1),
    pushBodies: flag(0, 2),
    lockZ: flag(4),
    reportContacts: flag(8),
    motor: flag(0, 16),
    dashInvulnerable: flag(0, 32),
};
export const characterDesc = new Struct({
    size: 144,
    init: (...call) => c.plumb_character_desc_init(...call),
    fields: {
        position: [20, VEC3],
        radius: [40, SETTING],
        halfHeight: [44, SETTING],
        offset: [48, SETTING],
        layer: [32, LAYER],
        mask: [36, MASK],
        maxSlopeClimb: [52, SETTING],
        minSlopeSlide: [56, SETTING],
        stepHeight: [60, SETTING],
        stepWidth: [64, SETTING],
        stepOverDynamic: [4, SWITCHES.stepOverDynamic],
        snapToGround: [68, SETTING],
        pushBodies: [4, SWITCHES.pushBodies],
        mass: [72, SETTING],
        pushForce: [76, SETTING],
        lockZ: [4, SWITCHES.lockZ],
        reportContacts: [4, SWITCHES.reportContacts],
        motor: [4, SWITCHES.motor],
        maxSpeed: [80, SETTING],
        groundAccel: [84, SETTING],
        groundDecel: [88, SETTING],
        airAccel: [92, SETTING],
        airDecel: [96, SETTING],
        jumpVelocity: [100, SETTING],
        jumpCut: [104, SETTING],
        gravityScale: [108, SETTING],
        terminalVelocity: [112, SETTING],
        coyoteTicks: [116, COUNT],
        jumpBufferTicks: [120, COUNT],
        dashTicks: [124, COUNT],
        dashSpeed: [128, SETTING],
        dashCooldownTicks: [132, COUNT],
        dashBufferTicks: [136, COUNT],
        dashInvulnerable: [4, SWITCHES.dashInvulnerable],
        userData: [8, DOUBLE],
        id: [16, ID],
    },
});
export function resolveCharacter(options = {}) {
    toFields(options, "options");
    const { flags, ...numbers } = CHARACTER_DEFAULTS;
    const position = toTuple(option(options, "position", [0, 0, 0]), "position", 3, "numbers");
    const resolved = {
        position: [0, 1, 2].map((axis) => toFinite(position[axis], `position[${axis}]`)),
    };
    for (const [name, otherwise] of Object.entries(numbers)) {
        resolved[name] = toFinite(option(options, name, otherwise), name);
    }
    for (const [name, codec] of Object.entries(SWITCHES)) {
        resolved[name] = toBoolean(option(options, name, codec.of(flags)), name);
    }
    const id = option(options, "id");
    if (id !== undefined)
        resolved.id = toId(id);
    if (isLoaded()) {
        begin();
        check(c.plumb_character_check(characterDesc.write(resolved, "options"), error));
    }
    return resolved;
}
