import { floats, option, reading, toAnyId, toId, toNumber, vec3 } from "../engine/arguments.js";
import { borrow, borrowSized, c, check, error, out, word } from "../engine/instance.js";
import { keysOf, toKnownFields } from "../engine/keys.js";
import { characterDesc, characterState } from "../engine/records.js";
import { itemsAt, plainVec3At, positionAt, wordAt } from "../engine/results.js";
import { putInput } from "./character-input.js";
import { WorldQueries } from "./queries.js";
import { liveReportAt } from "./step-result.js";
function hitAt(address) {
    return {
        body: wordAt(address + 0),
        collider: wordAt(address + 4),
        triangle: wordAt(address + 8),
        point: positionAt(address + 16),
        normal: plainVec3At(address + 40),
    };
}
export function moveAt(move, hits) {
    return {
        moved: plainVec3At(move + 16),
        grounded: wordAt(move + 4) !== 0,
        groundNormal: plainVec3At(move + 28),
        groundBody: wordAt(move + 12) || null,
        hitCeiling: wordAt(move + 8) !== 0,
        hits: itemsAt(hits, 56, hitAt, wordAt(move + 40)),
    };
}
function optionsOf(world, id) {
    const options = characterDesc.blank();
    check(c.plumb_character_options(world, toId(id), options, error));
    return options;
}
function flatName(message) {
    return message
        .replace(/^position\./, "")
        .replace(/^velocity\./, "v")
        .replace(/^(\w+)\.([xyzw])/, (_, name, axis) => name + axis.toUpperCase());
}
const SIZE_KEYS = keysOf({ halfHeight: 0, radius: 0 });
function lengthOf(size, name) {
    const value = option(size, name);
    return value === undefined ? 0 : floats([toNumber(value, name)], name, 1);
}
export class WorldCharacters extends WorldQueries {
    addCharacter(desc) {
        return word(c.plumb_character_add(this.enter(), characterDesc.write(desc, "desc"), out, error));
    }
    isCharacter(id) {
        return word(c.plumb_character_exists(this.enter(), toAnyId(id), out, error)) !== 0;
    }
    moveAndSlide(id, displacement) {
        const world = this.enter();
        const by = vec3(displacement, "displacement");
        const move = borrowSized(44);
        const hits = word(c.plumb_character_move_and_slide(world, toId(id), by, move, out, error));
        return moveAt(move, hits);
    }
    dropThrough(id) {
        check(c.plumb_character_drop_through(this.enter(), toId(id), error));
    }
    resizeCharacter(id, size) {
        const world = this.enter();
        toKnownFields(size, "size", SIZE_KEYS);
        const lengths = [lengthOf(size, "halfHeight"), lengthOf(size, "radius")];
        return word(c.plumb_character_resize(world, toId(id), ...lengths, out, error)) !== 0;
    }
    characterOptions(id) {
        return characterDesc.read(optionsOf(this.enter(), id));
    }
    setCharacterOptions(id, options) {
        const world = this.enter();
        const changed = characterDesc.write(options, "options", optionsOf(world, id));
        check(c.plumb_character_set_options(world, id, changed, error));
    }
    characterState(id) {
        const world = this.enter();
        const state = characterState.blank();
        check(c.plumb_character_state(world, toId(id), state, error));
        return characterState.read(state);
    }
    setCharacterState(id, state) {
        const world = this.enter();
        const given = characterState.write(state, "state");
        check(c.plumb_character_set_state(world, toId(id), given, error), flatName);
    }
    stepCharacter(id, input) {
        const world = this.enter();
        const command = borrow(16);
        const report = borrow(24);
        reading("input", () => putInput(command, toId(id), input));
        check(c.plumb_character_step(world, command, 16, report, error));
        return liveReportAt(report);
    }
}
