import { useState } from "preact/hooks";
import { turnOf } from "../../scene/joints.ts";
import type { Quat } from "../../scene/types.ts";
import { degreesOf, rotationOf } from "../model/pose.ts";
import { VectorInput } from "../ui/inputs.tsx";

export const AXES = ["X", "Y", "Z"];

interface Props {
  label: string;
  value: Quat | undefined;
  onChange(value: Quat): void;
}

/** A rotation in degrees. Many sets of angles give the same one, so those that were typed stay. */
export function Angles({ label, value, onChange }: Props) {
  const [typed, setTyped] = useState<readonly number[]>();
  const isTyped = typed && turnOf(rotationOf(typed)).angleTo(turnOf(value)) < 1e-6;
  return (
    <VectorInput
      label={label}
      parts={AXES}
      fallback={[0, 0, 0]}
      value={isTyped ? typed : degreesOf(value)}
      onChange={(degrees) => {
        setTyped(degrees);
        if (degrees) onChange(rotationOf(degrees));
      }}
    />
  );
}
