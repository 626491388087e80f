import { borrow, c, check, error, f32, out, u32 } from "../engine/instance.js";
import { compoundPart } from "../engine/records.js";
import { asWritten, itemsAt, wordAt } from "../engine/results.js";
import { CookedShape } from "./cooked-shape.js";
const numbersAt = (address, count) => Array.from(f32.subarray(address >>> 2, (address >>> 2) + count), asWritten);
function cookedAt(shape) {
    const scale = wordAt(shape + 104);
    u32[(shape + 104) >>> 2] = 0;
    check(c.plumb_cook_shape(shape, 0, out, error));
    const cooked = new CookedShape();
    return scale === 0 ? { cooked } : { cooked, scale: numbersAt(scale, 3) };
}
function partAt(part, whole) {
    const options = whole ? compoundPart.read(part) : compoundPart.readGiven(part);
    return { ...shapeAt(wordAt(part + 16), whole), ...options };
}
function shapeAt(shape, whole) {
    const [radius] = numbersAt(shape + 20, 1);
    const round = [...numbersAt(shape + 24, 1), radius];
    const box = numbersAt(shape + 8, 3);
    const count = wordAt(shape + 28);
    switch (wordAt(shape + 4)) {
        case 0:
            return { box };
        case 5:
            return { roundBox: [...box, radius] };
        case 1:
            return { sphere: radius };
        case 2:
            return { capsule: round };
        case 6:
            return { cylinder: round };
        case 9:
            return { cone: round };
        case 3:
            return { convexHull: numbersAt(wordAt(shape + 32), 3 * count) };
        case 10:
            return cookedAt(shape);
        case 4: {
            const first = wordAt(shape + 36);
            return { compound: itemsAt(first, 96, (part) => partAt(part, whole), count) };
        }
        default:
            return { compound: [] };
    }
}
function readShape(world, id, collider) {
    const copy = borrow(4);
    check(c.plumb_body_shape(world, id, collider, copy, out, error));
    try {
        return shapeAt(wordAt(out), collider !== -1);
    }
    finally {
        c.plumb_shape_copy_destroy(copy, 0);
    }
}
export function shapeOfBody(world, id) {
    return readShape(world, id, -1);
}
export function partOfBody(world, id, collider) {
    return readShape(world, id, collider).compound[0];
}
