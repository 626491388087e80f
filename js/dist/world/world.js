import { bytes, floats, option, refusal, toBoolean, toFields, toNumber, } from "../engine/arguments.js";
import { begin, c, check, error, loaded, out, u8, word } from "../engine/instance.js";
import { checkOptions, keysOf } from "../engine/keys.js";
import { wordAt } from "../engine/results.js";
import { ALREADY_MADE } from "./base.js";
import { inputsOf } from "./character-input.js";
import { WorldCharacters } from "./characters.js";
import { Checkpoint } from "./checkpoint.js";
import { MovedReader } from "./moved.js";
import { resultOf } from "./step-result.js";
const NO_INPUTS = { address: 0, length: 0 };
const SNAPSHOT_KEYS = keysOf({ assets: 0 });
const RESTORE_KEYS = keysOf({ assetsFrom: 0, report: 0 });
export class PhysicsWorld extends WorldCharacters {
    moved = new MovedReader();
    step(inputs, dt) {
        const world = this.enter();
        const { address, length } = inputs === undefined ? NO_INPUTS : inputsOf(inputs);
        const seconds = dt === undefined ? 0 : floats([toNumber(dt, "dt")], "dt", 1);
        check(c.plumb_world_step_with(world, seconds, address, 16, length, error));
        return resultOf(world, this.tick);
    }
    movedBodies(options) {
        return this.moved.read(this.enter(), options);
    }
    save(reuse) {
        const world = this.enter();
        return (reuse === undefined ? new Checkpoint() : Checkpoint.of(reuse, "reuse")).saveFrom(world);
    }
    restore(checkpoint) {
        const world = this.enter();
        const saved = Checkpoint.of(checkpoint, "checkpoint").address("checkpoint");
        check(c.plumb_world_restore(world, saved, error));
    }
    snapshot(options) {
        const world = this.enter();
        checkOptions(options, SNAPSHOT_KEYS);
        const assets = toBoolean(option(options, "assets", true), "assets");
        const flags = assets ? 0 : 1;
        const address = word(c.plumb_world_snapshot(world, flags, out, out + 4, error));
        try {
            return u8.slice(address, address + wordAt(out + 4));
        }
        finally {
            c.plumb_free(address);
        }
    }
    load(snapshot) {
        const world = this.enter();
        const { address, length } = bytes(snapshot, "snapshot");
        return { exact: word(c.plumb_world_load(world, address, length, out, error)) !== 0 };
    }
    stateHash() {
        return word(c.plumb_world_state_hash(this.enter(), out, error));
    }
    stateHash64() {
        const low = word(c.plumb_world_state_hash64(this.enter(), out, error));
        return (BigInt(wordAt(out + 4)) << 32n) | BigInt(low);
    }
    snapshotHash() {
        return word(c.plumb_world_snapshot_hash(this.enter(), out, error));
    }
}
export function createPhysics(options) {
    return new PhysicsWorld(options);
}
function lenderOf(world) {
    if (world === undefined)
        return 0;
    if (world instanceof PhysicsWorld)
        return world.enter();
    throw refusal("assetsFrom", "a PhysicsWorld", world);
}
export function restorePhysics(snapshot, options) {
    loaded("restorePhysics");
    begin();
    checkOptions(options, RESTORE_KEYS);
    const report = toFields(option(options, "report", {}), "report");
    const lender = lenderOf(option(options, "assetsFrom"));
    const { address, length } = bytes(snapshot, "snapshot");
    check(c.plumb_world_from_snapshot(address, length, lender, 0, out, out + 4, error));
    const exact = wordAt(out + 4) !== 0;
    const world = new PhysicsWorld(ALREADY_MADE);
    Object.assign(report, { exact });
    return world;
}
