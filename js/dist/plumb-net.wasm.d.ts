// The module itself is in dist/ alone: `./dev wasm` writes it.

/** Decodes the bytes of plumb-net.wasm. */
export default function decode(): Uint8Array;
