// Making characters, and their options and state.

#include "capi/records.hpp"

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
