import { asBytes, bytes, cString, kindOf, toComponents, toFields, toVector, } from "../engine/arguments.js";
import { c, error, out, u8 } from "../engine/instance.js";
import { wordAt } from "../engine/results.js";
import { decode, utf8 } from "../engine/text.js";
import { COMPONENT_KEYS } from "./components.js";
import { r } from "./link.js";
import { Packed, pack } from "./packed.js";
function contentOf(source) {
    if (typeof source === "string")
        return utf8(source);
    const given = asBytes(source);
    if (given)
        return given;
    const fields = toFields(source, "source");
    const kind = kindOf(fields);
    if (kind !== "Object" && !("entities" in fields)) {
        throw new RangeError(`source must be a scene's text, bytes or JSON, but is a ${kind}. Read it and await it first`);
    }
    return pack(fields);
}
export function readScene(link, source, name) {
    const content = contentOf(source);
    const runner = link.enter();
    const { address, length } = bytes(content instanceof Packed ? content.bytes : content, "source");
    const call = [runner, address, length, cString(name)];
    if (content instanceof Packed) {
        link.check(r.plumb_runner_load_packed(...call, error), String);
        return content;
    }
    link.check(r.plumb_runner_load(...call, out, out + 4, error), String);
    const packed = wordAt(out);
    try {
        return new Packed(new DataView(u8.slice(packed, packed + wordAt(out + 4)).buffer));
    }
    finally {
        c.plumb_free(packed);
    }
}
export function readSceneUnchecked(source) {
    const content = contentOf(source);
    return content instanceof Packed ? content : pack(JSON.parse(decode(content)));
}
export function buildEntity(driver, keys, parent, made) {
    const object = driver.host.create();
    const read = (key) => keys.get(key)?.unpack();
    const vector = (key) => {
        const [x, y, z] = toVector(read(key), key);
        return { x, y, z };
    };
    object.name = read("name") ?? "";
    if (keys.has("position"))
        Object.assign(object.position, vector("position"));
    if (keys.has("rotation")) {
        object.quaternion.fromArray(toComponents(read("rotation"), "rotation", 4));
    }
    if (keys.has("scale"))
        Object.assign(object.scale, vector("scale"));
    if (keys.has("data"))
        object.userData.data = read("data");
    parent.add(object);
    const node = driver.nodeOf(object);
    for (const key of COMPONENT_KEYS)
        if (keys.has(key))
            node.components[key] = keys.get(key);
    made?.(node, parent);
    for (const child of keys.get("children")?.items() ?? []) {
        buildEntity(driver, child.members(), object, made);
    }
    return object;
}
export function buildScene(driver, scene) {
    const { tree, mirror } = driver;
    const entities = scene.get("entities");
    if (!entities)
        throw new RangeError('"entities" is missing. Add "entities": [...].');
    let entity = 0;
    const adopt = (node, parent) => mirror?.adopt(node, entity++, tree.find(parent)?.entity ?? 4294967295);
    for (const each of entities.items())
        buildEntity(driver, each.members(), tree.root.object, adopt);
    driver.notice();
}
