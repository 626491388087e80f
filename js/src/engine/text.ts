// Between strings and the engine's UTF-8.

// Every host has these, though `lib: ["ES2022"]` does not declare them.
interface Encoder {
  encode(text: string): Uint8Array;
  encodeInto(text: string, bytes: Uint8Array): { written: number };
}
interface Decoder {
  decode(bytes: Uint8Array): string;
}
declare const TextEncoder: new () => Encoder;
declare const TextDecoder: new (label?: string, options?: { ignoreBOM: boolean }) => Decoder;

let encoder: Encoder | undefined;
let exactDecoder: Decoder | undefined;

export function utf8(text: string): Uint8Array {
  encoder ??= new TextEncoder();
  return encoder.encode(text);
}

/** `room` needs three bytes for each unit of the text. Returns how many were written. */
export function writeUtf8(text: string, room: Uint8Array): number {
  encoder ??= new TextEncoder();
  return encoder.encodeInto(text, room).written;
}

/** A file's text, without its byte-order mark. */
export function decode(bytes: Uint8Array): string {
  return new TextDecoder().decode(bytes);
}

/** The text at `address`, which ends with a 0 unless its `end` is given. */
export function textIn(
  memory: Uint8Array,
  address: number,
  end = memory.indexOf(0, address),
): string {
  exactDecoder ??= new TextDecoder("utf-8", { ignoreBOM: true });
  return exactDecoder.decode(memory.subarray(address, end));
}
