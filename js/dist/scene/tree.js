export class Node {
    object;
    parent;
    children;
    isInside = false;
    components = {};
    scripts = [];
    turn = 0;
    api;
    entity = 4294967295;
    parentEntity = 4294967295;
    name = "";
    sent = {};
    isScripted = false;
    scriptedAt = 0;
    authored;
    watchedAt = -1;
    constructor(object) {
        this.object = object;
    }
    get hasPhysics() {
        const { rigidBody, collider, character, ragdoll } = this.components;
        return (rigidBody ?? collider ?? character ?? ragdoll) !== undefined;
    }
    get label() {
        const { name } = this.object;
        if (name !== "")
            return `entity ${JSON.stringify(name)}`;
        return this.entity === 4294967295 ? "an unnamed entity" : `entity ${this.entity}`;
    }
}
export function byTurn(a, b) {
    return a.turn - b.turn;
}
export class Tree {
    onMove;
    root;
    changed = new Set();
    left = new Set();
    hasMetPhysics = false;
    beforeScan;
    readMatrix;
    turn;
    edition = 0;
    nodes = new WeakMap();
    moved = new Set();
    constructor(root, onMove) {
        this.onMove = onMove;
        this.root = this.track(root);
    }
    listener = ({ target }) => {
        const node = this.nodes.get(target);
        if (!node)
            return;
        this.moved.add(node);
        this.onMove();
    };
    find(object) {
        return this.nodes.get(object);
    }
    track(object) {
        let node = this.nodes.get(object);
        if (!node) {
            node = new Node(object);
            this.nodes.set(object, node);
            object.addEventListener("added", this.listener);
            object.addEventListener("removed", this.listener);
            this.moved.add(node);
        }
        return node;
    }
    trackBelow(object) {
        for (const child of object.children) {
            const node = this.track(child);
            if (node.name !== child.name)
                this.touch(node);
            this.trackBelow(child);
        }
    }
    touch(node) {
        ++this.edition;
        if (!node.isInside)
            return;
        this.changed.add(node);
        this.hasMetPhysics ||= node.hasPhysics;
    }
    settle() {
        if (this.moved.size === 0)
            return;
        for (const node of this.moved)
            this.relink(node);
        for (const node of this.moved)
            this.place(node);
        this.moved.clear();
        ++this.edition;
    }
    relink(node) {
        const { parent } = node.object;
        node.parent?.children?.delete(node);
        node.parent = parent ? this.track(parent) : undefined;
        if (!node.parent)
            return;
        node.parent.children ??= new Set();
        node.parent.children.add(node);
    }
    place(node) {
        let above = node;
        while (above && above !== this.root)
            above = above.parent;
        this.mark(node, above !== undefined);
        if (node.isInside || (node.entity !== 4294967295 && !this.left.has(node))) {
            this.changed.add(node);
        }
    }
    mark(node, isInside) {
        if (node.isInside === isInside)
            return;
        node.isInside = isInside;
        if (isInside) {
            this.touch(node);
        }
        else {
            this.changed.delete(node);
            if (node.entity !== 4294967295)
                this.left.add(node);
        }
        for (const child of node.children ?? [])
            this.mark(child, isInside || child === this.root);
    }
    release() {
        this.settle();
        let top = this.root;
        while (top.parent)
            top = top.parent;
        const all = [top];
        for (const { object, children = [] } of all) {
            object.removeEventListener("added", this.listener);
            object.removeEventListener("removed", this.listener);
            for (const child of children)
                all.push(child);
        }
    }
}
