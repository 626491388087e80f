export type * from "./bodies.js";
export type * from "./characters.js";
export type * from "./events.js";
export type * from "./joints.js";
export type * from "./queries.js";
export type * from "./settings.js";
export type * from "./shapes.js";
export type * from "./values.js";
