import { asBytes, bytes, kindOf, toFields } from "../engine/arguments.js";
import { c, error, out } from "../engine/instance.js";
import { wordAt } from "../engine/results.js";
import { COMPONENT_KEYS } from "./components.js";
import { spelledOut, toJson } from "./json.js";
import { cString, decode, r, stringAt, utf8 } from "./link.js";
function bytesOf(source) {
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
    return utf8(spelledOut(toJson(fields)));
}
export function readScene(link, source, name) {
    const content = bytesOf(source);
    const runner = link.enter();
    const { address, length } = bytes(content, "source");
    const status = r.plumb_runner_load(runner, address, length, cString(name), out, out + 4, error);
    link.check(status, String);
    const json = wordAt(out);
    try {
        return JSON.parse(stringAt(json, json + wordAt(out + 4)));
    }
    finally {
        c.plumb_free(json);
    }
}
export function readSceneUnchecked(source) {
    return JSON.parse(decode(bytesOf(source)));
}
export function buildEntity(driver, keys, parent, made) {
    const object = driver.host.create();
    const xyz = ([x, y, z]) => ({ x, y, z });
    object.name = keys.name ?? "";
    if (keys.position)
        Object.assign(object.position, xyz(keys.position));
    if (keys.rotation)
        object.quaternion.fromArray(keys.rotation);
    if (keys.scale)
        Object.assign(object.scale, xyz(keys.scale));
    if (keys.data !== undefined)
        object.userData.data = JSON.parse(JSON.stringify(keys.data));
    parent.add(object);
    const node = driver.nodeOf(object);
    for (const key of COMPONENT_KEYS)
        if (key in keys)
            node.components[key] = toJson(keys[key]);
    made?.(node, parent);
    for (const child of keys.children ?? [])
        buildEntity(driver, child, object, made);
    return object;
}
export function buildScene(driver, scene) {
    const { tree, mirror } = driver;
    let entity = 0;
    const adopt = (node, parent) => mirror?.adopt(node, entity++, tree.find(parent)?.entity ?? 4294967295);
    for (const keys of scene.entities)
        buildEntity(driver, keys, tree.root.object, adopt);
    driver.notice();
}
