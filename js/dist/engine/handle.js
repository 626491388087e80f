import { begin, c, check, current, error, out, u32 } from "./instance.js";
export class Handle {
    kind;
    static dropped = new FinalizationRegistry((handle) => handle.free());
    address = 0;
    instance;
    constructor(kind) {
        this.kind = kind;
    }
    take(owner) {
        this.address = u32[out >>> 2];
        this.instance = current;
        Handle.dropped.register(owner, this, this);
    }
    disown() {
        Handle.dropped.unregister(this);
    }
    free() {
        if (this.address === 0)
            return;
        begin(this.instance);
        u32[out >>> 2] = this.address;
        this.address = 0;
        this.disown();
        check(c[`plumb_${this.kind}_destroy`](out, error));
    }
}
