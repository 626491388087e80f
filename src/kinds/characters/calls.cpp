// The calls of `World` that are for characters alone.

#include "base/text.hpp"
#include "dynamics/sleep.hpp"
#include "kinds/characters/body_hooks.hpp"
#include "kinds/characters/state/checks.hpp"
#include "world/bodies/body_call.hpp"
#include "world/bodies/table_edits.hpp"

namespace plumb::characters {
namespace {

/// Why this is no character, if it is none.
Status find_character(const Bodies& bodies, BodyId id) {
  const Slot body = bodies.find(id);
  if (body == no_slot) return no_such_body(id);
  if (is_character(bodies.info[body])) return {};
  return Error{ErrorCode::BadArgument, fill_in("body {} is not a character", {id})};
}

class CharacterCall : public BodyCall {
 public:
  CharacterCall(WorldParts& parts, BodyId id) : BodyCall(parts, id) {
    check.adopt(find_character(bodies, id));
  }

  Character& character() const { return edit_character(world.state, body); }
  CharacterKind& kind() const { return world.kinds.get<CharacterKind>(); }
};

auto with_commands(WorldParts& world, std::span<const CharacterCommand> commands,
                   const auto& step) {
  CharacterKind& kind = world.kinds.get<CharacterKind>();
  kind.commands = commands;
  auto result = step();
  kind.commands = {};
  return result;
}

/// Makes its body anew if that is to change, with its foot where it was.
void fit_body(const CharacterCall& call, const CharacterDesc& options) {
  BodyPlan plan = plan_of(call.tables, call.body);
  BodyPlan::Part& part = plan.parts[0];
  call.bodies.info.edit(call.body).user_data = plan.info.user_data = options.user_data;
  if (part.shape.half_extents.y == options.half_height && part.shape.radius == options.radius &&
      part.info.layer == options.layer && part.info.mask == options.mask) {
    return;
  }
  const float taller =
      (options.half_height + options.radius) - (part.shape.half_extents.y + part.shape.radius);
  for (Position* place : {&plan.pose.position, &call.character().trail}) {
    *place = confined(*place + Vec3{0, taller, 0});
  }
  part.shape.half_extents.y = options.half_height;
  part.shape.radius = options.radius;
  plan.next_part.layer = part.info.layer = options.layer;
  plan.next_part.mask = part.info.mask = options.mask;
  remake_body(call, plan).value();
}

}  // namespace
}  // namespace plumb::characters

namespace plumb {

using characters::CharacterCall;
using characters::characters_of;

Status check_character(const CharacterDesc& desc) {
  const FloatMode mode;
  Check check;
  characters::check_fields(check, desc);
  return check.status();
}

StepResult World::step(std::span<const CharacterCommand> inputs) {
  return characters::with_commands(*parts_, inputs, [&] { return step(); });
}

Result<StepResult> World::step(float dt, std::span<const CharacterCommand> inputs) {
  return characters::with_commands(*parts_, inputs, [&] { return step(dt); });
}

Result<BodyId> World::add_character(const CharacterDesc& desc) {
  if (const Status valid = check_character(desc); !valid) return valid.error();
  Result<BodyId> id = add_body({.type = BodyType::Kinematic,
                                .shape = Capsule{desc.half_height, desc.radius},
                                .position = desc.position,
                                .layer = desc.layer,
                                .mask = desc.mask,
                                .user_data = desc.user_data,
                                .id = desc.id});
  if (!id) return id;
  const BodyCall call(*parts_, id.value());
  dynamics::put_to_sleep(call.tables, call.body);
  call.bodies.info.edit(call.body).owner = characters::owner;
  characters::Character character;
  character.options.id = id.value();
  character.trail = call.pose().position;
  adopt_options(character, desc);
  characters_of(parts_->state).insert(character);
  return id;
}

bool World::is_character(BodyId id) const {
  return characters_of(parts_->state).find(id) != no_slot;
}

Result<CharacterMove> World::move_and_slide(BodyId id, Vec3 displacement) {
  CharacterCall call(*parts_, id);
  call.check.vector("displacement", displacement, limits::max_coordinate);
  if (call.refused()) return call.error();
  if (!call.enabled()) return CharacterMove{};
  return call.kind().move(*parts_, call.body, flushed(displacement), dt());
}

Result<CharacterReport> World::step_character(BodyId id, const CharacterInput& input) {
  const CharacterCall call(*parts_, id);
  if (call.refused()) return call.error();
  if (!call.enabled()) return CharacterReport{.id = id};
  return call.kind().replay(*parts_, call.body, input, dt());
}

Status World::drop_through(BodyId id) {
  const CharacterCall call(*parts_, id);
  if (call.refused()) return call.error();
  characters::begin_drop(call.tables, call.character().state);
  return {};
}

Result<bool> World::resize_character(BodyId id, const CharacterSize& size) {
  CharacterCall call(*parts_, id);
  if (call.refused()) return call.error();
  CharacterDesc options = character_options(id).value();
  options.half_height = size.half_height.value_or(options.half_height);
  options.radius = size.radius.value_or(options.radius);
  characters::check_options(call.check, options);
  if (call.refused()) return call.error();
  if (call.enabled() &&
      !call.kind().has_room(parts_->state, call.body, options.half_height, options.radius)) {
    return false;
  }
  fit_body(call, options);
  return true;
}

Result<CharacterDesc> World::character_options(BodyId id) const {
  const Tables& tables = parts_->state.tables;
  if (const Status found = characters::find_character(tables.bodies, id); !found)
    return found.error();
  const Slot body = tables.bodies.find(id);
  const Slot collider = tables.bodies.info[body].first_collider;
  CharacterDesc options = characters_of(parts_->state)[id].options;
  options.position = tables.bodies.motion[body].origin;
  options.radius = tables.colliders.shape[collider].radius;
  options.half_height = tables.colliders.shape[collider].half_extents.y;
  options.layer = tables.colliders.info[collider].layer;
  options.mask = tables.colliders.info[collider].mask;
  options.user_data = tables.bodies.info[body].user_data;
  return options;
}

Status World::set_character_options(BodyId id, const CharacterDesc& options) {
  CharacterCall call(*parts_, id);
  characters::check_options(call.check, options);
  if (call.refused()) return call.error();
  adopt_options(call.character(), options);
  fit_body(call, options);
  return {};
}

Result<CharacterState> World::character_state(BodyId id) const {
  const Tables& tables = parts_->state.tables;
  if (const Status found = characters::find_character(tables.bodies, id); !found)
    return found.error();
  CharacterState state = characters_of(parts_->state)[id].state;
  state.position = tables.bodies.motion[tables.bodies.find(id)].origin;
  return state;
}

Status World::set_character_state(BodyId id, const CharacterState& state) {
  CharacterCall call(*parts_, id);
  characters::check_fields(call.check, state);
  if (call.refused()) return call.error();
  characters::Character& character = call.character();
  const BodyId former_ground = character.state.ground_body;
  adopt_state(character, state);
  characters::change_ground(*parts_, call.body, former_ground);
  if (const Position position = confined(state.position); position != call.pose().position) {
    character.trail = position;
    characters::wake_around_character(*parts_, call.body);
    teleport_body(parts_->state, call.body, {position, call.pose().rotation});
  }
  return {};
}

}  // namespace plumb
