// Makes one plain .glb of any glTF export, so that a scene is one file and no game ships a decoder.
// It is a module of its own, which is fetched only when a model is added.

import { WebGLRenderer } from "three";
import { GLTFExporter } from "three/addons/exporters/GLTFExporter.js";
import { MeshoptDecoder } from "three/addons/libs/meshopt_decoder.module.js";
import { DRACO_GLTF_CONFIG, DRACOLoader } from "three/addons/loaders/DRACOLoader.js";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { KTX2Loader } from "three/addons/loaders/KTX2Loader.js";
import { decompress } from "three/addons/utils/WebGLTextureUtils.js";
import { checkGlb } from "../../scene/model.ts";

const COMPRESSIONS = /draco|meshopt|basisu/;
const WHITE_PIXEL = "data:image/gif;base64,R0lGODlhAQABAIAAAP///wAAACwAAAAAAQABAAACAkQBADs=";

interface Resource {
  uri?: string;
  mimeType?: string;
  extensions?: Record<string, { fallback?: boolean }>;
}

interface GltfJson {
  buffers?: Resource[];
  images?: Resource[];
  extensionsUsed?: string[];
  textures?: { source?: number; extensions?: Record<string, { source?: number }> }[];
}

export interface PlainModel {
  glb: Uint8Array;
  /** What the user should know of its textures. */
  notes: string[];
}

const isOutside = ({ uri }: Resource) => uri !== undefined && !uri.startsWith("data:");
const fileNameOf = ({ uri = "" }: Resource) => decodeURIComponent(uri).replace(/^.*[/\\]/, "");

/** Points each outside reference at the file of that name, and so never at the network. */
function link(json: GltfJson, files: readonly File[], urls: string[]): string[] {
  const { buffers = [], images = [], textures = [] } = json;
  const notes: string[] = [];
  for (const resource of [...buffers, ...images].filter(isOutside)) {
    const name = fileNameOf(resource);
    const file = files.find((each) => each.name.toLowerCase() === name.toLowerCase());
    if (file) {
      resource.uri = URL.createObjectURL(file);
      urls.push(resource.uri);
    } else if (images.includes(resource)) {
      notes.push(`It lacks its texture "${name}". Add the two files together to have it.`);
      Object.assign(resource, { uri: WHITE_PIXEL, mimeType: undefined });
      const source = images.indexOf(resource);
      for (const texture of textures) {
        const isPacked = Object.values(texture.extensions ?? {}).some(
          (each) => each.source === source,
        );
        if (isPacked)
          Object.assign(texture, { source: texture.source ?? source, extensions: undefined });
      }
    } else if (!Object.values(resource.extensions ?? {}).some(({ fallback }) => fallback)) {
      throw new RangeError(`it needs the file "${name}". Choose or drop the two together`);
    }
  }
  return notes;
}

async function repack(model: File, files: readonly File[]): Promise<PlainModel> {
  const bytes = new Uint8Array(await model.arrayBuffer());
  const isBinary = /\.glb$/i.test(model.name);
  if (isBinary) checkGlb(bytes);
  const urls: string[] = [];
  const notes: string[] = [];
  const renderer = new WebGLRenderer();
  const draco = new DRACOLoader().setDecoderPath(DRACO_GLTF_CONFIG);
  const ktx2 = new KTX2Loader().detectSupport(renderer);
  const loader = new GLTFLoader().setDRACOLoader(draco).setKTX2Loader(ktx2);
  loader.setMeshoptDecoder(MeshoptDecoder).register(({ json }) => {
    notes.push(...link(json, files, urls));
    return { name: "plumb_linked_files" };
  });
  try {
    const { scene, parser } = await loader.parseAsync(bytes.buffer, "");
    if (!scene) throw new RangeError("it holds no scene");
    const textures = await parser.getDependencies("texture");
    if (textures.includes(null)) notes.push("One of its textures could not be read.");
    const { extensionsUsed = [] }: GltfJson = parser.json;
    const isPacked = extensionsUsed.some((name) => COMPRESSIONS.test(name));
    if (isBinary && !isPacked && urls.length + notes.length === 0) return { glb: bytes, notes };
    const exporter = new GLTFExporter().setTextureUtils({ decompress });
    const glb = (await exporter.parseAsync(scene, { binary: true })) as ArrayBuffer;
    return { glb: new Uint8Array(glb), notes: notes };
  } finally {
    for (const url of urls) URL.revokeObjectURL(url);
    for (const part of [draco, ktx2, renderer]) part.dispose();
    renderer.forceContextLoss();
  }
}

/** `files` came along with `model`, which may refer to them by name. */
export function plainModel(model: File, files: readonly File[]): Promise<PlainModel> {
  return repack(model, files).catch((cause: unknown) => {
    // Draco's worker rejects with a message of its own form.
    const reason = cause instanceof Error ? cause.message : (Object(cause).error ?? cause);
    throw new RangeError(`${model.name}: ${reason}`, { cause });
  });
}
