import { toFinite, toNumber, vec3 } from "./engine/arguments.js";
import { begin, c, check, error, loaded, out } from "./engine/instance.js";
import { quatAt } from "./engine/results.js";
export function sin(radians) {
    return loaded("sin").plumb_sin(toNumber(radians, "radians"));
}
export function cos(radians) {
    return loaded("cos").plumb_cos(toNumber(radians, "radians"));
}
export function atan2(y, x) {
    return loaded("atan2").plumb_atan2(toNumber(y, "y"), toNumber(x, "x"));
}
export function rotationAbout(axis, radians) {
    loaded("rotationAbout");
    begin();
    check(c.plumb_rotation_about(vec3(axis, "axis"), toFinite(radians, "radians"), out, error));
    return quatAt(out);
}
