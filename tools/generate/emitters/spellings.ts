// Other engines' names for our keys, for the one rule that says what an unknown key may mean.

import { SPELLINGS } from "../../../records/spellings.ts";
import type { Output } from "../output.ts";

export default function emit(output: Output): void {
  const rows = Object.entries(SPELLINGS).map(
    ([name, others]) => `    {"${name}", "${others.toLowerCase()}"},`,
  );
  output.region("src/base/spelling.cpp", "spellings", rows);
}
