/** JSON has a negative zero, which `stringify` drops, and the hash can tell. */
export const scalar = (value: unknown) => (Object.is(value, -0) ? "-0.0" : JSON.stringify(value));

/** On one line, with every number as it is. */
export function toJson(value: unknown): string {
  if (typeof value !== "object" || value === null) return scalar(value);
  if (Array.isArray(value)) return `[${value.map(toJson)}]`;
  const members = Object.entries(value).filter(([, part]) => part !== undefined);
  return `{${members.map(([key, part]) => `${scalar(key)}:${toJson(part)}`)}}`;
}
