import { begin, c, check, error, out, u32 } from "./instance.js";

/** A pointer to a world or a checkpoint, which is freed when its owner is collected. */
export class Handle {
  private static readonly dropped = new FinalizationRegistry<Handle>((handle) => handle.free());

  /** 0 while it holds nothing. */
  address = 0;

  constructor(private readonly kind: "world" | "checkpoint") {}

  /** Takes the pointer that a call left in `out`. */
  take(owner: object): void {
    this.address = u32[out >>> 2];
    Handle.dropped.register(owner, this, this);
  }

  free(): void {
    if (this.address === 0) return;
    begin();
    u32[out >>> 2] = this.address;
    this.address = 0;
    Handle.dropped.unregister(this);
    check(c[`plumb_${this.kind}_destroy`](out, error));
  }
}
