#pragma once

// The canonical fields of a character, for snapshots and their diff. See snapshot/fields.hpp.

#include "kinds/characters/state/records.hpp"

namespace plumb::characters {

struct Character::Fields {
  static constexpr std::size_t least_bytes = 2;
  static constexpr const char* noun = "character";

  static BodyId body_of(const Character& one) { return one.options.id; }

  static void list(auto& field, auto&... each) {
    // <generated character>
    field("id", BodyId::None, each.options.id...);
    field("trail", {}, each.trail...);
    field("weight", 0, each.weight...);
    field("velocity", {}, each.state.velocity...);
    field("grounded", false, each.state.grounded...);
    field("coyote", 0, each.state.coyote...);
    field("jump_buffer", 0, each.state.jump_buffer...);
    field("jumping", false, each.state.jumping...);
    field("dash_ticks_left", 0, each.state.dash_ticks...);
    field("dash_cooldown", 0, each.state.dash_cooldown...);
    field("dash_buffer", 0, each.state.dash_buffer...);
    field("dash_x", 0, each.state.dash_x...);
    field("dash_z", 0, each.state.dash_z...);
    field("facing_x", 0, each.state.facing_x...);
    field("facing_z", -1, each.state.facing_z...);
    field("invulnerable", false, each.state.invulnerable...);
    field("buttons", 0, each.state.buttons...);
    field("ground_normal", {0, 1, 0}, each.state.ground_normal...);
    field("ground_body", BodyId::None, each.state.ground_body...);
    field("ground_position", {}, each.state.ground_position...);
    field("ground_rotation", {}, each.state.ground_rotation...);
    field("platform_velocity", {}, each.state.platform_velocity...);
    field("dropping", false, each.state.dropping...);
    field("offset", 0.02f, each.options.offset...);
    field("max_slope_climb", 45, each.options.max_slope_climb...);
    field("min_slope_slide", 50, each.options.min_slope_slide...);
    field("step_height", 0.35f, each.options.step_height...);
    field("step_width", 0.2f, each.options.step_width...);
    field("step_over_dynamic", false, each.options.step_over_dynamic...);
    field("snap_to_ground", 0.3f, each.options.snap_to_ground...);
    field("push_bodies", true, each.options.push_bodies...);
    field("mass", 80, each.options.mass...);
    field("push_force", 1000, each.options.push_force...);
    field("lock_z", false, each.options.lock_z...);
    field("report_contacts", false, each.options.report_contacts...);
    field("motor", true, each.options.motor...);
    field("max_speed", 6, each.options.max_speed...);
    field("ground_accel", 60, each.options.ground_accel...);
    field("ground_decel", 80, each.options.ground_decel...);
    field("air_accel", 18, each.options.air_accel...);
    field("air_decel", 4, each.options.air_decel...);
    field("jump_velocity", 7, each.options.jump_velocity...);
    field("jump_cut", 0.45f, each.options.jump_cut...);
    field("gravity_scale", 1, each.options.gravity_scale...);
    field("terminal_velocity", 40, each.options.terminal_velocity...);
    field("coyote_ticks", 5, each.options.coyote_ticks...);
    field("jump_buffer_ticks", 5, each.options.jump_buffer_ticks...);
    field("dash_ticks", 0, each.options.dash_ticks...);
    field("dash_speed", 18, each.options.dash_speed...);
    field("dash_cooldown_ticks", 30, each.options.dash_cooldown_ticks...);
    field("dash_buffer_ticks", 5, each.options.dash_buffer_ticks...);
    field("dash_invulnerable", true, each.options.dash_invulnerable...);
    // </generated>
  }
};

}  // namespace plumb::characters
