// What a world is made with. How its steps are run changes no result, and is no part of the record.

import { between, type Declaration, type SnapshotRecord, within } from "./field.ts";
import { limit } from "./limits.ts";

// biome-ignore format: a table
export const settings: Declaration = {
  name: "WorldSettings",
  store: "Globals",
  c: { init: "settings" },
  fields: [
    { name: "tick_rate", type: "int", unit: "Hz", default: 60, jsDefault: 30,
      range: between(1, limit.max_tick_rate), snapshot: 3 },
    { name: "gravity", type: "vec3", unit: "m/s²", default: [0, -9.81, 0], jsDefault: [0, -20, 0],
      range: within(limit.max_acceleration), usual: [0, 0, 0], snapshot: 2 },
    { name: "sleep", type: "bool", default: true, snapshot: 5, doc: "Whether bodies at rest go to sleep.",
      whenStored: { type: "uint", usual: 1, range: between(0, 1) } },
    { name: "substep_rate", type: "int", unit: "Hz", default: 240, range: between(1, limit.max_substep_rate), snapshot: 4,
      doc: "A higher rate buys stiffer stacks and chains." },
  ],
};

const COUNTER = { type: "custom", cpp: { type: "std::uint64_t", initialiser: "0" } } as const;

// biome-ignore format: a table
export const worldSnapshot: SnapshotRecord = {
  name: "world",
  stores: [
    { name: "Globals", image: "image.globals",
      internal: [
        { name: "tick", ...COUNTER, snapshot: 0 },
        { name: "next_body_id", ...COUNTER, cpp: { ...COUNTER.cpp, initialiser: "1" }, snapshot: 1 },
      ],
      hashOrder: ["tick", "next_body_id", "gravity", "tick_rate", "substep_rate", "sleep"] },
  ],
  fields: [],
};
