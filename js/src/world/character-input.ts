// Input comes from players, and a server's tick must survive them: nothing inside one is an error.

import { C, PlumbCharacterInput as Input } from "../engine/abi.js";
import { reading, refusal, type Span, toAnyId, toFields, toWhole } from "../engine/arguments.js";
import { borrow, f32, u32 } from "../engine/instance.js";

const LARGEST_FLOAT = 3e38;

function toStick(value: unknown): number {
  return typeof value === "number" ? value : 0;
}

/** The caller guards the reading. No input is neutral input. */
export function putInput(address: number, id: number, input: unknown): void {
  const { moveX, moveZ, jump, dash, drop } = toFields(input ?? {}, "input");
  const x = toStick(moveX);
  const z = toStick(moveZ);
  // A finite stick must stay finite as a float, for the engine to cap it.
  const length = Math.max(Math.abs(x), Math.abs(z));
  const scale = length > LARGEST_FLOAT && length < Infinity ? 2 / length : 1;
  u32[(address + Input.id) >>> 2] = id;
  f32[(address + Input.moveX) >>> 2] = x * scale;
  f32[(address + Input.moveZ) >>> 2] = z * scale;
  u32[(address + Input.buttons) >>> 2] =
    (jump ? C.BUTTON_JUMP : 0) | (dash ? C.BUTTON_DASH : 0) | (drop ? C.BUTTON_DROP : 0);
}

function isMap(value: unknown): value is ReadonlyMap<unknown, unknown> {
  const map = value as Partial<ReadonlyMap<unknown, unknown>> | null;
  return typeof map?.get === "function" && typeof map.forEach === "function";
}

export function inputsOf(inputs: unknown): Span {
  return reading("inputs", () => {
    if (!isMap(inputs)) throw refusal("inputs", "a Map from ids to inputs", inputs);
    const room = toWhole(inputs.size, "the size of inputs", 0, 2 ** 24);
    const address = borrow(room * Input.sizeof);
    let length = 0;
    inputs.forEach((input, id) => {
      if (length === room) throw new RangeError("inputs must not grow while it is being read");
      putInput(address + length++ * Input.sizeof, toAnyId(id, "each key of inputs"), input);
    });
    return { address, length };
  });
}
