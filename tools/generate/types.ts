// Each type of the manifest, in each language.

import { LAYERS } from "../../records/collider.ts";
import type { Bound, Enumeration, Field, TypeName, Value } from "../../records/field.ts";
import { ENUMERATIONS } from "../../records/index.ts";

export interface Type {
  readonly cpp: string;
  readonly c: string;
  readonly ts: string;
  /** What carries it to and from C, in js/src/engine/struct.ts. */
  readonly codec: string;
  /** In C++. */
  readonly alignment: number;
  /** The default of a field that gives none. */
  readonly zero?: Value;
  readonly enumeration?: Enumeration;
}

function type(cpp: string, c: string, ts: string, codec: string, alignment: number, zero?: Value) {
  return { cpp, c, ts, codec, alignment, zero };
}

function enumerationType(enumeration: Enumeration): Type {
  const { name, values } = enumeration;
  return { ...type(name, "uint32_t", name, "", 1, Object.keys(values)[0]), enumeration };
}

export const TYPES: Record<TypeName, Type> = {
  bool: type("bool", "uint32_t", "boolean", "BOOLEAN", 1, false),
  float: type("float", "float", "number", "SETTING", 4, 0),
  double: type("double", "double", "number", "DOUBLE", 8, 0),
  int: type("int", "int32_t", "number", "COUNT", 4, 0),
  uint: type("std::uint32_t", "uint32_t", "number", "COUNT", 4, 0),
  uint8: type("std::uint8_t", "uint32_t", "number", "COUNT", 1, 0),
  uint16: type("std::uint16_t", "uint32_t", "number", "COUNT", 2, 0),
  vec3: type("Vec3", "PlumbVec3", "Vec3", "VEC3", 4, [0, 0, 0]),
  position: type("Position", "PlumbPosition", "Vec3", "POSITION", 8, [0, 0, 0]),
  quat: type("Quat", "PlumbQuat", "Quat", "QUAT", 4, [0, 0, 0, 1]),
  locks: type("AxisLocks", "", "AxisLocks", "", 1),
  layer: type("Layer", "uint32_t", "number", "LAYER", 2, LAYERS[0]),
  mask: type("LayerMask", "uint32_t", "number", "MASK", 2, LAYERS),
  bodyId: type("BodyId", "PlumbBodyId", "BodyId", "ID", 4),
  jointId: type("JointId", "PlumbJointId", "JointId", "ID", 4),
  bodyType: enumerationType(ENUMERATIONS.bodyType),
  combineRule: enumerationType(ENUMERATIONS.combineRule),
  jointKind: enumerationType(ENUMERATIONS.jointKind),
  limits: type("JointLimits", "PlumbJointLimits", "JointLimits", "PAIR", 4),
  custom: type("", "", "", "", 4),
};

export function isBound(value: Value | Bound | undefined): value is Bound {
  return typeof value === "object" && "cpp" in value;
}

/** As JSON writes it, whether or not the field is optional. Ids, locks and limits have none. */
export function defaultOf(field: Field): Value | undefined {
  return isBound(field.default) ? field.default.value : (field.default ?? TYPES[field.type].zero);
}

/** Each name, and then each alias, with the name that it stands for. */
export function spellingsOf({ values, aliases = {} }: Enumeration): [string, string][] {
  const names = Object.keys(values).map((name): [string, string] => [name, name]);
  return [...names, ...Object.entries(aliases)];
}
