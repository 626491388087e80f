import { option, toBoolean, toFields, toFinite, toId, toTuple } from "../engine/arguments.js";
import { begin, c, check, error, isLoaded } from "../engine/instance.js";
import { CHARACTER_DEFAULTS, characterDesc } from "../engine/records.js";
export function resolveCharacter(options = {}) {
    toFields(options, "options");
    const { position: origin, ...defaults } = CHARACTER_DEFAULTS;
    const position = toTuple(option(options, "position", origin), "position", 3, "numbers");
    const resolved = {
        position: [0, 1, 2].map((axis) => toFinite(position[axis], `position[${axis}]`)),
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
