// Running out of memory, in a Node whose WebAssembly cannot grow beyond 32 MB.

import { test } from "node:test";
import { inNewNode } from "./support/programs.mjs";

/** @param {string} body */
const cramped = (body) =>
  inNewNode(
    `import assert from "node:assert/strict";
    import { createPhysics, restorePhysics } from "plumb-physics";
    import { cube, run, withFloor } from "./tests/js/support/worlds.mjs";
    const shortage = { name: "RangeError", message: /out of memory/ };
    const world = withFloor();
    const twin = withFloor();
    for (const each of [world, twin]) each.addBody({ shape: cube, position: [0, 2, 0] });
    ${body}
    assert.deepEqual(run(world, 30), run(twin, 30));
    assert.equal(world.stateHash64(), twin.stateHash64());`,
    "--wasm-max-mem-pages=512",
  );

test("an argument that does not fit, or whose cooked form does not, changes nothing", () => {
  cramped(`
    for (const side of [3000, 1600]) {
      const heights = new Float32Array(side * side);
      const heightfield = { rows: side, columns: side, heights, size: [9, 1, 9] };
      assert.throws(() => world.addBody({ type: "static", shape: { heightfield } }), shortage);
    }
    assert.throws(() => world.load(new Uint8Array(4e7)), shortage);`);
});

test("bodies, worlds and checkpoints are refused in the end, and fit again once worlds are destroyed", () => {
  cramped(`
    const crowded = createPhysics();
    const fill = (make) => assert.throws(() => { for (let count = 0; ; ++count) make(count); }, shortage);
    let added = 0;
    fill((count) => (added = crowded.addBody({ shape: cube, position: [2 * count, 0, 0] })));
    assert.ok(added > 1000);
    assert.equal(crowded.bodyCount, added);
    crowded.destroy();

    const bytes = world.snapshot();
    const copies = [];
    fill(() => copies.push(restorePhysics(bytes)));
    for (const copy of copies) copy.destroy();

    const saved = restorePhysics(bytes);
    fill(() => saved.save());
    saved.destroy();`);
});

test("checkpoints that have filled the memory give it back when they are released", () => {
  cramped(`
    const falling = createPhysics();
    for (let count = 0; count < 500; ++count) falling.addBody({ shape: cube, position: [2 * count, 0, 0] });
    const held = [];
    assert.throws(() => { for (;;) { falling.step(); held.push(falling.save()); } }, shortage);
    for (const checkpoint of held) checkpoint.release();
    const other = createPhysics();
    for (let count = 0; count < 2000; ++count) other.addBody({ shape: cube, position: [2 * count, 0, 0] });
    const [saved, hash] = [falling.save(), falling.stateHash64()];
    falling.step();
    falling.restore(saved);
    assert.equal(falling.stateHash64(), hash);`);
});

test("a step that runs out loses its own world, and no other", () => {
  cramped(`
    const heap = createPhysics();
    for (let count = 0; count < 2000; ++count) heap.addBody({ shape: cube });
    assert.throws(() => heap.step(), shortage);
    assert.throws(() => heap.position(1), /the world is lost/);
    heap.destroy();`);
});
