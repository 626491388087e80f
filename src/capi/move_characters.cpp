// The mover, and steps with input.

#include <cstddef>
#include <cstring>

#include "capi/shared_structs.hpp"

using namespace plumb;
using namespace plumb::capi;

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
