// The core's records, for emitters that treat them all alike.

import { body, bodySettings, bodyState, bodyType } from "./body.ts";
import { character, characterState } from "./character.ts";
import { colliderChange, compoundPart } from "./collider.ts";
import { joint, jointKind, jointState, motor } from "./joint.ts";
import { combineRule, material, materialChange } from "./material.ts";
import { settings } from "./settings.ts";

export const RECORDS = [
  ...[settings, material, materialChange, compoundPart, colliderChange],
  ...[body, bodySettings, bodyState],
  ...[character, characterState, motor, joint, jointState],
];
export const ENUMERATIONS = { bodyType, combineRule, jointKind };
