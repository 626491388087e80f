// Input beyond these is refused. They keep every number in the simulation finite.

import { type Bound, between, type Range, upTo, within } from "./field.ts";

// biome-ignore format: a table
export const LIMITS = {
  max_position: ["float", 1e7, "m along each axis of the world; what falls for ever stops here."],
  max_coordinate: ["float", 1e6, "m; sizes, lengths, and points in a body's frame."],
  min_size: ["float", 1e-4, "m; radii and half extents."],
  max_speed: ["float", 4000, "m/s; the simulation caps speeds here too."],
  max_spin: ["float", 1e4, "rad/s; the simulation caps spins here too."],
  max_acceleration: ["float", 1e6, "m/s², for gravity."],
  min_mass: ["float", 1e-12, "kg, given or computed from the density."],
  max_mass: ["float", 1e12, "kg, likewise."],
  min_inertia: ["float", 1e-21, "kg·m², when given."],
  max_inertia: ["float", 1e24, "kg·m², when given."],
  max_force: ["float", 1e15, "Forces, torques and impulses, in SI units."],
  max_coefficient: ["float", 1e6, "Friction, damping and gravity scale."],
  max_step: ["float", 3600, "s."],
  max_tick_rate: ["int", 240, "Hz."],
  max_substep_rate: ["int", 15_360, "Hz."],
  max_threads: ["int", 64, ""],
  max_bodies: ["uint", 10_000_000, ""],
  max_compound_parts: ["uint", 65_535, ""],
  max_hull_points: ["uint", 10_000_000, "Given to the hull builder."],
  max_hull_vertices: ["uint", 128, "Kept by it."],
  max_mesh_triangles: ["uint", 10_000_000, "A height field's too."],
  max_mesh_vertices: ["uint", 30_000_000, "Three for each triangle."],
  max_mesh_materials: ["uint", 256, ""],
  min_scale: ["float", 1e-4, "Of a cooked shape."],
  max_scale: ["float", 1e4, ""],
  max_joints: ["uint", 1_000_000, ""],
  max_character_ticks: ["int", 1_000_000, "Buffers, dashes and their cooldown."],
} as const;

/** Each limit, as one end of a range. */
export const limit = Object.fromEntries<Bound>(
  Object.entries(LIMITS).map(([name, [, value]]) => [name, { value, cpp: `limits::${name}` }]),
) as Record<keyof typeof LIMITS, Bound>;

export const PI: Bound = { value: Math.fround(Math.PI), cpp: "pi" };
export const LEAST_FLOAT: Bound = { value: 2 ** -126, cpp: "FLT_MIN" };
export const MOST_FLOAT: Bound = { value: 2 ** 128 - 2 ** 104, cpp: "FLT_MAX" };

export const POSITIONS = within(limit.max_position);
/** In the world, but on a body that may reach over its edge. */
export const POINTS = within({
  value: limit.max_position.value + limit.max_coordinate.value,
  cpp: "(limits::max_position + limits::max_coordinate)",
});
export const COORDINATES = within(limit.max_coordinate);
export const LENGTHS = upTo(limit.max_coordinate);
export const SIZES: Range = { ...between(limit.min_size, limit.max_coordinate), aboveZero: true };
export const MASSES = between(limit.min_mass, limit.max_mass);
export const SPEEDS = upTo(limit.max_speed);
export const VELOCITIES = within(limit.max_speed);
export const SPINS = within(limit.max_spin);
export const COEFFICIENTS = upTo(limit.max_coefficient);
/** Forces, torques, stiffnesses and the like. */
export const AMOUNTS = upTo(limit.max_force);
export const FINITE = within({ value: Number.MAX_VALUE, cpp: "DBL_MAX" });
