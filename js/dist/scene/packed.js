import { isList, kindOf, refusal } from "../engine/arguments.js";
import { textIn, writeUtf8 } from "../engine/text.js";
import { CookedShape } from "../world/cooked-shape.js";
const HEAD = 5;
const DEEPEST = 1024;
const BLOCKS = new Map([
    ["Float64Array", 7],
    ["Float32Array", 8],
    ["Uint32Array", 9],
]);
function bytesIn(view, start = 0, end = view.byteLength) {
    return new Uint8Array(view.buffer, view.byteOffset + start, end - start);
}
export class Packed {
    view;
    start;
    constructor(view, start = 0) {
        this.view = view;
        this.start = start;
    }
    get tag() {
        return this.view.getUint8(this.start);
    }
    get end() {
        const { tag, start } = this;
        if (tag <= 3)
            return start + (tag === 3 ? 9 : 1);
        return start + HEAD + this.view.getUint32(start + 1, true);
    }
    get bytes() {
        return bytesIn(this.view, this.start, this.end);
    }
    items() {
        return this.parts(5, "a list");
    }
    members() {
        const items = this.parts(6, "an object");
        const members = new Map();
        for (let at = 0; at < items.length; at += 2)
            members.set(items[at].text(), items[at + 1]);
        return members;
    }
    unpack() {
        const { view, tag } = this;
        switch (tag) {
            case 0:
                return null;
            case 1:
            case 2:
                return tag === 2;
            case 3:
                return view.getFloat64(this.start + 1, true);
            case 4:
                return this.text();
            case 5:
                return this.items().map((item) => item.unpack());
            case 6:
                return Object.fromEntries(Array.from(this.members(), ([key, value]) => [key, value.unpack()]));
            case 7:
                return this.numbers(8, view.getFloat64);
            case 8:
                return this.numbers(4, view.getFloat32);
            case 9:
                return this.numbers(4, view.getUint32);
            default:
                throw new RangeError(`'${this.text()}' is not a value that a scene can hold`);
        }
    }
    parts(tag, wanted) {
        const parts = [];
        for (let at = this.start + HEAD, { end } = this; at < end; at = parts[parts.length - 1].end) {
            if (this.tag !== tag)
                throw refusal("a part of the scene", wanted, this.unpack());
            parts.push(new Packed(this.view, at));
        }
        return parts;
    }
    text() {
        return textIn(bytesIn(this.view), this.start + HEAD, this.end);
    }
    numbers(size, get) {
        const numbers = [];
        for (let at = this.start + HEAD, { end } = this; at < end; at += size) {
            numbers.push(get.call(this.view, at, true));
        }
        return numbers;
    }
}
class Packer {
    view = new DataView(new ArrayBuffer(256));
    bytes = bytesIn(this.view);
    size = 0;
    finish() {
        return new Packed(new DataView(this.view.buffer.slice(0, this.size)));
    }
    put(value, depth) {
        if (depth > DEEPEST)
            throw new RangeError("a value holds itself, or is nested too deep");
        if (typeof value !== "object" || value === null) {
            this.putPlain(value);
        }
        else if (value instanceof Packed) {
            this.putBytes(value.bytes);
        }
        else if (value instanceof CookedShape) {
            const start = this.open(11);
            this.putBytes(value.bytes());
            this.close(start);
        }
        else if ("toArray" in value && typeof value.toArray === "function") {
            this.put(value.toArray(), depth + 1);
        }
        else if (isList(value)) {
            this.putList(value, depth);
        }
        else {
            const start = this.open(6);
            for (const [key, member] of Object.entries(value)) {
                if (member === undefined)
                    continue;
                this.putPlain(key);
                this.put(member, depth + 1);
            }
            this.close(start);
        }
    }
    putPlain(value) {
        if (typeof value === "string") {
            this.putText(4, value);
        }
        else if (typeof value === "number") {
            this.putTag(3);
            const at = this.extend(8);
            this.view.setFloat64(at, value, true);
        }
        else if (typeof value === "boolean" || value === null) {
            this.putTag(value === null ? 0 : value ? 2 : 1);
        }
        else {
            this.putText(10, typeof value);
        }
    }
    putText(tag, text) {
        const start = this.open(tag);
        const at = this.extend(3 * text.length);
        this.size = at + writeUtf8(text, this.bytes.subarray(at));
        this.close(start);
    }
    putList(list, depth) {
        const isBlock = ArrayBuffer.isView(list) && typeof list[0] === "number";
        const own = isBlock ? BLOCKS.get(kindOf(list)) : undefined;
        const start = this.open(isBlock ? (own ?? 7) : 5);
        if (isBlock)
            this.putBytes(bytesIn(own ? list : new Float64Array(list)));
        else
            for (let index = 0; index < list.length; ++index)
                this.put(list[index], depth + 1);
        this.close(start);
    }
    open(tag) {
        this.putTag(tag);
        return this.extend(4);
    }
    close(start) {
        this.view.setUint32(start, this.size - start - 4, true);
    }
    putTag(tag) {
        const at = this.extend(1);
        this.bytes[at] = tag;
    }
    putBytes(bytes) {
        const at = this.extend(bytes.length);
        this.bytes.set(bytes, at);
    }
    extend(more) {
        const at = this.size;
        this.size += more;
        if (this.size > this.bytes.length) {
            const old = this.bytes;
            this.bytes = new Uint8Array(Math.max(2 * old.length, this.size + 256));
            this.bytes.set(old);
            this.view = new DataView(this.bytes.buffer);
        }
        return at;
    }
}
export function pack(value) {
    const packer = new Packer();
    packer.put(value, 0);
    return packer.finish();
}
