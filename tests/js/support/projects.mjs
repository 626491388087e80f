// A user's project, in an empty folder outside the checkout.

import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { root, temporaryFolder, textFrom, writeFiles } from "./programs.mjs";

export function packTarball() {
  const folder = temporaryFolder();
  const name = textFrom("npm", ["pack", "--silent", "--pack-destination", folder]);
  return join(folder, name);
}

/** Offline and with an empty cache, so an install that wanted any other package would fail. */
export function projectWith(source = packTarball()) {
  const folder = temporaryFolder();
  writeFiles(folder, { "package.json": '{ "type": "module" }' });
  const flags = ["--offline", "--cache", temporaryFolder(), "--no-audit", "--no-fund"];
  textFrom("npm", ["install", ...flags, source], folder);
  return folder;
}

/** Lends a project one of the checkout's packages. @param {string} folder @param {string} name */
export function lend(folder, name) {
  symlinkSync(join(root, "node_modules", name), join(folder, "node_modules", name));
}

/**
 * As strictly as a user might, the package's own declarations included.
 * @param {string} folder @param {string[]} files @param {object} options
 */
export function typeCheck(folder, files, options) {
  const compilerOptions = {
    strict: true,
    exactOptionalPropertyTypes: true,
    verbatimModuleSyntax: true,
    noEmit: true,
    target: "ES2022",
    module: "NodeNext",
    types: [],
    ...options,
  };
  writeFiles(folder, { "tsconfig.json": JSON.stringify({ compilerOptions, files }) });
  textFrom(process.execPath, [join(root, "node_modules/typescript/bin/tsc"), "-p", folder]);
}
