// Scenes and components cross to and from the engine as the packed values of runner.h. Those know
// no key, so the engine's readers of scene files are their only judge. A typed array is one block,
// and each value gives its size, so a mesh is copied whole or passed over, and never printed.

import { isList, kindOf, refusal } from "../engine/arguments.js";
import { textIn, writeUtf8 } from "../engine/text.js";
import { CookedShape } from "../world/cooked-shape.js";
import { R } from "./abi.js";

/** A tag, and the size of what follows. */
const HEAD = 5;
/** A scene file's 256 levels of children take two each. */
const DEEPEST = 1024;
/** The typed arrays that go as they are. Any other goes as doubles. */
const BLOCKS = new Map([
  ["Float64Array", R.PACKED_DOUBLES],
  ["Float32Array", R.PACKED_FLOATS],
  ["Uint32Array", R.PACKED_WORDS],
]);

function bytesIn(view: ArrayBufferView, start = 0, end = view.byteLength): Uint8Array {
  return new Uint8Array(view.buffer, view.byteOffset + start, end - start);
}

/** A value where it lies, which may be within a whole scene. It never changes. */
export class Packed {
  constructor(
    private readonly view: DataView,
    private readonly start = 0,
  ) {}

  get tag(): R {
    return this.view.getUint8(this.start);
  }

  private get end(): number {
    const { tag, start } = this;
    if (tag <= R.PACKED_NUMBER) return start + (tag === R.PACKED_NUMBER ? 9 : 1);
    return start + HEAD + this.view.getUint32(start + 1, true);
  }

  get bytes(): Uint8Array {
    return bytesIn(this.view, this.start, this.end);
  }

  /** Of a list that is no block of numbers. */
  items(): Packed[] {
    return this.parts(R.PACKED_LIST, "a list");
  }

  members(): Map<string, Packed> {
    const items = this.parts(R.PACKED_OBJECT, "an object");
    const members = new Map<string, Packed>();
    for (let at = 0; at < items.length; at += 2) members.set(items[at].text(), items[at + 1]);
    return members;
  }

  /** A new copy, as `JSON.parse` would give it. */
  unpack(): unknown {
    const { view, tag } = this;
    switch (tag) {
      case R.PACKED_NULL:
        return null;
      case R.PACKED_FALSE:
      case R.PACKED_TRUE:
        return tag === R.PACKED_TRUE;
      case R.PACKED_NUMBER:
        return view.getFloat64(this.start + 1, true);
      case R.PACKED_TEXT:
        return this.text();
      case R.PACKED_LIST:
        return this.items().map((item) => item.unpack());
      case R.PACKED_OBJECT:
        return Object.fromEntries(
          Array.from(this.members(), ([key, value]) => [key, value.unpack()]),
        );
      case R.PACKED_DOUBLES:
        return this.numbers(8, view.getFloat64);
      case R.PACKED_FLOATS:
        return this.numbers(4, view.getFloat32);
      case R.PACKED_WORDS:
        return this.numbers(4, view.getUint32);
      default:
        throw new RangeError(`'${this.text()}' is not a value that a scene can hold`);
    }
  }

  /** Only a scene that no engine has judged can have something else in their place. */
  private parts(tag: R, wanted: string): Packed[] {
    const parts: Packed[] = [];
    for (let at = this.start + HEAD, { end } = this; at < end; at = parts[parts.length - 1].end) {
      if (this.tag !== tag) throw refusal("a part of the scene", wanted, this.unpack());
      parts.push(new Packed(this.view, at));
    }
    return parts;
  }

  private text(): string {
    return textIn(bytesIn(this.view), this.start + HEAD, this.end);
  }

  private numbers(size: number, get: DataView["getFloat64"]): number[] {
    const numbers: number[] = [];
    for (let at = this.start + HEAD, { end } = this; at < end; at += size) {
      numbers.push(get.call(this.view, at, true));
    }
    return numbers;
  }
}

class Packer {
  private view: DataView = new DataView(new ArrayBuffer(256));
  private bytes = bytesIn(this.view);
  private size = 0;

  finish(): Packed {
    return new Packed(new DataView(this.view.buffer.slice(0, this.size)));
  }

  put(value: unknown, depth: number): void {
    if (depth > DEEPEST) throw new RangeError("a value holds itself, or is nested too deep");
    if (typeof value !== "object" || value === null) {
      this.putPlain(value);
    } else if (value instanceof Packed) {
      this.putBytes(value.bytes);
    } else if (value instanceof CookedShape) {
      const start = this.open(R.PACKED_BYTES);
      this.putBytes(value.bytes());
      this.close(start);
    } else if ("toArray" in value && typeof value.toArray === "function") {
      this.put(value.toArray(), depth + 1);
    } else if (isList(value)) {
      this.putList(value, depth);
    } else {
      const start = this.open(R.PACKED_OBJECT);
      for (const [key, member] of Object.entries(value)) {
        if (member === undefined) continue;
        this.putPlain(key);
        this.put(member, depth + 1);
      }
      this.close(start);
    }
  }

  private putPlain(value: unknown): void {
    if (typeof value === "string") {
      this.putText(R.PACKED_TEXT, value);
    } else if (typeof value === "number") {
      this.putTag(R.PACKED_NUMBER);
      const at = this.extend(8);
      this.view.setFloat64(at, value, true);
    } else if (typeof value === "boolean" || value === null) {
      this.putTag(value === null ? R.PACKED_NULL : value ? R.PACKED_TRUE : R.PACKED_FALSE);
    } else {
      this.putText(R.PACKED_OTHER, typeof value);
    }
  }

  private putText(tag: R, text: string): void {
    const start = this.open(tag);
    const at = this.extend(3 * text.length);
    this.size = at + writeUtf8(text, this.bytes.subarray(at));
    this.close(start);
  }

  private putList(list: ArrayLike<unknown>, depth: number): void {
    const isBlock = ArrayBuffer.isView(list) && typeof list[0] === "number";
    const own = isBlock ? BLOCKS.get(kindOf(list)) : undefined;
    const start = this.open(isBlock ? (own ?? R.PACKED_DOUBLES) : R.PACKED_LIST);
    if (isBlock) this.putBytes(bytesIn(own ? list : new Float64Array(list as ArrayLike<number>)));
    else for (let index = 0; index < list.length; ++index) this.put(list[index], depth + 1);
    this.close(start);
  }

  private open(tag: R): number {
    this.putTag(tag);
    return this.extend(4);
  }

  private close(start: number): void {
    this.view.setUint32(start, this.size - start - 4, true);
  }

  private putTag(tag: R): void {
    const at = this.extend(1);
    this.bytes[at] = tag;
  }

  private putBytes(bytes: Uint8Array): void {
    const at = this.extend(bytes.length);
    this.bytes.set(bytes, at);
  }

  /** Returns where the new room starts. It may replace `view` and `bytes`. */
  private extend(more: number): number {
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

/** A copy. Vectors that have a `toArray` become lists, and undefined members are left out. */
export function pack(value: unknown): Packed {
  const packer = new Packer();
  packer.put(value, 0);
  return packer.finish();
}
