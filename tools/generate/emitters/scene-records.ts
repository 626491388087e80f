// The scene layer's structs, and the code that goes through their fields one by one.

import type { Field } from "../../../records/field.ts";
import * as scene from "../../../records/scene.ts";
import { cppMembers, cppRangeChecks, cppValueType, typedDefault } from "../cpp.ts";
import type { Lines, Output } from "../output.ts";
import { pascalCase } from "../text.ts";
import { tsMembers } from "../typescript.ts";

function copyFunction({ from, to, elsewhere }: scene.Copy): Lines {
  const statements = scene.without(from.fields, elsewhere).map((source) => {
    const { name } = source;
    const target = to.fields.find((field) => field.name === name);
    if (!target || cppValueType(target) !== cppValueType(source)) {
      throw new Error(`Nothing carries ${from.name}::${name} to ${to.name}: see records/scene.ts`);
    }
    return source.optional && !target.optional
      ? `to.${name} = from.${name}.value_or(to.${name});`
      : `to.${name} = from.${name};`;
  });
  return [
    elsewhere && `/// All but ${scene.split(elsewhere).join(", ")}.`,
    `inline void copy_fields(const ${from.name}& from, ${to.name}& to) {`,
    statements,
    "}\n",
  ];
}

/** Whether `field` of the variable `record` has a value other than its default. */
function isUsed(field: Field, record: string): string {
  const member = `${record}.${field.name}`;
  if (field.optional) return `${member}.has_value()`;
  if (field.type === "bool") return field.default ? `!${member}` : member;
  return `${member} != ${typedDefault(field)}`;
}

function emitFeatures(output: Output): void {
  const wordsFor = (name: string) =>
    scene.FEATURE_WORDS[name] ?? [pascalCase(name), name.replaceAll("_", " ")];
  output.region(
    "include/plumb/backend/backend.hpp",
    "Feature",
    scene.FEATURES.map(({ fields }) => fields.map(({ feature }) => `${wordsFor(feature)[0]},`)),
  );
  output.region(
    "src/backend/features.cpp",
    "uses of features",
    scene.FEATURES.map(({ record, fields }) => [
      `void check(const ${record}& ${fields.length > 0 ? "desc" : "/*desc*/"}) {`,
      fields.map((field) => {
        const [name, lack] = wordsFor(field.feature);
        return `need(${isUsed(field, "desc")}, Feature::${name}, "${lack}");`;
      }),
      "}",
    ]),
  );
}

export default function emit(output: Output): void {
  for (const [header, records] of Object.entries(scene.HEADERS)) {
    for (const { name, fields } of records) {
      output.region(`include/plumb/${header}`, name, cppMembers(fields));
    }
  }
  output.region(
    "include/plumb/backend/soft_body.hpp",
    "limits",
    Object.entries(scene.SOFT_LIMITS).map(
      ([name, value]) => `inline constexpr std::uint32_t ${name} = ${value};`,
    ),
  );
  for (const [path, { includes, copies }] of Object.entries(scene.COPIES)) {
    output.file(path, [
      `#pragma once\n\n// What is unset in \`from\` and cannot be in \`to\` stays as it is there.\n`,
      `#include "${includes}"\n\nnamespace plumb::scene {\n`,
      copies.map(copyFunction),
      "}  // namespace plumb::scene",
    ]);
  }
  emitFeatures(output);

  const hashed = scene.HASHED_COLLIDER_FIELDS.map(({ name }) => `each.${name}`);
  output.region("src/scene/runner/collider_hash.cpp", "ColliderDesc", `hasher.add(${hashed});`);

  const material = scene
    .without(scene.SHAPE_OPTIONS, "layer mask")
    .map(({ name, type }) => `shape.${name}${type === "bool" ? ".value_or(false)" : ""}`);
  output.region(
    "src/scene/translation/characters.cpp",
    "material",
    `return ${material.join(" || ")};`,
  );

  for (const [path, variable, { name, fields, prefix }] of [
    ["src/backend/soft_body.cpp", "material", scene.softMaterial],
    ["src/scene/translation/soft_bodies.cpp", "cloth", scene.cloth],
    ["src/scene/translation/soft_bodies.cpp", "ball", scene.softBall],
  ] as const) {
    output.region(path, name, cppRangeChecks(fields, variable, prefix));
  }

  const jointKind = scene.BONE_JOINTS.map((kind) => `"${kind}"`).join(" | ");
  for (const [{ name, fields }, custom] of [
    [scene.ragdollBone, "string"],
    [scene.ragdoll, "readonly RagdollBone[]"],
  ] as const) {
    const members = tsMembers(fields, { types: { jointKind, custom } });
    output.region("js/src/scene/components.ts", name, members);
  }
}
