// Euler angles on demand.
//
// Each write to a three.js quaternion works out the object's `rotation`, with three inverse
// trigonometric calls. That costs about half as much as simulating the body, and few games read the
// angles of what physics turns. So the fields of such an object's `rotation` become accessors, which
// work the angles out, by three.js's own formula, if the quaternion has changed since they last
// agreed. It stays the same `Euler`, and gives the same numbers.

import { Object3D, type Euler as PublicEuler, type Quaternion as PublicQuaternion } from "three";

// What three.js keeps to itself. Writing `_x` calls no listener.
type Listened = { _onChangeCallback(): void };
type Euler = PublicEuler & Listened;
type Quaternion = PublicQuaternion & Listened & Record<"_x" | "_y" | "_z" | "_w", number>;

class Angles {
  /** The values behind the accessors. */
  private readonly values: Euler;
  /** The quaternion that they stand for. */
  private readonly source: Quaternion;
  isOutdated = false;

  constructor(
    rotation: Euler,
    private readonly quaternion: Quaternion,
  ) {
    this.values = rotation.clone();
    this.source = quaternion.clone();
    for (const key of ["x", "y", "z", "order"] as const) {
      Object.defineProperty(rotation, `_${key}`, {
        // three.js reads the order while its one scratch matrix is in use.
        get: () => (key === "order" ? this.values : this.current())[key],
        set: (value: never) => {
          this.current()[key] = value;
        },
      });
    }
    const turnQuaternion = rotation._onChangeCallback;
    rotation._onChangeCallback = () => {
      turnQuaternion.call(rotation);
      this.source.copy(quaternion);
    };
  }

  private current(): Euler {
    const { source, quaternion, values } = this;
    const isSame =
      Object.is(source.x, quaternion.x) &&
      Object.is(source.y, quaternion.y) &&
      Object.is(source.z, quaternion.z) &&
      Object.is(source.w, quaternion.w);
    if (this.isOutdated || !isSame) values.setFromQuaternion(source.copy(quaternion));
    this.isOutdated = false;
    return values;
  }
}

const deferred = new WeakMap<Quaternion, Angles>();

/** The listener of each quaternion whose angles are deferred. The same value renews them too. */
function outdate(this: Quaternion): void {
  const angles = deferred.get(this);
  if (angles) angles.isOutdated = true;
}

let usualListener: string | undefined;
/** Those that some library has put on a quaternion. They must hear of every write. */
const foreignListeners = new WeakSet<object>();

function defer(rotation: Euler, quaternion: Quaternion): boolean {
  const listener = quaternion._onChangeCallback;
  if (foreignListeners.has(listener)) return false;
  usualListener ??= String((new Object3D().quaternion as Quaternion)._onChangeCallback);
  if (String(listener) !== usualListener) {
    foreignListeners.add(listener);
    return false;
  }
  deferred.set(quaternion, new Angles(rotation, quaternion));
  quaternion._onChangeCallback = outdate;
  return true;
}

/** Writes four floats to the object's quaternion, or declines if that takes `fromArray`. */
export function turn(
  object: Object3D,
  own: PublicQuaternion,
  floats: Float32Array,
  at: number,
): boolean {
  const quaternion = own as Quaternion;
  const isDeferred = quaternion._onChangeCallback === outdate;
  if (!isDeferred && !defer(object.rotation as Euler, quaternion)) return false;
  quaternion._x = floats[at];
  quaternion._y = floats[at + 1];
  quaternion._z = floats[at + 2];
  quaternion._w = floats[at + 3];
  return true;
}
