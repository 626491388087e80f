import { borrow, error, f32, f64, out, u32 } from "../engine/instance.js";
import { wordAt } from "../engine/results.js";
import { Authored } from "./authored.js";
import { r } from "./link.js";
export const INDEX_MASK = 0xfffff;
const WORDS = 56 / 4;
const ENTITY_WORD = 52 / 4;
const ROTATION_WORD = 24 / 4;
const SCALE_WORD = 40 / 4;
const ROTATION = 3;
const SCALE = 7;
const NUMBERS = 10;
function holds(vector, seen, at) {
    return vector.x === seen[at] && vector.y === seen[at + 1] && vector.z === seen[at + 2];
}
function holdsTurn(q, seen, at) {
    return q.x === seen[at] && q.y === seen[at + 1] && q.z === seen[at + 2] && q.w === seen[at + 3];
}
function note(vector, seen, at) {
    seen[at] = vector.x;
    seen[at + 1] = vector.y;
    seen[at + 2] = vector.z;
}
function noteTurn(quaternion, seen, at) {
    note(quaternion, seen, at);
    seen[at + 3] = quaternion.w;
}
function isSame(floats, from, seen, at) {
    return (floats[from] === seen[at] &&
        floats[from + 1] === seen[at + 1] &&
        floats[from + 2] === seen[at + 2]);
}
function showPosition(vector, doubles, from, seen, at) {
    if (!holds(vector, seen, at))
        return;
    vector.x = seen[at] = doubles[from];
    vector.y = seen[at + 1] = doubles[from + 1];
    vector.z = seen[at + 2] = doubles[from + 2];
}
function showScale(vector, floats, from, seen, at) {
    const x = floats[from];
    const y = floats[from + 1];
    const z = floats[from + 2];
    const oldX = seen[at];
    const oldY = seen[at + 1];
    const oldZ = seen[at + 2];
    if (x === Math.fround(oldX) && y === Math.fround(oldY) && z === Math.fround(oldZ))
        return;
    if (vector.x !== oldX || vector.y !== oldY || vector.z !== oldZ)
        return;
    vector.x = seen[at] = x;
    vector.y = seen[at + 1] = y;
    vector.z = seen[at + 2] = z;
}
function takeTurn(q, floats, from, seen, at) {
    const oldX = seen[at];
    const oldY = seen[at + 1];
    const oldZ = seen[at + 2];
    const oldW = seen[at + 3];
    if (q.x !== oldX || q.y !== oldY || q.z !== oldZ || q.w !== oldW)
        return false;
    const x = floats[from];
    const y = floats[from + 1];
    const z = floats[from + 2];
    const w = floats[from + 3];
    if (x === Math.fround(oldX) &&
        y === Math.fround(oldY) &&
        z === Math.fround(oldZ) &&
        w === Math.fround(oldW))
        return false;
    seen[at] = x;
    seen[at + 1] = y;
    seen[at + 2] = z;
    seen[at + 3] = w;
    return true;
}
const IDENTITY = Float64Array.of(0, 0, 0, 0, 0, 0, 1, 1, 1, 1);
export function isIdentity({ position, quaternion, scale }) {
    return (holds(position, IDENTITY, 0) &&
        holdsTurn(quaternion, IDENTITY, ROTATION) &&
        holds(scale, IDENTITY, SCALE));
}
export class Transforms {
    link;
    tree;
    nodes = [];
    objects = [];
    positions = [];
    quaternions = [];
    scales = [];
    authored = [];
    wasAutomatic = [];
    seen = new Float64Array();
    watched = [];
    outgoing = [];
    outgoingCount = 0;
    constructor(link, tree) {
        this.link = link;
        this.tree = tree;
    }
    add(node) {
        const index = node.entity & INDEX_MASK;
        const { object } = node;
        this.nodes[index] = node;
        this.objects[index] = object;
        this.positions[index] = object.position;
        this.quaternions[index] = object.quaternion;
        this.scales[index] = object.scale;
        this.authored[index] = node.authored;
        this.wasAutomatic[index] = false;
        const end = NUMBERS * (index + 1);
        if (end > this.seen.length) {
            const larger = new Float64Array(2 * end);
            larger.set(this.seen);
            this.seen = larger;
        }
        this.seen.fill(NaN, end - NUMBERS, end);
    }
    remove(node) {
        this.watch(node, false);
        const { nodes, objects, positions, quaternions, scales, authored } = this;
        const lists = [nodes, objects, positions, quaternions, scales, authored];
        for (const list of lists)
            list[node.entity & INDEX_MASK] = undefined;
    }
    setAuthored(node, authored) {
        node.authored = this.authored[node.entity & INDEX_MASK] = authored;
    }
    watch(node, isWatched) {
        const { watched } = this;
        if (isWatched === node.watchedAt >= 0)
            return;
        if (isWatched) {
            node.watchedAt = watched.push(node.entity & INDEX_MASK) - 1;
            return;
        }
        this.wasAutomatic[node.entity & INDEX_MASK] = false;
        const last = watched[watched.length - 1];
        watched[node.watchedAt] = last;
        this.nodes[last].watchedAt = node.watchedAt;
        watched.pop();
        node.watchedAt = -1;
    }
    scan() {
        const { watched, objects, wasAutomatic } = this;
        for (let place = 0; place < watched.length; ++place) {
            const index = watched[place];
            const isAutomatic = objects[index].matrixAutoUpdate !== false;
            wasAutomatic[index] = isAutomatic;
            if (!isAutomatic)
                this.readMatrixAt(index);
            if (this.isWritten(index))
                this.queue(index);
        }
    }
    queueIfWritten(node) {
        if (node.entity === 4294967295)
            return;
        this.readMatrix(node);
        if (this.isWritten(node.entity & INDEX_MASK))
            this.queue(node.entity & INDEX_MASK);
    }
    readMatrix({ object, entity }) {
        if (object.matrixAutoUpdate !== false)
            return;
        if (entity === 4294967295)
            this.tree.readMatrix?.(object, !isIdentity(object));
        else
            this.readMatrixAt(entity & INDEX_MASK);
    }
    readMatrixAt(index) {
        const object = this.objects[index];
        if (object.isInstance)
            return;
        this.tree.readMatrix?.(object, this.isNew(index) ? !isIdentity(object) : this.isWritten(index));
    }
    isNew(index) {
        return Number.isNaN(this.seen[NUMBERS * index]);
    }
    isWritten(index) {
        const { seen } = this;
        const at = NUMBERS * index;
        return !(holds(this.positions[index], seen, at) &&
            holdsTurn(this.quaternions[index], seen, at + ROTATION) &&
            holds(this.scales[index], seen, at + SCALE));
    }
    queue(index) {
        const node = this.nodes[index];
        const { object } = node;
        const { seen } = this;
        const at = NUMBERS * index;
        if (!this.isNew(index) || node.scripts.length > 0) {
            const authored = node.authored ?? new Authored();
            this.setAuthored(node, authored);
            if (!holdsTurn(object.quaternion, seen, at + ROTATION))
                authored.noteRotation(object);
        }
        note(object.position, seen, at);
        noteTurn(object.quaternion, seen, at + ROTATION);
        note(object.scale, seen, at + SCALE);
        this.outgoing[this.outgoingCount++] = index;
    }
    flush() {
        const count = this.outgoingCount;
        if (count === 0)
            return;
        this.outgoingCount = 0;
        const runner = this.link.enter();
        const address = borrow(count * 56);
        for (let place = 0, to = address >>> 2; place < count; ++place, to += WORDS) {
            const index = this.outgoing[place];
            const { entity, object } = this.nodes[index];
            const at = NUMBERS * index;
            u32[to + ENTITY_WORD] = entity;
            for (let part = 0; part < ROTATION; ++part)
                f64[(to >>> 1) + part] = this.seen[at + part];
            for (let part = ROTATION; part < NUMBERS; ++part) {
                f32[to + ROTATION_WORD + part - ROTATION] = this.seen[at + part];
            }
            if (object.isInstance)
                object.updateMatrix?.();
        }
        this.link.check(r.plumb_runner_place(runner, address, count, error));
    }
    receive(followsScan) {
        this.link.check(r.plumb_runner_take_written(this.link.enter(), out, out + 4, error));
        this.showAll(wordAt(out) >>> 2, wordAt(out + 4), followsScan);
    }
    showAll(first, count, followsScan) {
        const words = u32;
        const floats = f32;
        const doubles = f64;
        const { seen, objects, positions, quaternions, scales, authored, wasAutomatic } = this;
        const { turn } = this.tree;
        for (let from = first, left = count; left > 0; --left, from += WORDS) {
            const index = words[from + ENTITY_WORD] & INDEX_MASK;
            const object = objects[index];
            if (object === undefined)
                continue;
            const at = NUMBERS * index;
            const quaternion = quaternions[index];
            const own = authored[index];
            showPosition(positions[index], doubles, from >>> 1, seen, at);
            if (takeTurn(quaternion, floats, from + ROTATION_WORD, seen, at + ROTATION) &&
                (own !== undefined || !turn?.(object, quaternion, floats, from + ROTATION_WORD))) {
                quaternion.fromArray(floats, from + ROTATION_WORD);
                own?.recallRotation(object);
                if (own !== undefined)
                    noteTurn(quaternion, seen, at + ROTATION);
            }
            if (!isSame(floats, from + SCALE_WORD, seen, at + SCALE)) {
                showScale(scales[index], floats, from + SCALE_WORD, seen, at + SCALE);
            }
            if (followsScan && wasAutomatic[index])
                continue;
            if (object.matrixAutoUpdate === false)
                object.updateMatrix?.();
        }
    }
}
