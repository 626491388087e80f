// A file is saved in the encoding that it came in, which its byte-order mark alone says.

const MARKS = { "utf-8": [0xef, 0xbb, 0xbf], "utf-16le": [0xff, 0xfe], "utf-16be": [0xfe, 0xff] };

/** A file with no mark is UTF-8. */
export type Mark = keyof typeof MARKS | undefined;

export function markOf(bytes: Uint8Array): Mark {
  const marks = Object.keys(MARKS) as (keyof typeof MARKS)[];
  return marks.find((mark) => MARKS[mark].every((byte, at) => bytes[at] === byte));
}

export function encode(text: string, mark: Mark): Uint8Array<ArrayBuffer> {
  const marked = mark ? `\ufeff${text}` : text;
  if (!mark || mark === "utf-8") return new TextEncoder().encode(marked);
  const units = new DataView(new ArrayBuffer(2 * marked.length));
  for (let at = 0; at < marked.length; ++at) {
    units.setUint16(2 * at, marked.charCodeAt(at), mark === "utf-16le");
  }
  return new Uint8Array(units.buffer);
}
