import { begin, c, check, current, error, type Instance, out, u32 } from "./instance.js";

/** A pointer to a world, a checkpoint or the like, which is freed when its owner is collected. */
export class Handle {
  private static readonly dropped = new FinalizationRegistry<Handle>((handle) => handle.free());

  /** 0 while it holds nothing. */
  address = 0;
  /** Whose memory it points into. */
  instance: Instance | undefined;

  /** `kind` is what `plumb_KIND_destroy` frees. */
  constructor(
    private readonly kind: "world" | "checkpoint" | "cooked_shape" | "runner" | "runner_checkpoint",
  ) {}

  /** Takes the pointer that a call left in `out`. */
  take(owner: object): void {
    this.address = u32[out >>> 2];
    this.instance = current;
    Handle.dropped.register(owner, this, this);
  }

  /** For a pointer that something else will free. */
  disown(): void {
    Handle.dropped.unregister(this);
  }

  free(): void {
    if (this.address === 0) return;
    begin(this.instance);
    u32[out >>> 2] = this.address;
    this.address = 0;
    this.disown();
    check(c[`plumb_${this.kind as "world"}_destroy`](out, error));
  }
}
