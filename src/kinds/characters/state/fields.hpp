#pragma once

// The canonical fields of a character, for snapshots and the hash alike. See snapshot/fields.hpp.

#include "kinds/characters/state/records.hpp"

namespace plumb::characters {

/// A count, as the unsigned number that is stored.
inline unsigned& stored(int& count) { return reinterpret_cast<unsigned&>(count); }
inline const unsigned& stored(const int& count) { return reinterpret_cast<const unsigned&>(count); }

struct Character::Fields {
  static constexpr std::size_t least_bytes = 2;
  static constexpr const char* noun = "character";

  static BodyId body_of(const Character& one) { return one.options.id; }

  static void list(auto& field, auto&... one) {
    field("id", BodyId::None, one.options.id...);
    field("trail", {}, one.trail...);
    field("weight", 0, one.weight...);

    field("velocity", {}, one.state.velocity...);
    field("grounded", false, one.state.grounded...);
    field("coyote", 0, stored(one.state.coyote)...);
    field("jump_buffer", 0, stored(one.state.jump_buffer)...);
    field("jumping", false, one.state.jumping...);
    field("dash_ticks_left", 0, stored(one.state.dash_ticks)...);
    field("dash_cooldown", 0, stored(one.state.dash_cooldown)...);
    field("dash_buffer", 0, stored(one.state.dash_buffer)...);
    field("dash_x", 0, one.state.dash_x...);
    field("dash_z", 0, one.state.dash_z...);
    field("facing_x", 0, one.state.facing_x...);
    field("facing_z", -1, one.state.facing_z...);
    field("invulnerable", false, one.state.invulnerable...);
    field("buttons", 0, one.state.buttons...);
    field("ground_normal", {0, 1, 0}, one.state.ground_normal...);
    field("ground_body", BodyId::None, one.state.ground_body...);
    field("ground_position", {}, one.state.ground_position...);
    field("ground_rotation", {}, one.state.ground_rotation...);
    field("platform_velocity", {}, one.state.platform_velocity...);
    field("dropping", false, one.state.dropping...);

    field("offset", 0.02f, one.options.offset...);
    field("max_slope_climb", 45, one.options.max_slope_climb...);
    field("min_slope_slide", 50, one.options.min_slope_slide...);
    field("step_height", 0.35f, one.options.step_height...);
    field("step_width", 0.2f, one.options.step_width...);
    field("step_over_dynamic", false, one.options.step_over_dynamic...);
    field("snap_to_ground", 0.3f, one.options.snap_to_ground...);
    field("push_bodies", true, one.options.push_bodies...);
    field("mass", 80, one.options.mass...);
    field("push_force", 1000, one.options.push_force...);
    field("lock_z", false, one.options.lock_z...);
    field("report_contacts", false, one.options.report_contacts...);
    field("motor", true, one.options.motor...);
    field("max_speed", 6, one.options.max_speed...);
    field("ground_accel", 60, one.options.ground_accel...);
    field("ground_decel", 80, one.options.ground_decel...);
    field("air_accel", 18, one.options.air_accel...);
    field("air_decel", 4, one.options.air_decel...);
    field("jump_velocity", 7, one.options.jump_velocity...);
    field("jump_cut", 0.45f, one.options.jump_cut...);
    field("gravity_scale", 1, one.options.gravity_scale...);
    field("terminal_velocity", 40, one.options.terminal_velocity...);
    field("coyote_ticks", 5, stored(one.options.coyote_ticks)...);
    field("jump_buffer_ticks", 5, stored(one.options.jump_buffer_ticks)...);
    field("dash_ticks", 0, stored(one.options.dash_ticks)...);
    field("dash_speed", 18, one.options.dash_speed...);
    field("dash_cooldown_ticks", 30, stored(one.options.dash_cooldown_ticks)...);
    field("dash_buffer_ticks", 5, stored(one.options.dash_buffer_ticks)...);
    field("dash_invulnerable", true, one.options.dash_invulnerable...);
  }
};

}  // namespace plumb::characters
