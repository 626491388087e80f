// The runner's settings in C and TypeScript.

import type { Field } from "../../../records/field.ts";
import { frameSettings, stepSettings, without } from "../../../records/scene.ts";
import { commented, cppValueType } from "../cpp.ts";
import type { Output } from "../output.ts";
import { camelCase, docOf } from "../text.ts";
import { TYPES } from "../types.ts";
import { tsMembers } from "../typescript.ts";

const ALL = [...stepSettings.fields, ...frameSettings.fields];
/** The time scale changes while a game runs, so C has a call for it. */
const IN_C = without(ALL, "time_scale");

const jsName = ({ name }: Field): string => (name === "two_d" ? '"2d"' : camelCase(name));

function jsCheck({ type, range }: Field): string {
  if (type === "bool") return "toBoolean";
  if (type === "vec3") return "toVector";
  if (type !== "int" || !range) return "toFinite";
  return `(value, name) => toWhole(value, name, ${range.low.value}, ${range.high.value})`;
}

export default function emit(output: Output): void {
  const each = (path: string, region: string, line: (field: Field) => string) =>
    output.region(path, region, IN_C.map(line));

  output.region(
    "include/plumb/scene/runner.h",
    "PlumbRunnerSettings",
    IN_C.map((field) => commented(`${TYPES[field.type].c} ${field.name};`, docOf(field))),
  );
  const calls = "src/scene/capi/runners.cpp";
  each(calls, "settings to C", ({ name }) => `to.${name} = to_c(from.${name});`);
  each(
    calls,
    "settings from C",
    (field) => `to.${field.name} = converted<${cppValueType(field)}>(from.${field.name});`,
  );

  const members = ALL.map((field) => ({ ...field, name: jsName(field) }));
  const style = { mayOmit: () => false, types: { vec3: "VectorLike" } };
  output.region("js/src/scene/scripts.ts", "RunnerSettings", tsMembers(members, style));
  const settings = "js/src/scene/settings.ts";
  each(
    settings,
    "fields",
    (field) =>
      `${jsName(field)}: [Settings.${camelCase(field.name)}, codec.${TYPES[field.type].codec}],`,
  );
  each(settings, "checks", (field) => `${jsName(field)}: ${jsCheck(field)},`);
}
