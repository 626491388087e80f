// Between strings and the engine's UTF-8.

// Every host has these, though `lib: ["ES2022"]` does not declare them.
declare const TextEncoder: new () => { encode(text: string): Uint8Array };
declare const TextDecoder: new () => { decode(bytes: Uint8Array): string };

export function utf8(text: string): Uint8Array {
  return new TextEncoder().encode(text);
}

export function decode(bytes: Uint8Array): string {
  return new TextDecoder().decode(bytes);
}

/** The text at `address`, which ends with a 0 unless its `end` is given. */
export function textIn(
  memory: Uint8Array,
  address: number,
  end = memory.indexOf(0, address),
): string {
  return decode(memory.subarray(address, end));
}
