import { isList } from "../engine/arguments.js";
const DEEPEST = 1024;
function write(value, numbers, depth) {
    if (depth > DEEPEST)
        throw new RangeError("a value holds itself, or is nested too deep");
    if (typeof value === "string")
        return JSON.stringify(value);
    if (typeof value === "number" && Number.isFinite(value)) {
        numbers.push(value);
        return "0";
    }
    if (typeof value !== "object" || value === null) {
        return typeof value === "number" || typeof value === "boolean" || !value
            ? String(value)
            : typeof value;
    }
    if ("toArray" in value && typeof value.toArray === "function") {
        return write(value.toArray(), numbers, depth + 1);
    }
    if (isList(value) && value.length > 16 && Array.prototype.every.call(value, Number.isFinite)) {
        for (let index = 0; index < value.length; ++index)
            numbers.push(value[index]);
        return `[${"0,".repeat(value.length - 1)}0]`;
    }
    if (isList(value))
        return `[${Array.from(value, (item) => write(item, numbers, depth + 1))}]`;
    const members = Object.entries(value).filter(([, item]) => item !== undefined);
    return `{${members.map(([key, item]) => `${JSON.stringify(key)}:${write(item, numbers, depth + 1)}`)}}`;
}
export function toJson(value) {
    const numbers = [];
    return { text: write(value, numbers, 0), numbers };
}
export function spelledOut({ text, numbers }) {
    let next = 0;
    return text.replace(/"(?:[^"\\]|\\.)*"|0/g, (token) => {
        if (token !== "0")
            return token;
        const number = numbers[next++];
        return Object.is(number, -0) ? "-0.0" : String(number);
    });
}
