// Models in glTF's binary form, which a scene file holds as base64.

import { colliderFromObject } from "plumb-physics/three";
import { LoadingManager, type Object3D } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { clone } from "three/addons/utils/SkeletonUtils.js";
import { fromBase64, toBase64 } from "./base64.ts";
import type { SceneEntity } from "./types.ts";

/** How many parsed models are kept for entities that are drawn again. */
const KEPT = 32;
const parsed = new Map<string, Promise<Object3D>>();

function bytesOf(base64: string): Uint8Array {
  try {
    return fromBase64(base64);
  } catch (cause) {
    throw new RangeError("the model is not in base64", { cause });
  }
}

export function checkGlb(bytes: Uint8Array): void {
  if (new TextDecoder().decode(bytes.subarray(0, 4)) !== "glTF") {
    throw new RangeError("it is not a .glb file");
  }
  const header = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  if (bytes.length < 12 || bytes.length < header.getUint32(8, true)) {
    throw new RangeError("it is cut short. Copy or export it again");
  }
}

async function parse(bytes: Uint8Array): Promise<Object3D> {
  checkGlb(bytes);
  // Opening a scene must never reach the network.
  const manager = new LoadingManager().setURLModifier((url) => {
    if (/^(blob|data):/.test(url)) return url;
    throw new RangeError(`it refers to another file, ${JSON.stringify(url)}. Embed that in it`);
  });
  const { scene } = await new GLTFLoader(manager)
    .parseAsync(new Uint8Array(bytes).buffer, "")
    .catch((cause: unknown) => {
      const packer = /DRACO|Meshopt|KTX2/.exec(String(cause))?.[0];
      if (!packer) throw cause;
      throw new RangeError(`it is compressed with ${packer}. Export it without that`, { cause });
    });
  if (!scene) throw new RangeError("it holds no scene");
  scene.traverse((object) => {
    object.castShadow = object.receiveShadow = true;
  });
  return scene;
}

/** A copy, which shares its geometry and materials with the others. */
export async function loadModel(base64: string): Promise<Object3D> {
  const model = parsed.get(base64) ?? parse(bytesOf(base64));
  parsed.delete(base64);
  parsed.set(base64, model);
  for (const oldest of parsed.keys()) if (parsed.size > KEPT) parsed.delete(oldest);
  return clone(await model);
}

/** A static entity that looks like the model and collides as its triangles. */
export async function entityFromGlb(
  file: ArrayBuffer | Uint8Array,
  fileName: string,
): Promise<SceneEntity> {
  const model = toBase64(new Uint8Array(file));
  try {
    const [shape] = colliderFromObject(await loadModel(model), "trimesh").shapes;
    if (!shape || !("trimesh" in shape)) throw new RangeError("it has no triangles");
    const trimesh = {
      // A float has no more digits than these, and the file is half as long without the rest.
      vertices: Array.from(shape.trimesh.vertices, (value) => Number(value.toPrecision(7))),
      indices: Array.from(shape.trimesh.indices ?? []),
    };
    return {
      name: fileName.replace(/\.(glb|gltf)$/i, ""),
      static: true,
      collider: { shapes: [{ trimesh }] },
      data: { look: { model } },
    };
  } catch (cause) {
    const reason = cause instanceof Error ? cause.message : String(cause);
    throw new RangeError(`${fileName}: ${reason}`, { cause });
  }
}
