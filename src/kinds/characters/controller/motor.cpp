#include "kinds/characters/controller/motor.hpp"

#include <algorithm>

#include "kinds/characters/mover/gaps.hpp"

namespace plumb::characters {
namespace {

Vec3 stick_of(const CharacterInput& input, bool lock_z) {
  if (!(abs(input.move_x) <= FLT_MAX && abs(input.move_z) <= FLT_MAX)) return {};
  const Vec3 stick = limited({input.move_x, 0, lock_z ? 0 : input.move_z}, 1);
  return length_squared(stick) > 1e-12f ? stick : Vec3{};
}

/// Fills a count, or runs it down. Returns whether it holds on this tick, which it does on the
/// tick that fills it and on `ticks` more.
bool keep_for(int& count, bool fill, int ticks) {
  const bool holds = fill || count > 0;
  count = fill ? ticks : std::max(count - 1, 0);
  return holds;
}

/// Returns whether one has begun.
bool start_dash(const CharacterDesc& options, CharacterState& state, bool wanted) {
  if (!wanted || options.dash_ticks == 0 || state.dash_ticks > 0 || state.dash_cooldown > 0) {
    return false;
  }
  state.dash_ticks = options.dash_ticks;
  state.dash_buffer = 0;
  state.dash_x = state.facing_x;
  state.dash_z = state.facing_z;
  return true;
}

/// Spends this tick, so that the state tells of those that are yet to come.
void count_dash_down(const CharacterDesc& options, CharacterState& state) {
  state.dash_cooldown =
      state.dash_ticks == 1 ? options.dash_cooldown_ticks : std::max(state.dash_cooldown - 1, 0);
  state.dash_ticks = std::max(state.dash_ticks - 1, 0);
  state.invulnerable = options.dash_invulnerable && state.dash_ticks > 0;
}

Vec3 accelerated(const CharacterDesc& options, bool grounded, const Vec3& horizontal,
                 const Vec3& stick, float dt) {
  const bool held = stick != Vec3{};
  const float ground_rate = held ? options.ground_accel : options.ground_decel;
  const float air_rate = held ? options.air_accel : options.air_decel;
  const float most = (grounded ? ground_rate : air_rate) * dt;
  const Vec3 target = stick * options.max_speed;
  const float distance = length(target - horizontal);
  return distance <= most ? target : horizontal + (target - horizontal) * (most / distance);
}

}  // namespace

Drive run_motor(const CharacterDesc& options, CharacterState& state, const CharacterInput& input,
                float gravity, float dt) {
  const std::uint32_t buttons = (input.jump ? CharacterState::jump_button : 0) |
                                (input.dash ? CharacterState::dash_button : 0);
  const std::uint32_t pressed = buttons & ~state.buttons;
  state.buttons = buttons;
  const bool wants_jump = keep_for(state.jump_buffer, (pressed & CharacterState::jump_button) != 0,
                                   options.jump_buffer_ticks);
  const bool wants_dash = keep_for(state.dash_buffer, (pressed & CharacterState::dash_button) != 0,
                                   options.dash_buffer_ticks);
  const bool may_jump = keep_for(state.coyote, state.grounded, options.coyote_ticks);
  // Games drop through with down and jump together, and that must not jump too.
  if (state.dropping) state.coyote = state.jump_buffer = 0;
  const Vec3 stick = stick_of(input, options.lock_z);
  if (stick != Vec3{}) {
    const Vec3 facing = flushed(normalized(stick));
    state.facing_x = facing.x;
    state.facing_z = facing.z;
  }

  Drive drive;
  drive.dashed = start_dash(options, state, wants_dash);
  const Vec3 own = state.grounded ? state.velocity : state.velocity - state.platform_velocity;
  float gain = 0;
  if (state.dash_ticks > 0) {
    drive.velocity = Vec3{state.dash_x, 0, state.dash_z} * options.dash_speed;
    drive.velocity.y = drive.dashed ? 0 : own.y;
  } else {
    const float falling = state.grounded ? 0 : state.velocity.y;
    const float pull = gravity * options.gravity_scale * dt;
    const float terminal = options.terminal_velocity;
    gain = clamp(pull, -terminal - falling, max(terminal - falling, 0.0f));
    drive.velocity = accelerated(options, state.grounded, horizontal_part(own), stick, dt);
    drive.velocity.y = own.y + gain;
  }
  count_dash_down(options, state);

  // While it is jumping, the speed is that at the start of the tick, as the jump set it. Otherwise
  // it is that at the end. It moves by the mean, and so reaches v² / 2g at any tick rate.
  float& upwards = drive.velocity.y;
  if (wants_jump && may_jump && !state.dropping) {
    state.coyote = state.jump_buffer = 0;
    state.jumping = drive.jumped = true;
    upwards = options.jump_velocity;
  } else if (state.jumping && (upwards <= 0 || !input.jump)) {
    state.jumping = false;
    upwards = (upwards > 0 ? upwards * options.jump_cut : upwards) + gain;
  }
  drive.rise = upwards + (state.jumping ? 0.5f : -0.5f) * gain;
  return drive;
}

}  // namespace plumb::characters
