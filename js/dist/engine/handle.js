import { begin, c, check, error, out, u32 } from "./instance.js";
export class Handle {
    kind;
    static dropped = new FinalizationRegistry((handle) => handle.free());
    address = 0;
    constructor(kind) {
        this.kind = kind;
    }
    take(owner) {
        this.address = u32[out >>> 2];
        Handle.dropped.register(owner, this, this);
    }
    free() {
        if (this.address === 0)
            return;
        begin();
        u32[out >>> 2] = this.address;
        this.address = 0;
        Handle.dropped.unregister(this);
        check(c[`plumb_${this.kind}_destroy`](out, error));
    }
}
