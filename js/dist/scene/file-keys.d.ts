import type { Quat, Vec3 } from "../values.js";
import type { Components } from "./components.js";
import type { RunnerSettings } from "./scripts.js";
export interface EntityKeys extends Components {
    name?: string;
    position?: Vec3;
    rotation?: Quat;
    scale?: Vec3;
    data?: unknown;
    children?: EntityKeys[];
}
export interface SceneKeys {
    settings?: RunnerSettings;
    entities: EntityKeys[];
    joints?: Record<string, unknown>[];
    ignoredPairs?: [string, string][];
    prefabs?: Record<string, EntityKeys>;
}
