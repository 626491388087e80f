// The Inspector's fields come from the scene file's JSON Schema, so it offers every key.

import schema from "plumb-physics/scene.schema.json" with { type: "json" };

export interface Rule {
  $ref?: string;
  type?: string;
  description?: string;
  default?: unknown;
  enum?: string[];
  items?: Rule;
  minimum?: number;
  maxItems?: number;
  properties?: Record<string, Rule>;
}

export type Definition = keyof typeof schema.$defs;

function resolve(rule: Rule): Rule {
  const steps = rule.$ref?.split("/").slice(1);
  const target = steps?.reduce<object>((at, step) => Reflect.get(at, step), schema);
  const whole = target ? { ...resolve(target), ...rule } : rule;
  return whole.items ? { ...whole, items: resolve(whole.items) } : whole;
}

export function keysOf(definition: Definition): string[] {
  return Object.keys((schema.$defs[definition] as Rule).properties ?? {});
}

export function ruleOf(definition: Definition, key: string): Rule {
  return resolve((schema.$defs[definition] as Rule).properties?.[key] ?? {});
}

const LABELS = new Map([
  ["2d", "2D"],
  ["ccd", "Continuous"],
  ["sensor", "Trigger"],
  ["mask", "Meets"],
  ["id", "Id"],
  ["at", "Pivot"],
  ["lockZ", "Lock Z"],
  ["lockRotations", "Lock all turning"],
  ["linearVelocity", "Velocity"],
  ["angularVelocity", "Spin"],
  ["collide", "Bodies collide"],
  ["fixedRate", "Steps a second"],
  ["maxStepsPerFrame", "Most steps a frame"],
  ["anchorA", "Anchor on A"],
  ["anchorB", "Anchor on B"],
  ["frameA", "Frame on A"],
  ["frameB", "Frame on B"],
]);

/** "linearDamping" is "Linear damping". */
export function inWords(key: string): string {
  const words = key.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`).trim();
  return LABELS.get(key) ?? words.charAt(0).toUpperCase() + words.slice(1);
}
