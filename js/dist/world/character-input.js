import { reading, refusal, toAnyId, toFields, toWhole } from "../engine/arguments.js";
import { borrow, f32, u32 } from "../engine/instance.js";
const LARGEST_FLOAT = 3e38;
function toStick(value) {
    return typeof value === "number" ? value : 0;
}
export function putInput(address, id, input) {
    const { moveX, moveZ, jump, dash, drop } = toFields(input ?? {}, "input");
    const x = toStick(moveX);
    const z = toStick(moveZ);
    const length = Math.max(Math.abs(x), Math.abs(z));
    const scale = length > LARGEST_FLOAT && length < Infinity ? 2 / length : 1;
    u32[(address + 0) >>> 2] = id;
    f32[(address + 4) >>> 2] = x * scale;
    f32[(address + 8) >>> 2] = z * scale;
    u32[(address + 12) >>> 2] =
        (jump ? 1 : 0) | (dash ? 2 : 0) | (drop ? 4 : 0);
}
function isMap(value) {
    const map = value;
    return typeof map?.get === "function" && typeof map.forEach === "function";
}
export function inputsOf(inputs) {
    return reading("inputs", () => {
        if (!isMap(inputs))
            throw refusal("inputs", "a Map from ids to inputs", inputs);
        const room = toWhole(inputs.size, "the size of inputs", 0, 2 ** 24);
        const address = borrow(room * 16);
        let length = 0;
        inputs.forEach((input, id) => {
            if (length === room)
                throw new RangeError("inputs must not grow while it is being read");
            putInput(address + length++ * 16, toAnyId(id, "each key of inputs"), input);
        });
        return { address, length };
    });
}
