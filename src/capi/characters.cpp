// Making characters, and their options and state.

#include "capi/call.hpp"

using namespace plumb;
using namespace plumb::capi;

static_assert(PLUMB_BUTTON_JUMP == CharacterState::jump_button &&
              PLUMB_BUTTON_DASH == CharacterState::dash_button);

namespace {

constexpr uint32_t desc_flags = 2 * PLUMB_CHARACTER_DASH_VULNERABLE - 1;
constexpr uint32_t state_flags = 2 * PLUMB_CHARACTER_IS_DROPPING - 1;

constexpr uint32_t flag_if(bool set, uint32_t flag) { return set ? flag : 0; }

/// The options that have one name and type in both languages, in either direction.
template <class From, class To>
void copy_plain_options(const From& from, To& to) {
  to.user_data = from.user_data;
  to.radius = from.radius;
  to.half_height = from.half_height;
  to.offset = from.offset;
  to.max_slope_climb = from.max_slope_climb;
  to.min_slope_slide = from.min_slope_slide;
  to.step_height = from.step_height;
  to.step_width = from.step_width;
  to.snap_to_ground = from.snap_to_ground;
  to.mass = from.mass;
  to.push_force = from.push_force;
  to.max_speed = from.max_speed;
  to.ground_accel = from.ground_accel;
  to.ground_decel = from.ground_decel;
  to.air_accel = from.air_accel;
  to.air_decel = from.air_decel;
  to.jump_velocity = from.jump_velocity;
  to.jump_cut = from.jump_cut;
  to.gravity_scale = from.gravity_scale;
  to.terminal_velocity = from.terminal_velocity;
  to.coyote_ticks = from.coyote_ticks;
  to.jump_buffer_ticks = from.jump_buffer_ticks;
  to.dash_ticks = from.dash_ticks;
  to.dash_speed = from.dash_speed;
  to.dash_cooldown_ticks = from.dash_cooldown_ticks;
  to.dash_buffer_ticks = from.dash_buffer_ticks;
}

bool read_desc(Call& call, const PlumbCharacterDesc* given, CharacterDesc& to, const char* name) {
  PlumbCharacterDesc from;
  if (!call.read(given, from, name) || !call.knows_flags(from.flags, desc_flags, "flags") ||
      !call.knows_flags(from.reserved, 0, "reserved") ||
      !call.at_most(from.layer, all_layers, "layer") ||
      !call.at_most(from.mask, all_layers, "mask")) {
    return false;
  }
  copy_plain_options(from, to);
  to.id = BodyId{from.id};
  to.position = from_c(from.position);
  to.layer = static_cast<Layer>(from.layer);
  to.mask = static_cast<LayerMask>(from.mask);
  to.step_over_dynamic = (from.flags & PLUMB_CHARACTER_STEP_OVER_DYNAMIC) != 0;
  to.push_bodies = (from.flags & PLUMB_CHARACTER_NEVER_PUSHES) == 0;
  to.lock_z = (from.flags & PLUMB_CHARACTER_LOCK_Z) != 0;
  to.report_contacts = (from.flags & PLUMB_CHARACTER_REPORT_CONTACTS) != 0;
  to.motor = (from.flags & PLUMB_CHARACTER_WITHOUT_MOTOR) == 0;
  to.dash_invulnerable = (from.flags & PLUMB_CHARACTER_DASH_VULNERABLE) == 0;
  return true;
}

PlumbCharacterDesc desc_to_c(const CharacterDesc& from) {
  PlumbCharacterDesc to{};
  copy_plain_options(from, to);
  to.id = to_c(from.id);
  to.position = to_c(from.position);
  to.layer = to_c(from.layer);
  to.mask = from.mask;
  to.flags = flag_if(from.step_over_dynamic, PLUMB_CHARACTER_STEP_OVER_DYNAMIC) |
             flag_if(!from.push_bodies, PLUMB_CHARACTER_NEVER_PUSHES) |
             flag_if(from.lock_z, PLUMB_CHARACTER_LOCK_Z) |
             flag_if(from.report_contacts, PLUMB_CHARACTER_REPORT_CONTACTS) |
             flag_if(!from.motor, PLUMB_CHARACTER_WITHOUT_MOTOR) |
             flag_if(!from.dash_invulnerable, PLUMB_CHARACTER_DASH_VULNERABLE);
  return to;
}

CharacterState state_from_c(const PlumbCharacterState& from) {
  return {
      .position = from_c(from.position),
      .velocity = from_c(from.velocity),
      .grounded = (from.flags & PLUMB_CHARACTER_IS_GROUNDED) != 0,
      .coyote = from.coyote,
      .jump_buffer = from.jump_buffer,
      .jumping = (from.flags & PLUMB_CHARACTER_IS_JUMPING) != 0,
      .dash_ticks = from.dash_ticks,
      .dash_cooldown = from.dash_cooldown,
      .dash_buffer = from.dash_buffer,
      .dash_x = from.dash_x,
      .dash_z = from.dash_z,
      .facing_x = from.facing_x,
      .facing_z = from.facing_z,
      .invulnerable = (from.flags & PLUMB_CHARACTER_IS_INVULNERABLE) != 0,
      .buttons = from.buttons,
      .ground_normal = from_c(from.ground_normal),
      .ground_body = BodyId{from.ground_body},
      .ground_position = from_c(from.ground_position),
      .ground_rotation = from_c(from.ground_rotation),
      .platform_velocity = from_c(from.platform_velocity),
      .dropping = (from.flags & PLUMB_CHARACTER_IS_DROPPING) != 0,
  };
}

PlumbCharacterState state_to_c(const CharacterState& from) {
  const uint32_t flags = flag_if(from.grounded, PLUMB_CHARACTER_IS_GROUNDED) |
                         flag_if(from.jumping, PLUMB_CHARACTER_IS_JUMPING) |
                         flag_if(from.invulnerable, PLUMB_CHARACTER_IS_INVULNERABLE) |
                         flag_if(from.dropping, PLUMB_CHARACTER_IS_DROPPING);
  return {0,
          flags,
          to_c(from.position),
          to_c(from.velocity),
          from.coyote,
          from.jump_buffer,
          from.dash_ticks,
          from.dash_cooldown,
          from.dash_buffer,
          from.dash_x,
          from.dash_z,
          from.facing_x,
          from.facing_z,
          from.buttons,
          to_c(from.ground_normal),
          to_c(from.ground_body),
          to_c(from.ground_position),
          to_c(from.ground_rotation),
          to_c(from.platform_velocity)};
}

}  // namespace

PlumbStatus plumb_character_desc_init(PlumbCharacterDesc* desc, uint32_t size, PlumbError* error) {
  Call call(error);
  call.write(desc_to_c({}), desc, size, "desc");
  return call.status();
}

PlumbStatus plumb_character_check(const PlumbCharacterDesc* desc, PlumbError* error) {
  Call call(error);
  CharacterDesc core;
  if (read_desc(call, desc, core, "desc")) call.accept(check_character(core));
  return call.status();
}

PlumbStatus plumb_character_add(PlumbWorld* world, const PlumbCharacterDesc* desc, PlumbBodyId* id,
                                PlumbError* error) {
  Call call(error);
  CharacterDesc core;
  if (call.can_plan(world) && read_desc(call, desc, core, "desc")) {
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
    call.write(desc_to_c(found.value()), options, "options");
  }
  return call.status();
}

PlumbStatus plumb_character_set_options(PlumbWorld* world, PlumbBodyId id,
                                        const PlumbCharacterDesc* options, PlumbError* error) {
  Call call(error);
  CharacterDesc core;
  if (call.is_live(world) && read_desc(call, options, core, "options")) {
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

PlumbStatus plumb_character_state_init(PlumbCharacterState* state, uint32_t size,
                                       PlumbError* error) {
  Call call(error);
  call.write(state_to_c({}), state, size, "state");
  return call.status();
}

PlumbStatus plumb_character_state(const PlumbWorld* world, PlumbBodyId id,
                                  PlumbCharacterState* state, PlumbError* error) {
  Call call(error);
  if (!call.is_live(world)) return call.status();
  if (const Result found = world->core.character_state(BodyId{id}); call.accept(found)) {
    call.write(state_to_c(found.value()), state, "state");
  }
  return call.status();
}

PlumbStatus plumb_character_set_state(PlumbWorld* world, PlumbBodyId id,
                                      const PlumbCharacterState* state, PlumbError* error) {
  Call call(error);
  PlumbCharacterState copy;
  if (call.is_live(world) && call.read(state, copy, "state") &&
      call.knows_flags(copy.flags, state_flags, "state flags")) {
    call.accept(world->core.set_character_state(BodyId{id}, state_from_c(copy)));
  }
  return call.status();
}
