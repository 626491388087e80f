import { borrow, error, f32, f64, out, u32 } from "../engine/instance.js";
import { wordAt } from "../engine/results.js";
import { COMPONENT_KEYS } from "./components.js";
import { spelledOut } from "./json.js";
import { cString, r } from "./link.js";
import { isIdentity, isWritten, note, show } from "./transforms.js";
import { byTurn } from "./tree.js";
const INDEX_MASK = 0xfffff;
const WORDS = 44 / 4;
export class Mirror {
    link;
    tree;
    report;
    isAhead = false;
    life = {};
    byIndex = [];
    watched = [];
    outgoing = [];
    outgoingCount = 0;
    departed = [new Map(), new Map()];
    rootCounts = false;
    scriptings = 0;
    constructor(link, tree, report) {
        this.link = link;
        this.tree = tree;
        this.report = report;
    }
    nodeOf(entity) {
        const node = this.byIndex[entity & INDEX_MASK];
        return node?.entity === entity ? node : undefined;
    }
    nodes() {
        return this.byIndex.filter((node) => node !== undefined);
    }
    objectOf(entity) {
        if (entity === 4294967295)
            return null;
        const [latest, earlier] = this.departed;
        return this.nodeOf(entity)?.object ?? latest.get(entity) ?? earlier.get(entity) ?? null;
    }
    get hasDeparted() {
        return this.departed[0].size + this.departed[1].size > 0;
    }
    forgetDeparted() {
        this.departed[1].clear();
        this.departed.reverse();
    }
    adopt(node, entity, parentEntity) {
        Object.assign(node, { entity, parentEntity, name: node.object.name });
        node.sent = { ...node.components };
        this.byIndex[entity & INDEX_MASK] = node;
    }
    sendChanges() {
        const { tree } = this;
        tree.settle();
        if (!this.rootCounts)
            this.checkRoot();
        if (tree.left.size === 0 && tree.changed.size === 0)
            return;
        this.isAhead = true;
        this.destroyLeft();
        const rescripted = new Set();
        const faults = [];
        for (const node of tree.changed) {
            this.sendNode(node);
            if (!node.isInside)
                continue;
            const fault = this.sendComponents(node);
            if (node.scripts.length > 0 !== node.isScripted)
                rescripted.add(node);
            if (fault)
                faults.push([fault, node.object]);
            if (node.components.ragdoll)
                tree.trackBelow(node.object);
            tree.settle();
        }
        tree.changed.clear();
        for (const node of [...rescripted].sort(byTurn))
            this.sendScripted(node);
        this.flushOutgoing();
        for (const [fault, object] of faults)
            this.report(fault, object);
    }
    send() {
        this.tree.beforeScan?.();
        this.sendChanges();
        const { watched } = this;
        for (let index = 0; index < watched.length; ++index)
            this.queueIfWritten(watched[index]);
        this.flushOutgoing();
    }
    sendAll() {
        this.send();
        for (const node of this.byIndex)
            if (node)
                this.queueIfWritten(node);
        this.flushOutgoing();
    }
    sendAbove(node) {
        this.sendChanges();
        for (let above = node; above; above = above.parent) {
            if (above === node || above.watchedAt >= 0)
                this.queueIfWritten(above);
        }
        this.flushOutgoing();
    }
    receive() {
        this.link.check(r.plumb_runner_take_written(this.link.enter(), out, out + 4, error));
        const first = wordAt(out) >>> 2;
        const end = first + WORDS * wordAt(out + 4);
        for (let at = first; at < end; at += WORDS) {
            const node = this.byIndex[u32[at] & INDEX_MASK];
            if (node)
                show(node, f32, at);
        }
    }
    checkRoot() {
        const { root } = this.tree;
        this.rootCounts = root.hasPhysics;
        for (let above = root; above; above = above.parent) {
            if (above.object.matrixAutoUpdate === false)
                this.readMatrix(above);
            this.rootCounts ||= !isIdentity(above.object);
        }
        if (this.rootCounts)
            for (const child of root.children ?? [])
                this.tree.touch(child);
    }
    create(node, former) {
        this.link.check(r.plumb_entity_create(this.link.enter(), former, out, error));
        node.entity = wordAt(out);
        node.seen[0] = NaN;
        this.byIndex[node.entity & INDEX_MASK] = node;
    }
    destroyLeft() {
        this.tree.settle();
        for (const node of this.tree.left)
            if (!node.isInside)
                this.destroy(node);
        this.tree.left.clear();
    }
    destroy(node) {
        this.isAhead = true;
        this.link.check(r.plumb_entity_destroy(this.link.enter(), node.entity, error));
        this.departed[0].set(node.entity, node.object);
        this.byIndex[node.entity & INDEX_MASK] = undefined;
        this.watch(node, false);
        node.entity = node.parentEntity = 4294967295;
        Object.assign(node, { name: "", sent: {}, isScripted: false });
    }
    sendNode(node) {
        const { link } = this;
        const parent = node.parent === this.tree.root && !this.rootCounts ? undefined : node.parent;
        if (parent?.entity === 4294967295)
            this.sendNode(parent);
        if (node.entity === 4294967295)
            this.create(node, 4294967295);
        const parentEntity = parent?.entity ?? 4294967295;
        if (parentEntity !== node.parentEntity) {
            link.check(r.plumb_entity_set_parent(link.enter(), node.entity, parentEntity, error));
            node.parentEntity = parentEntity;
        }
        if (node.name !== node.object.name) {
            node.name = node.object.name;
            link.check(r.plumb_entity_set_name(link.enter(), node.entity, cString(node.name), error));
        }
        this.watch(node, node.scripts.length > 0 || node.components.static?.text !== "true");
        this.queueIfWritten(node);
    }
    sendScripted(node) {
        const { link } = this;
        node.isScripted = node.scripts.length > 0;
        node.scriptedAt = node.isScripted ? ++this.scriptings : 0;
        link.check(r.plumb_entity_set_scripted(link.enter(), node.entity, +node.isScripted, error));
    }
    sendComponents(node) {
        const { components, sent } = node;
        const keys = COMPONENT_KEYS.filter((key) => components[key] !== sent[key]);
        if (keys.length === 0)
            return undefined;
        const json = {
            text: `{${keys.map((key) => `"${key}":${components[key]?.text ?? "null"}`)}}`,
            numbers: [].concat(...keys.map((key) => components[key]?.numbers ?? [])),
        };
        const { link } = this;
        const runner = link.enter();
        const numbers = borrow(8 * json.numbers.length);
        f64.set(json.numbers, numbers >>> 3);
        const text = cString(json.text);
        const status = r.plumb_entity_set(runner, node.entity, text, numbers, json.numbers.length, error);
        link.check(0);
        if (status === 4)
            link.check(status);
        if (status !== 0) {
            try {
                link.check(r.plumb_entity_set(runner, node.entity, cString(spelledOut(json)), 0, 0, error));
            }
            catch (failure) {
                node.sent = {};
                return new RangeError(`${node.label}: ${failure.message}`);
            }
        }
        node.sent = { ...components };
        return undefined;
    }
    watch(node, isWatched) {
        const { watched } = this;
        if (isWatched === node.watchedAt >= 0)
            return;
        if (isWatched) {
            node.watchedAt = watched.push(node) - 1;
            return;
        }
        const last = watched[watched.length - 1];
        watched[node.watchedAt] = last;
        last.watchedAt = node.watchedAt;
        watched.pop();
        node.watchedAt = -1;
    }
    readMatrix({ object, seen }) {
        const isNew = Number.isNaN(seen[0]);
        this.tree.readMatrix?.(object, isNew ? !isIdentity(object) : isWritten(object, seen));
    }
    queueIfWritten(node) {
        if (node.entity === 4294967295)
            return;
        if (node.object.matrixAutoUpdate === false)
            this.readMatrix(node);
        if (!isWritten(node.object, node.seen))
            return;
        note(node);
        this.outgoing[this.outgoingCount++] = node;
    }
    flushOutgoing() {
        const count = this.outgoingCount;
        if (count === 0)
            return;
        this.outgoingCount = 0;
        const runner = this.link.enter();
        const address = borrow(count * 44);
        for (let index = 0, at = address >>> 2; index < count; ++index, at += WORDS) {
            const node = this.outgoing[index];
            this.outgoing[index] = undefined;
            u32[at] = node.entity;
            for (let part = 0; part < node.seen.length; ++part)
                f32[at + 1 + part] = node.seen[part];
            if ("isInstance" in node.object)
                node.object.updateMatrix?.();
        }
        this.link.check(r.plumb_runner_place(runner, address, count, error));
    }
}
