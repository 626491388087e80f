import { bytes, option, toBoolean } from "./engine/arguments.js";
import { begin, c, check, error, loaded, out } from "./engine/instance.js";
import { checkOptions, keysOf } from "./engine/keys.js";
import { CookedShape } from "./world/cooked-shape.js";
import { shapeOf } from "./world/shape-writer.js";
const COOK_KEYS = keysOf({ dynamic: 0 });
export function cookShape(shape, options) {
    loaded("cookShape");
    begin();
    checkOptions(options, COOK_KEYS);
    const flags = toBoolean(option(options, "dynamic", false), "dynamic") ? 1 : 0;
    check(c.plumb_cook_shape(shapeOf(shape), flags, out, error));
    return new CookedShape();
}
export function loadShape(stored) {
    loaded("loadShape");
    begin();
    const { address, length } = bytes(stored, "bytes");
    check(c.plumb_load_shape(address, length, out, error));
    return new CookedShape();
}
