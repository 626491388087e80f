// How the WebAssembly is kept in a module. Base64 would hide its bytes from gzip, and add a third
// to the download. Here the commonest bytes are one character each and the others two, all of them
// ASCII that needs no escape in a script or a page.

const PREFIXES = "~|";
const DIGITS =
  "!#%&'()*+,-./0123456789:;=>?@ABCDEFGHIJKLMNOPQRSTUVWXYZ[]^_abcdefghijklmnopqrstuvwxyz{}";

/**
 * This function's own text goes into the module, so it uses nothing but its arguments.
 * @param {string[]} codes The text of each byte.
 * @param {number} size
 * @param {string} text
 */
function decode(codes, size, text) {
  const table = new Int16Array(1 << 14).fill(-1);
  for (const [byte, code] of codes.entries()) {
    table[code.charCodeAt(0) | (code.charCodeAt(1) << 7)] = byte;
  }
  const bytes = new Uint8Array(size);
  for (let index = 0, next = 0; index < size; ++index) {
    const first = text.charCodeAt(next++);
    const byte = table[first];
    bytes[index] = byte >= 0 ? byte : table[first | (text.charCodeAt(next++) << 7)];
  }
  return bytes;
}

/** A module whose default export returns these bytes. @param {Uint8Array} bytes */
export function inlineModule(bytes, name = "plumb.wasm") {
  const advice = name === "plumb.wasm" ? " `npx plumb-wasm FILE` gives it back." : "";
  const counts = new Uint32Array(256);
  for (const byte of bytes) ++counts[byte];
  const commonestFirst = [...counts.keys()].sort((a, b) => counts[b] - counts[a] || a - b);
  const shortestFirst = ["", ...PREFIXES].flatMap((prefix) =>
    [...DIGITS].map((digit) => prefix + digit),
  );
  const codes = [...counts.keys()].map((byte) => shortestFirst[commonestFirst.indexOf(byte)]);
  const text = Array.from(bytes, (byte) => codes[byte]).join("");
  return [
    `// ${name}, as js/tools/inline.mjs writes it.${advice}`,
    `${decode}`,
    `export default () => decode(${JSON.stringify(codes)}, ${bytes.length}, "${text}");\n`,
  ].join("\n");
}
