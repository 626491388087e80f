import { bytes, toWhole } from "./engine/arguments.js";
import { begin, borrow, c, check, error, inJavaScriptTerms, loaded, out, textAt, } from "./engine/instance.js";
import { itemsAt, wordAt } from "./engine/results.js";
export function simulationRevision() {
    return loaded("simulationRevision").plumb_simulation_revision();
}
export function isSnapshot(snapshot) {
    loaded("isSnapshot");
    begin();
    const { address, length } = bytes(snapshot, "snapshot");
    return c.plumb_is_snapshot(address, length) !== 0;
}
export function diffSnapshots(first, second, most = 20) {
    loaded("diffSnapshots");
    begin();
    const a = bytes(first, "first");
    const b = bytes(second, "second");
    const size = 512;
    const found = borrow(toWhole(most, "most", 0, 1e6) * size);
    check(c.plumb_diff_snapshots(a.address, a.length, b.address, b.length, found, size, most, out, error));
    return itemsAt(found, size, (address) => ({
        body: wordAt(address + 0),
        subject: textAt(address + 4),
        field: inJavaScriptTerms(textAt(address + 64)),
        first: textAt(address + 128),
        second: textAt(address + 320),
    }));
}
