// plumb.wasm, with the structs and constants that plumb.h declares.

import header from "./header.json" with { type: "json" };

/** @typedef {{ [field: string]: number | number[] }} Values */

export const { constants, functions: declaredFunctions } = header;
/** @type {Record<string, Record<string, { offset: number, type: string }>>} */
const layouts = header.layouts;
/** @type {Record<string, number>} */
const sizes = header.sizes;

/** @param {string} struct */
export const sizeOf = (struct) => sizes[struct];

export class PlumbFailure extends Error {
  /** @param {number} code @param {string} message */
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}

/** One instance. Views are made afresh each time, since memory may have grown. */
export class Plumb {
  /** @param {WebAssembly.Module} module */
  constructor(module) {
    const { memory, ...functions } = new WebAssembly.Instance(module, {}).exports;
    this.memory = /** @type {WebAssembly.Memory} */ (memory);
    this.raw = /** @type {Record<string, (...words: number[]) => number>} */ (functions);
    this.raw._initialize();
    this.error = this.allocate(sizes.PlumbError);
    this.out = this.allocate(32);
  }

  get view() {
    return new DataView(this.memory.buffer);
  }

  /** @param {number} at @param {number} size */
  bytes(at, size) {
    return new Uint8Array(this.memory.buffer, at, size);
  }

  /** @param {number} at */
  word(at) {
    return this.view.getUint32(at, true);
  }

  /** @param {number} at */
  text(at) {
    const rest = new Uint8Array(this.memory.buffer, at);
    return new TextDecoder().decode(rest.subarray(0, rest.indexOf(0)));
  }

  /** Zeroed. @param {number} size */
  allocate(size) {
    const at = this.raw.plumb_allocate(size) >>> 0;
    this.bytes(at, size).fill(0);
    return at;
  }

  /** @param {Uint8Array} bytes */
  copyIn(bytes) {
    const at = this.allocate(bytes.length);
    this.bytes(at, bytes.length).set(bytes);
    return at;
  }

  /** @param {number[]} numbers */
  floats(numbers) {
    return this.copyIn(new Uint8Array(new Float32Array(numbers).buffer));
  }

  /** @param {number[]} numbers */
  position(numbers) {
    return this.copyIn(new Uint8Array(new Float64Array(numbers).buffer));
  }

  /** @param {number[]} numbers */
  words(numbers) {
    return this.copyIn(new Uint8Array(new Uint32Array(numbers).buffer));
  }

  /** Calls `plumb_${name}`, and throws its error. @param {string} name @param {number[]} words */
  call(name, ...words) {
    const status = this.raw[`plumb_${name}`](...words, this.error);
    if (status !== constants.OK) throw new PlumbFailure(status, this.text(this.error + 4));
  }

  /** The same, for a call whose last parameter gets 32 bits. @param {string} name @param {number[]} words */
  get(name, ...words) {
    this.call(name, ...words, this.out);
    return this.word(this.out);
  }

  /**
   * A struct with its size set, or with the defaults that `init` gives, and then these values.
   * @param {string} struct @param {Values} values @param {{ init?: string, at?: number }} how
   */
  make(struct, values = {}, { init, at = this.allocate(sizes[struct]) } = {}) {
    this.view.setUint32(at, sizes[struct], true);
    if (init) this.call(init, at, sizes[struct]);
    for (const [name, value] of Object.entries(values)) {
      const { offset, type } = layouts[struct][name];
      const Numbers = type === "PlumbPosition" ? Float64Array : Float32Array;
      if (Array.isArray(value)) new Numbers(this.memory.buffer, at + offset).set(value);
      else if (type === "float") this.view.setFloat32(at + offset, value, true);
      else if (type === "double") this.view.setFloat64(at + offset, value, true);
      else this.view.setUint32(at + offset, value, true);
    }
    return at;
  }

  /** A float, or else 32 bits. @param {string} struct @param {number} at @param {string} name */
  read(struct, at, name) {
    const { offset, type } = layouts[struct][name];
    return type === "float" ? this.view.getFloat32(at + offset, true) : this.word(at + offset);
  }

  /** @param {string} struct @param {number} at @param {string} name */
  readText(struct, at, name) {
    return this.text(at + layouts[struct][name].offset);
  }
}
