// Characters: their options and state, the mover, and steps with input.

#include <cstddef>
#include <cstring>

#include "capi/records.hpp"
#include "capi/shared_structs.hpp"

using namespace plumb;
using namespace plumb::capi;

static_assert(PLUMB_BUTTON_JUMP == CharacterState::jump_button &&
              PLUMB_BUTTON_DASH == CharacterState::dash_button);

PlumbStatus plumb_character_check(const PlumbCharacterDesc* desc, PlumbError* error) {
  Call call(error);
  CharacterDesc core;
  if (read(call, desc, core, "desc")) call.accept(check_character(core));
  return call.status();
}

PlumbStatus plumb_character_add(PlumbWorld* world, const PlumbCharacterDesc* desc, PlumbBodyId* id,
                                PlumbError* error) {
  Call call(error);
  CharacterDesc core;
  if (call.can_plan(world) && read(call, desc, core, "desc")) {
    call.write_id(world->core.add_character(core), id);
  }
  return call.status();
}

PlumbStatus plumb_character_exists(const PlumbWorld* world, PlumbBodyId id, uint32_t* exists,
                                   PlumbError* error) {
  return read_value(world, exists, "exists", error,
                    [&](const World& core) { return core.is_character(BodyId{id}); });
}

PlumbStatus plumb_character_options(const PlumbWorld* world, PlumbBodyId id,
                                    PlumbCharacterDesc* options, PlumbError* error) {
  Call call(error);
  if (!call.is_live(world)) return call.status();
  if (const Result found = world->core.character_options(BodyId{id}); call.accept(found)) {
    call.write(to_c(found.value()), options, "options");
  }
  return call.status();
}

PlumbStatus plumb_character_set_options(PlumbWorld* world, PlumbBodyId id,
                                        const PlumbCharacterDesc* options, PlumbError* error) {
  Call call(error);
  CharacterDesc core;
  if (call.is_live(world) && read(call, options, core, "options")) {
    call.accept(world->core.set_character_options(BodyId{id}, core));
  }
  return call.status();
}

PlumbStatus plumb_character_resize(PlumbWorld* world, PlumbBodyId id, const float* half_height,
                                   const float* radius, uint32_t* resized, PlumbError* error) {
  Call call(error);
  if (!call.is_live(world)) return call.status();
  CharacterSize size;
  if (half_height != nullptr) size.half_height = *half_height;
  if (radius != nullptr) size.radius = *radius;
  const Result<bool> fits = world->core.resize_character(BodyId{id}, size);
  if (call.accept(fits) && resized != nullptr) *resized = to_c(fits.value());
  return call.status();
}

PlumbStatus plumb_character_state(const PlumbWorld* world, PlumbBodyId id,
                                  PlumbCharacterState* state, PlumbError* error) {
  Call call(error);
  if (!call.is_live(world)) return call.status();
  if (const Result found = world->core.character_state(BodyId{id}); call.accept(found)) {
    call.write(to_c(found.value()), state, "state");
  }
  return call.status();
}

PlumbStatus plumb_character_set_state(PlumbWorld* world, PlumbBodyId id,
                                      const PlumbCharacterState* state, PlumbError* error) {
  Call call(error);
  CharacterState core;
  if (call.is_live(world) && read(call, state, core, "state")) {
    call.accept(world->core.set_character_state(BodyId{id}, core));
  }
  return call.status();
}

// Hits and reports are handed over where they lie.
static_assert(sizeof(CharacterHit) == sizeof(PlumbCharacterHit) &&
              offsetof(CharacterHit, collider) == offsetof(PlumbCharacterHit, collider) &&
              offsetof(CharacterHit, triangle) == offsetof(PlumbCharacterHit, triangle) &&
              offsetof(CharacterHit, point) == offsetof(PlumbCharacterHit, point) &&
              offsetof(CharacterHit, normal) == offsetof(PlumbCharacterHit, normal));
static_assert(sizeof(CharacterReport) == sizeof(PlumbCharacterReport) &&
              offsetof(CharacterReport, grounded) == offsetof(PlumbCharacterReport, grounded) &&
              offsetof(CharacterReport, landed) == offsetof(PlumbCharacterReport, landed) &&
              offsetof(CharacterReport, jumped) == offsetof(PlumbCharacterReport, jumped) &&
              offsetof(CharacterReport, dashed) == offsetof(PlumbCharacterReport, dashed) &&
              offsetof(CharacterReport, hit_ceiling) ==
                  offsetof(PlumbCharacterReport, hit_ceiling) &&
              offsetof(CharacterReport, ground_normal) ==
                  offsetof(PlumbCharacterReport, ground_normal));

PlumbStatus plumb_character_move_and_slide(PlumbWorld* world, PlumbBodyId id,
                                           const PlumbVec3* displacement, PlumbCharacterMove* move,
                                           const PlumbCharacterHit** hits, PlumbError* error) {
  Call call(error);
  if (!call.is_live(world) || !call.given(displacement, "displacement") ||
      !call.has_size(move, "move")) {
    return call.status();
  }
  const Result made = world->core.move_and_slide(BodyId{id}, from_c(*displacement));
  if (call.accept(made)) write_move(call, made.value(), move, hits);
  return call.status();
}

PlumbStatus plumb_character_drop_through(PlumbWorld* world, PlumbBodyId id, PlumbError* error) {
  Call call(error);
  if (call.is_live(world)) call.accept(world->core.drop_through(BodyId{id}));
  return call.status();
}

PlumbStatus plumb_world_step_with(PlumbWorld* world, const float* dt,
                                  const PlumbCharacterInput* inputs, uint32_t item_size,
                                  uint32_t count, PlumbError* error) {
  Call call(error);
  if (!call.is_live(world, Stake::Store) ||
      !call.knows_size<PlumbCharacterInput>(item_size, "inputs") ||
      !call.has_list(inputs, "inputs", count, "count", limits::max_bodies)) {
    return call.status();
  }
  std::vector<CharacterCommand>& commands = world->commands;
  commands.resize(count);
  for (uint32_t index = 0; index < count; ++index) {
    if (!read_input(call, inputs[index], commands[index])) return call.status();
  }
  // Only now is the world at stake if memory runs out.
  if (!call.is_live(world)) return call.status();
  if (dt == nullptr) {
    world->last_step = world->core.step(commands);
  } else if (const Result result = world->core.step(*dt, commands); call.accept(result)) {
    world->last_step = result.value();
  }
  return call.status();
}

PlumbStatus plumb_world_character_reports(const PlumbWorld* world,
                                          const PlumbCharacterReport** reports, uint32_t* count,
                                          PlumbError* error) {
  Call call(error);
  if (call.is_live(world) && call.given(reports, "reports") && call.given(count, "count")) {
    const std::span<const CharacterReport> found = world->last_step.characters;
    *reports = reinterpret_cast<const PlumbCharacterReport*>(found.data());
    *count = static_cast<uint32_t>(found.size());
  }
  return call.status();
}

PlumbStatus plumb_character_step(PlumbWorld* world, const PlumbCharacterInput* input,
                                 uint32_t item_size, PlumbCharacterReport* report,
                                 PlumbError* error) {
  Call call(error);
  CharacterCommand command;
  if (call.is_live(world) && call.given(input, "input") &&
      call.knows_size<PlumbCharacterInput>(item_size, "input") &&
      read_input(call, *input, command)) {
    const Result made = world->core.step_character(command.id, command.input);
    if (call.accept(made) && report != nullptr) {
      std::memcpy(report, static_cast<const void*>(&made.value()), sizeof(*report));
    }
  }
  return call.status();
}
