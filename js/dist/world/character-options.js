import { option, toBoolean, toFinite, toId, toVector } from "../engine/arguments.js";
import { begin, c, check, error, isLoaded } from "../engine/instance.js";
import { toKnownFields } from "../engine/keys.js";
import { CHARACTER_DEFAULTS, characterDesc } from "../engine/records.js";
export function resolveCharacter(options = {}) {
    toKnownFields(options, "options", [...Object.keys(CHARACTER_DEFAULTS), "id"]);
    const { position: origin, ...defaults } = CHARACTER_DEFAULTS;
    const resolved = {
        position: toVector(option(options, "position", origin), "position"),
    };
    for (const [name, otherwise] of Object.entries(defaults)) {
        const convert = typeof otherwise === "boolean" ? toBoolean : toFinite;
        resolved[name] = convert(option(options, name, otherwise), name);
    }
    const id = option(options, "id");
    if (id !== undefined)
        resolved.id = toId(id);
    if (isLoaded()) {
        begin();
        check(c.plumb_character_check(characterDesc.write(resolved, "options"), error));
    }
    return resolved;
}
