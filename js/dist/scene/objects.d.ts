import type { NewQuat, NewVec3 } from "../values.js";
export interface Xyz {
    x: number;
    y: number;
    z: number;
}
export type TreeEvent = "added" | "removed";
/** three.js's `Object3D` and our `SceneObject` both fit. The transform is relative to the parent. */
export interface Entity {
    name: string;
    readonly position: Xyz;
    readonly quaternion: Xyz & {
        w: number;
        fromArray(numbers: ArrayLike<number>, offset?: number): unknown;
    };
    /** Euler angles that follow the quaternion, and that it follows. */
    readonly rotation?: Xyz & {
        fromArray(angles: [number, number, number]): unknown;
    };
    readonly scale: Xyz;
    readonly parent: Entity | null;
    readonly children: readonly Entity[];
    userData: Record<string, unknown>;
    add(child: this): unknown;
    addEventListener(type: TreeEvent, listener: (event: {
        target: Entity;
    }) => void): void;
    removeEventListener(type: TreeEvent, listener: (event: {
        target: Entity;
    }) => void): void;
    /** If false, `updateMatrix` is called after physics has written the transform. */
    matrixAutoUpdate?: boolean;
    updateMatrix?(): void;
}
export declare class Vector implements Xyz {
    x: number;
    y: number;
    z: number;
    constructor(x?: number, y?: number, z?: number);
    set(x: number, y: number, z: number): this;
    toArray(): NewVec3;
}
export declare class Rotation implements Xyz {
    x: number;
    y: number;
    z: number;
    w: number;
    set(x: number, y: number, z: number, w: number): this;
    fromArray(numbers: ArrayLike<number>, offset?: number): this;
    toArray(): NewQuat;
}
type Listener = (event: {
    target: Entity;
}) => void;
/** An entity with nothing to draw. Its names are three.js's, so that scripts suit both. */
export declare class SceneObject implements Entity {
    name: string;
    readonly position: Vector;
    readonly quaternion: Rotation;
    readonly scale: Vector;
    /** Change these two with `add` and `remove`. */
    parent: SceneObject | null;
    readonly children: SceneObject[];
    /** Yours. A scene file's `data` is `userData.data`. */
    userData: Record<string, unknown>;
    private listeners;
    constructor(name?: string);
    /** Each leaves its former parent, and keeps its local transform. */
    add(...children: SceneObject[]): this;
    remove(...children: SceneObject[]): this;
    removeFromParent(): this;
    /** The first of this object and its descendants to have the name. */
    getObjectByName(name: string): SceneObject | undefined;
    addEventListener(type: TreeEvent, listener: Listener): void;
    removeEventListener(type: TreeEvent, listener: Listener): void;
    private tell;
}
export {};
