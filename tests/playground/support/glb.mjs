/**
 * A .glb of one level square, 6 m wide.
 * @param {number} height
 * @param {object} [changes] To the top level of its JSON.
 */
export function platformGlb(height, changes) {
  const corners = [
    [-3, -3],
    [-3, 3],
    [3, 3],
    [-3, -3],
    [3, 3],
    [3, -3],
  ];
  const positions = Buffer.from(new Float32Array(corners.flatMap(([x, z]) => [x, 0, z])).buffer);
  const json = JSON.stringify({
    asset: { version: "2.0" },
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0, translation: [0, height, 0] }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
    accessors: [
      {
        bufferView: 0,
        componentType: 5126,
        count: 6,
        type: "VEC3",
        min: [-3, 0, -3],
        max: [3, 0, 3],
      },
    ],
    bufferViews: [{ buffer: 0, byteLength: positions.length }],
    buffers: [{ byteLength: positions.length }],
    ...changes,
  });
  const word = (/** @type {number} */ value) => Buffer.from(Uint32Array.of(value).buffer);
  const chunk = (/** @type {string} */ type, /** @type {Buffer} */ bytes) => [
    word(bytes.length),
    Buffer.from(type),
    bytes,
  ];
  const padded = Buffer.from(json.padEnd(4 * Math.ceil(json.length / 4)));
  const body = Buffer.concat([...chunk("JSON", padded), ...chunk("BIN\0", positions)]);
  return Buffer.concat([Buffer.from("glTF"), word(2), word(12 + body.length), body]);
}
