import { bytes, cString } from "../engine/arguments.js";
import { error, out } from "../engine/instance.js";
import { wordAt } from "../engine/results.js";
import { COMPONENT_KEYS } from "./components.js";
import { r } from "./link.js";
import { pack } from "./packed.js";
import { INDEX_MASK, isIdentity, Transforms } from "./transforms.js";
import { byTurn } from "./tree.js";
export class Mirror {
    link;
    tree;
    report;
    isAhead = false;
    life = {};
    transforms;
    departed = [new Map(), new Map()];
    rootCounts = false;
    scriptings = 0;
    constructor(link, tree, report) {
        this.link = link;
        this.tree = tree;
        this.report = report;
        this.transforms = new Transforms(link, tree);
    }
    nodeOf(entity) {
        const node = this.transforms.nodes[entity & INDEX_MASK];
        return node?.entity === entity ? node : undefined;
    }
    nodes() {
        return this.transforms.nodes.filter((node) => node !== undefined);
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
        this.transforms.add(node);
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
        this.transforms.flush();
        for (const [fault, object] of faults)
            this.report(fault, object);
    }
    send() {
        this.tree.beforeScan?.();
        this.sendChanges();
        this.transforms.scan();
        this.transforms.flush();
    }
    sendAll() {
        this.send();
        for (const node of this.transforms.nodes)
            if (node)
                this.transforms.queueIfWritten(node);
        this.transforms.flush();
    }
    sendAbove(node) {
        this.sendChanges();
        for (let above = node; above; above = above.parent) {
            if (above === node || above.watchedAt >= 0)
                this.transforms.queueIfWritten(above);
        }
        this.transforms.flush();
    }
    receive(followsSend = false) {
        this.transforms.receive(followsSend);
    }
    checkRoot() {
        const { root } = this.tree;
        this.rootCounts = root.hasPhysics;
        for (let above = root; above; above = above.parent) {
            this.transforms.readMatrix(above);
            this.rootCounts ||= !isIdentity(above.object);
        }
        if (this.rootCounts)
            for (const child of root.children ?? [])
                this.tree.touch(child);
    }
    create(node, former) {
        this.link.check(r.plumb_entity_create(this.link.enter(), former, out, error));
        node.entity = wordAt(out);
        this.transforms.add(node);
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
        this.transforms.remove(node);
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
        this.transforms.watch(node, node.scripts.length > 0 || node.components.static?.tag !== 2);
        this.transforms.queueIfWritten(node);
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
        const changes = pack(Object.fromEntries(keys.map((key) => [key, components[key] ?? null])));
        const runner = this.link.enter();
        const { address, length } = bytes(changes.bytes, "components");
        const status = r.plumb_entity_set_packed(runner, node.entity, address, length, error);
        try {
            this.link.check(status);
        }
        catch (failure) {
            if (status === 4)
                throw failure;
            node.sent = {};
            return new RangeError(`${node.label}: ${failure.message}`);
        }
        node.sent = { ...components };
        return undefined;
    }
}
