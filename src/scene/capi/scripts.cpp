// What a script can do to its entity, and the map between entities and bodies.

#include <algorithm>
#include <cstring>

#include "capi/shared_structs.hpp"
#include "scene/capi/handle.hpp"

using namespace plumb;
using namespace plumb::capi;
using namespace plumb::scene;

namespace {

ScriptApi api_of(PlumbRunner* runner, PlumbEntity entity) {
  return runner->core->api(entt::entity{entity});
}

PlumbBodyEntry entry_to_c(const BodyEntry& entry) {
  return {to_c(entry.object), to_c(entry.body),
          static_cast<uint32_t>(static_cast<uint64_t>(entry.collider) >> 32U)};
}

Status apply(ScriptApi api, uint32_t push, Vec3 vector, std::optional<Position> point) {
  const PushOptions options{.wake = (push & PLUMB_PUSH_WITHOUT_WAKING) == 0};
  if (push == PLUMB_PUSH_VELOCITY) return api.set_velocity(vector);
  if (push == PLUMB_PUSH_ANGULAR_VELOCITY) return api.set_angular_velocity(vector);
  switch (push & ~uint32_t{PLUMB_PUSH_WITHOUT_WAKING}) {
    case PLUMB_PUSH_IMPULSE: return api.apply_impulse(vector, point, options);
    case PLUMB_PUSH_ANGULAR_IMPULSE: return api.apply_angular_impulse(vector, options);
    case PLUMB_PUSH_FORCE: return api.apply_force(vector, point, options);
    case PLUMB_PUSH_TORQUE: return api.apply_torque(vector, options);
    default: return Error{ErrorCode::BadArgument, "push is not one of PLUMB_PUSH_*"};
  }
}

}  // namespace

PlumbStatus plumb_script_push(PlumbRunner* runner, PlumbEntity entity, uint32_t push,
                              const PlumbVec3* vector, const PlumbPosition* point,
                              PlumbError* error) {
  RunnerCall call(runner, error);
  if (call.enter(entity) && call.given(vector, "vector")) {
    call.passes(apply(api_of(runner, entity), push, from_c(*vector), optional_from_c(point)));
  }
  return call.status();
}

PlumbStatus plumb_script_velocity(PlumbRunner* runner, PlumbEntity entity, uint32_t angular,
                                  PlumbVec3* velocity, PlumbError* error) {
  RunnerCall call(runner, error);
  if (call.enter(entity) && call.given(velocity, "velocity")) {
    ScriptApi api = api_of(runner, entity);
    const Result<Vec3> found = angular != 0 ? api.angular_velocity() : api.velocity();
    if (call.passes(found)) *velocity = to_c(found.value());
  }
  return call.status();
}

PlumbStatus plumb_script_move_and_slide(PlumbRunner* runner, PlumbEntity entity,
                                        const PlumbVec3* displacement, PlumbCharacterMove* move,
                                        const PlumbCharacterHit** hits, PlumbError* error) {
  RunnerCall call(runner, error);
  if (call.enter(entity) && call.given(displacement, "displacement") &&
      call.has_size(move, "move")) {
    const Result made = api_of(runner, entity).move_and_slide(from_c(*displacement));
    if (call.passes(made)) write_move(call, made.value(), move, hits);
  }
  return call.status();
}

PlumbStatus plumb_script_set_input(PlumbRunner* runner, PlumbEntity entity,
                                   const PlumbCharacterInput* input, PlumbError* error) {
  RunnerCall call(runner, error);
  if (CharacterCommand command;
      call.enter(entity) && call.given(input, "input") && read_input(call, *input, command)) {
    call.passes(api_of(runner, entity).set_input(command.input));
  }
  return call.status();
}

PlumbStatus plumb_script_report(PlumbRunner* runner, PlumbEntity entity,
                                PlumbCharacterReport* report, PlumbError* error) {
  RunnerCall call(runner, error);
  if (call.enter(entity) && call.given(report, "report")) {
    const auto found = runner->core->report_of(entt::entity{entity}).value_or(CharacterReport{});
    std::memcpy(report, static_cast<const void*>(&found), sizeof(*report));
  }
  return call.status();
}

PlumbStatus plumb_script_raycast(PlumbRunner* runner, PlumbEntity entity,
                                 const PlumbPosition* origin, const PlumbVec3* direction,
                                 float max_distance, const PlumbQueryOptions* options,
                                 PlumbHit* hit, PlumbEntity* object, PlumbError* error) {
  RunnerCall call(runner, error);
  QueryOptions filter;
  if (!call.enter(entity) || !call.given(origin, "origin") || !call.given(direction, "direction") ||
      !call.given(hit, "hit") || !call.given(object, "object") ||
      !read_options(call, options, filter)) {
    return call.status();
  }
  const Result found =
      api_of(runner, entity).raycast(from_c(*origin), from_c(*direction), max_distance, filter);
  if (call.passes(found)) {
    const EntityHit nearest = found->value_or(EntityHit{});
    *hit = to_c(nearest);
    *object = to_c(nearest.object);
  }
  return call.status();
}

PlumbStatus plumb_script_ragdoll(PlumbRunner* runner, PlumbEntity entity, uint32_t on,
                                 const PlumbVec3* impulse, const PlumbPosition* point,
                                 PlumbError* error) {
  RunnerCall call(runner, error);
  if (call.enter(entity)) {
    const RagdollBlow blow{optional_from_c(impulse).value_or(Vec3{}), optional_from_c(point)};
    call.passes(api_of(runner, entity).ragdoll(on != 0, blow));
  }
  return call.status();
}

PlumbStatus plumb_script_is_ragdoll(PlumbRunner* runner, PlumbEntity entity, uint32_t* on,
                                    PlumbError* error) {
  RunnerCall call(runner, error);
  if (call.enter(entity) && call.given(on, "on")) *on = to_c(api_of(runner, entity).is_ragdoll());
  return call.status();
}

PlumbStatus plumb_script_debug_line(PlumbRunner* runner, PlumbEntity entity,
                                    const PlumbPosition* from, const PlumbPosition* to,
                                    uint32_t color, PlumbError* error) {
  RunnerCall call(runner, error);
  if (call.enter(entity) && call.given(from, "from") && call.given(to, "to")) {
    api_of(runner, entity).debug_line(from_c(*from), from_c(*to), color);
  }
  return call.status();
}

PlumbStatus plumb_registry_add(PlumbRunner* runner, PlumbEntity entity, PlumbBodyId body,
                               uint32_t collider, PlumbError* error) {
  RunnerCall call(runner, error);
  if (call.enter(entity)) {
    call.passes(runner->core->bodies().add(entt::entity{entity}, BodyId{body},
                                           collider_handle(BodyId{body}, collider)));
  }
  return call.status();
}

PlumbStatus plumb_registry_get(PlumbRunner* runner, PlumbEntity entity, PlumbBodyEntry* entry,
                               PlumbError* error) {
  RunnerCall call(runner, error);
  if (call.enter() && call.given(entry, "entry")) {
    *entry = entry_to_c(runner->core->bodies().get(entt::entity{entity}).value_or(BodyEntry{}));
  }
  return call.status();
}

PlumbStatus plumb_registry_get_by_collider(PlumbRunner* runner, PlumbBodyId body, uint32_t collider,
                                           PlumbBodyEntry* entry, PlumbError* error) {
  RunnerCall call(runner, error);
  if (call.enter() && call.given(entry, "entry")) {
    const ColliderHandle handle = collider_handle(BodyId{body}, collider);
    *entry =
        entry_to_c(runner->core->bodies().get_by_collider_handle(handle).value_or(BodyEntry{}));
  }
  return call.status();
}

PlumbStatus plumb_registry_entity_of(PlumbRunner* runner, PlumbBodyId body, PlumbEntity* entity,
                                     PlumbError* error) {
  RunnerCall call(runner, error);
  if (call.enter() && call.given(entity, "entity")) {
    *entity = to_c(runner->core->entity_of(BodyId{body}));
  }
  return call.status();
}

PlumbStatus plumb_registry_remove(PlumbRunner* runner, PlumbEntity entity, uint32_t* had_body,
                                  PlumbError* error) {
  RunnerCall call(runner, error);
  if (call.enter() && call.given(had_body, "had_body")) {
    *had_body = to_c(runner->core->bodies().remove(entt::entity{entity}));
  }
  return call.status();
}

PlumbStatus plumb_registry_entries(PlumbRunner* runner, PlumbBodyEntry* entries, uint32_t capacity,
                                   uint32_t* count, PlumbError* error) {
  RunnerCall call(runner, error);
  if (call.enter() && call.can_write_list(entries, sizeof(*entries), capacity, count, "entries")) {
    const std::vector<BodyEntry> all = runner->core->bodies().entries();
    *count = static_cast<uint32_t>(all.size());
    std::ranges::transform(std::span(all).first(std::min(*count, capacity)), entries, entry_to_c);
  }
  return call.status();
}

PlumbStatus plumb_registry_clear(PlumbRunner* runner, PlumbError* error) {
  RunnerCall call(runner, error);
  if (call.enter()) runner->core->bodies().clear();
  return call.status();
}
