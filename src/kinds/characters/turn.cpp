#include "kinds/characters/turn.hpp"

#include <utility>

#include "kinds/characters/controller/pushing.hpp"

namespace plumb::characters {
namespace {

bool bears_anything(const Tables& tables, Slot body) {
  bool found = tables.joints.holds(body);
  tables.for_each_pair_of_body(
      body, [&](Slot slot) { found = found || tables.pairs.pair[slot].point_count > 0; });
  return found;
}

// A ground that sleeps under a character that stands still is left to sleep.
void press_ground(const Arena& arena, Character& character, Controller& controller,
                  BodyId former_ground, float former_rise, Buffer<Effect>& effects) {
  const Tables& tables = arena.tables;
  const CharacterState& state = character.state;
  if (!state.grounded || !character.options.push_bodies) return;
  const Touch& touch = controller.mover().footing()->touch;
  if ((touch.traits & trait::dynamic) == 0) return;
  if (state.ground_body != former_ground) return effects.push_back({touch.body});
  if (!tables.bodies.status[touch.body].awake) {
    if (character.weight > 0 && controller.position() == character.trail) return;
    effects.push_back({touch.body});
  }
  const Position point = controller.mover().origin() + touch.point;
  const PushPoint at(tables.bodies, touch.body, point, -straight_up);
  const float sinking = (former_rise - state.platform_velocity.y) / arena.dt;
  character.weight = pressing_weight(character, at, tables.globals->gravity.y, sinking);
  effects.push_back({touch.body, Effect::Kind::Weight, character.weight, -straight_up, point});
}

}  // namespace

void take_turn(const Arena& arena, Controller::Scratch& scratch, Turn& turn, Character& character,
               TurnLog& log, Outlook* outlook) {
  const Position& origin = arena.tables.bodies.motion[turn.body].origin;
  const float former_rise = character.state.platform_velocity.y;
  turn.former_ground = character.state.ground_body;
  Controller controller(arena, scratch, turn.body, character);
  turn.report = controller.tick(turn.input);
  list_sightings(arena.world, character, controller, log.sightings);
  press_ground(arena, character, controller, turn.former_ground, former_rise, log.effects);

  turn.position = controller.position();
  turn.moved = turn.position != origin;
  turn.disturbs = turn.moved && bears_anything(arena.tables, turn.body);
  turn.shift = turn.position - origin;
  turn.changed_ground = character.state.ground_body != turn.former_ground;
  list_pushes(controller, turn.moved, log.effects);
  turn.former_trail = std::exchange(character.trail, turn.position);
  if (outlook != nullptr) *outlook = controller.mover().outlook();
}

void list_pushes(Controller& controller, bool moved, Buffer<Effect>& effects) {
  for (const Bump& bump : controller.bumps()) {
    if (bump.impulse == 0) continue;
    effects.push_back(
        {bump.touch.body, Effect::Kind::Impulse, bump.impulse, bump.direction, bump.point});
  }
  for (const Touch& touch : controller.mover().touches()) {
    const bool pressed = (touch.traits & trait::dynamic) != 0 && touch.distance < -tuning::slop;
    if (pressed && moved) effects.push_back({touch.body});
  }
}

void give_impulses(Bodies& bodies, std::span<const Effect> effects) {
  for (const Effect& effect : effects) {
    if (effect.kind != Effect::Kind::Impulse) continue;
    PushPoint(bodies, effect.body, effect.point, effect.direction)
        .apply_impulse(bodies, effect.amount);
  }
}

}  // namespace plumb::characters
