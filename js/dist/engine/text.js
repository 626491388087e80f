let encoder;
let exactDecoder;
export function utf8(text) {
    encoder ??= new TextEncoder();
    return encoder.encode(text);
}
export function writeUtf8(text, room) {
    encoder ??= new TextEncoder();
    return encoder.encodeInto(text, room).written;
}
export function decode(bytes) {
    return new TextDecoder().decode(bytes);
}
export function textIn(memory, address, end = memory.indexOf(0, address)) {
    exactDecoder ??= new TextDecoder("utf-8", { ignoreBOM: true });
    return exactDecoder.decode(memory.subarray(address, end));
}
