function inTurn(mirror) {
    const scripted = mirror.nodes().filter((node) => node.isScripted);
    return scripted.sort((a, b) => a.scriptedAt - b.scriptedAt);
}
export class SavedMirror {
    life;
    nodes = new WeakMap();
    departed;
    constructor(mirror) {
        this.life = mirror.life;
        this.departed = mirror.departed.map((objects) => new Map(objects));
        for (const { object, entity, scriptedAt, authored } of mirror.nodes()) {
            this.nodes.set(object, { entity, scriptedAt, authored: authored?.copy() });
        }
    }
    revive(mirror) {
        if (mirror.life !== this.life)
            return;
        const { tree } = mirror;
        mirror.destroyLeft();
        for (const node of mirror.nodes()) {
            if (this.nodes.get(node.object)?.entity === node.entity)
                continue;
            mirror.destroy(node);
            for (const each of [node, ...(node.children ?? [])]) {
                if (each.isInside || each.entity !== 4294967295)
                    tree.changed.add(each);
            }
        }
        for (const node of tree.changed) {
            const saved = this.nodes.get(node.object);
            if (saved && node.entity === 4294967295)
                mirror.create(node, saved.entity);
        }
        mirror.sendChanges();
        const now = inTurn(mirror);
        const turnOf = ({ object }) => this.nodes.get(object)?.scriptedAt || Number.MAX_SAFE_INTEGER;
        const wanted = [...now].sort((a, b) => turnOf(a) - turnOf(b));
        const first = wanted.findIndex((node, at) => node !== now[at]);
        if (first >= 0)
            for (const node of wanted.slice(first))
                mirror.sendScripted(node);
    }
    restore(mirror) {
        for (const node of mirror.nodes()) {
            mirror.transforms.setAuthored(node, this.nodes.get(node.object)?.authored?.copy());
        }
        mirror.departed = this.departed.map((objects) => new Map(objects));
    }
}
