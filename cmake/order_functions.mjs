// node order_functions.mjs FILE.wasm
//
// gzip finds repeats only within 32 KB, and codes near ones in fewer bits. This names a module's
// functions so that, once `wasm-opt --reorder-functions-by-name` has sorted them, like code lies
// together. The module must import no function, have no names, and list the most called first.

import { appendFileSync, readFileSync } from "node:fs";

const runLength = 6;
const windowBytes = 28_000;
/** A call to one of the first so many takes a byte less, so they stay the first. */
const shortIndices = 128;

/** @typedef {{ index: number, size: number, runs: Run[], shared: number, inWindow: number }} Body */
/** @typedef {{ holders: Body[], inWindow: number }} Run */

/** The code of each function. @param {Buffer} binary */
function readCode(binary) {
  let at = 8;
  const readNumber = () => {
    let number = 0;
    for (let scale = 1; ; scale *= 128) {
      number += (binary[at] % 128) * scale;
      if (binary[at++] < 128) return number;
    }
  };
  const readSized = () => {
    const size = readNumber();
    at += size;
    return binary.subarray(at - size, at);
  };
  const codeSection = 10;
  while (readNumber() !== codeSection) readSized();
  readNumber();
  return Array.from({ length: readNumber() }, readSized);
}

/** Finds the runs of bytes that each function shares with others. @param {Buffer[]} code */
function describe(code) {
  /** @type {Map<number, Run>} */
  const runs = new Map();
  /** @type {Body[]} */
  const bodies = code.map(({ length }, index) => ({
    index,
    size: length,
    runs: [],
    shared: 1,
    inWindow: 0,
  }));
  for (const body of bodies) {
    for (let at = 0; at + runLength <= body.size; ++at) {
      const key = code[body.index].readUIntLE(at, runLength);
      const run = runs.get(key) ?? { holders: [], inWindow: 0 };
      if (run.holders.at(-1) !== body) run.holders.push(body);
      runs.set(key, run);
    }
  }
  for (const run of runs.values()) {
    if (run.holders.length === 1) continue;
    for (const body of run.holders) {
      body.runs.push(run);
      body.shared += weightOf(run);
    }
  }
  return bodies;
}

/** A common run will be in the window whatever the order. @param {Run} run */
const weightOf = (run) => 1 / run.holders.length;

/** Enters a function in the window, or with -1 takes it out. @param {Body} body @param {number} sign */
function count(body, sign) {
  for (const run of body.runs) {
    run.inWindow += sign;
    if (run.inWindow !== (sign > 0 ? 1 : 0)) continue;
    for (const holder of run.holders) holder.inWindow += sign * weightOf(run);
  }
}

/** Each next function is the one with most of its runs in what went just before. @param {Body[]} bodies */
function order(bodies) {
  /** @type {Body[]} */
  const placed = [];
  let [oldest, size] = [0, 0];
  /** @param {Body} body */
  const likeness = (body) => body.inWindow / body.shared;
  for (const left of [bodies.slice(0, shortIndices), bodies.slice(shortIndices)]) {
    while (left.length > 0) {
      const next = left.reduce((best, body) => (likeness(body) > likeness(best) ? body : best));
      left.splice(left.indexOf(next), 1);
      placed.push(next);
      count(next, 1);
      for (size += next.size; size > windowBytes && placed[oldest] !== next; ++oldest) {
        size -= placed[oldest].size;
        count(placed[oldest], -1);
      }
    }
  }
  return placed;
}

/** @param {number} number @returns {number[]} */
const encode = (number) =>
  number < 128 ? [number] : [(number % 128) + 128, ...encode(number >> 7)];
/** @param {Iterable<number>} bytes */
const sized = (bytes) => [...encode([...bytes].length), ...bytes];

const path = process.argv[2];
const bodies = describe(readCode(readFileSync(path)));
const placed = order(bodies);
const names = bodies.flatMap((body) => [
  ...encode(body.index),
  ...sized(Buffer.from(String(placed.indexOf(body)).padStart(6, "0"))),
]);
const [customSection, functionNames] = [0, 1];
const section = [
  ...sized(Buffer.from("name")),
  functionNames,
  ...sized([...encode(bodies.length), ...names]),
];
appendFileSync(path, Buffer.from([customSection, ...sized(section)]));
