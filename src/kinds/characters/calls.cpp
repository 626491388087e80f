// The calls of `World` that are for characters alone.

#include "base/text.hpp"
#include "kinds/characters/body_hooks.hpp"
#include "kinds/characters/state/checks.hpp"
#include "world/bodies/body_call.hpp"
#include "world/bodies/table_edits.hpp"

namespace plumb {
namespace {

/// Why this is no character, if it is none.
Status find_character(const Bodies& bodies, BodyId id) {
  const Slot body = bodies.find(id);
  if (body == no_slot) return no_such_body(id);
  if (bodies.info[body].character) return {};
  return Error{ErrorCode::BadArgument, fill_in("body {} is not a character", {id})};
}

class CharacterCall : public BodyCall {
 public:
  CharacterCall(WorldParts& parts, BodyId id) : BodyCall(parts, id), id_(id) {
    check.adopt(find_character(bodies, id));
  }

  Character& character() const { return tables.characters.edit(id_); }
  CharacterStep& step() const { return world.scratch.characters; }
  void settle() const { step().settle(world.state, world.scratch); }

 private:
  BodyId id_;
};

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
  for (Vec3* place : {&plan.pose.position, &call.character().trail}) {
    place->y = flushed(clamp(place->y + taller, -tuning::world_edge, tuning::world_edge));
  }
  part.shape.half_extents.y = options.half_height;
  part.shape.radius = options.radius;
  part.info.layer = options.layer;
  part.info.mask = options.mask;
  remake_body(call, plan).value();
}

}  // namespace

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
  call.bodies.info.edit(call.body).character = true;
  Character character;
  character.options.id = id.value();
  character.trail = call.pose().position;
  adopt_options(character, desc);
  call.tables.characters.insert(character);
  return id;
}

bool World::is_character(BodyId id) const {
  return parts_->state.tables.characters.find(id) != no_slot;
}

Result<CharacterMove> World::move_and_slide(BodyId id, Vec3 displacement) {
  CharacterCall call(*parts_, id);
  call.check.position("displacement", displacement);
  if (call.refused()) return call.error();
  if (!call.enabled()) return CharacterMove{};
  const CharacterMove move =
      call.step().move(parts_->state, call.body, flushed(displacement), dt());
  call.settle();
  return move;
}

Result<CharacterReport> World::step_character(BodyId id, const CharacterInput& input) {
  const CharacterCall call(*parts_, id);
  if (call.refused()) return call.error();
  if (!call.enabled()) return CharacterReport{.id = id};
  const CharacterReport report = call.step().replay(parts_->state, call.body, input, dt());
  call.settle();
  return report;
}

Status World::drop_through(BodyId id) {
  const CharacterCall call(*parts_, id);
  if (call.refused()) return call.error();
  begin_drop(call.tables, call.character().state);
  return {};
}

Result<bool> World::resize_character(BodyId id, const CharacterSize& size) {
  CharacterCall call(*parts_, id);
  if (call.refused()) return call.error();
  CharacterDesc options = character_options(id).value();
  options.half_height = size.half_height.value_or(options.half_height);
  options.radius = size.radius.value_or(options.radius);
  check_size(call.check, options.half_height, options.radius);
  if (call.refused()) return call.error();
  if (call.enabled() &&
      !call.step().has_room(parts_->state, call.body, options.half_height, options.radius)) {
    return false;
  }
  fit_body(call, options);
  return true;
}

Result<CharacterDesc> World::character_options(BodyId id) const {
  const Tables& tables = parts_->state.tables;
  if (const Status found = find_character(tables.bodies, id); !found) return found.error();
  const Slot body = tables.bodies.find(id);
  const Slot collider = tables.bodies.info[body].first_collider;
  CharacterDesc options = tables.characters[id].options;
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
  check_options(call.check, options);
  if (call.refused()) return call.error();
  adopt_options(call.character(), options);
  fit_body(call, options);
  return {};
}

Result<CharacterState> World::character_state(BodyId id) const {
  const Tables& tables = parts_->state.tables;
  if (const Status found = find_character(tables.bodies, id); !found) return found.error();
  CharacterState state = tables.characters[id].state;
  state.position = tables.bodies.motion[tables.bodies.find(id)].origin;
  return state;
}

Status World::set_character_state(BodyId id, const CharacterState& state) {
  CharacterCall call(*parts_, id);
  check_state(call.check.position("position", state.position), state);
  if (call.refused()) return call.error();
  Character& character = call.character();
  const BodyId former_ground = character.state.ground_body;
  adopt_state(character, state);
  change_ground(parts_->state, parts_->scratch, call.body, former_ground);
  if (const Vec3 position = flushed(state.position); position != call.pose().position) {
    character.trail = position;
    wake_around_character(parts_->state, parts_->scratch, call.body);
    teleport_body(parts_->state, call.body, {position, call.pose().rotation});
  }
  return {};
}

}  // namespace plumb
