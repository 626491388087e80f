// PLUMB_WASM names plumb.wasm.

import { readFileSync } from "node:fs";
import { constants as c, Plumb } from "./module.mjs";

/** @import { Values } from "./module.mjs" */

export const binary = readFileSync(process.env.PLUMB_WASM ?? "build/wasm/plumb.wasm");
export const module = new WebAssembly.Module(binary);
export const cube = { kind: c.SHAPE_BOX, half_extents: [0.5, 0.5, 0.5] };

/** A world with a floor, in an instance of its own. */
export class Game extends Plumb {
  world = this.get("world_create", 0, 0);

  constructor(from = module) {
    super(from);
    this.call(
      "body_add_static_box",
      this.world,
      this.floats([20, 1, 20]),
      this.position([0, -1, 0]),
      0,
    );
  }

  /** @param {Values} shape @param {Values} desc */
  add(shape, desc) {
    const body = this.make("PlumbBodyDesc", desc, { init: "body_desc_init" });
    return this.get("body_add", this.world, body, this.make("PlumbShape", shape));
  }

  /** @param {Values} shape @param {number[]} position */
  addTrigger(shape, position) {
    return this.get(
      "body_add_trigger",
      this.world,
      this.make("PlumbShape", shape),
      this.position(position),
    );
  }

  /** @param {Values} desc @param {Values} [motor] */
  join(desc, motor) {
    const joint = this.make("PlumbJointDesc", desc, { init: "joint_desc_init" });
    return this.get(
      "joint_add",
      this.world,
      joint,
      motor ? this.make("PlumbJointMotor", motor, { init: "joint_motor_init" }) : 0,
    );
  }

  step(count = 1) {
    for (let tick = 0; tick < count; ++tick) this.call("world_step", this.world);
  }

  hash(world = this.world) {
    this.call("world_state_hash64", world, this.out);
    return this.view.getBigUint64(this.out, true);
  }

  /** @param {number} id */
  height(id) {
    this.call("body_position", this.world, id, this.out);
    return this.view.getFloat64(this.out + 8, true);
  }

  snapshot() {
    const size = this.get("world_snapshot", this.world, 0, this.out + 4);
    const at = this.word(this.out + 4);
    const bytes = this.bytes(at, size).slice();
    this.raw.plumb_free(at);
    return bytes;
  }
}
