#include "kinds/characters/state/checks.hpp"

#include "math/vector.hpp"
#include "plumb/limits.hpp"
#include "state/tuning.hpp"

namespace plumb::characters {
namespace {

template <class Record, class Value>
struct Range {
  const char* name;
  Value Record::* field;
  Value low;
  Value high;
};

/// A vector that was scaled to a length may end a few last bits above it.
constexpr float rounding = 1.001f;

using Desc = CharacterDesc;
using Motion = CharacterState;

constexpr Range<Desc, float> option_numbers[] = {
    {"offset", &Desc::offset, 0, limits::max_coordinate},
    {"max_slope_climb", &Desc::max_slope_climb, 0, 90},
    {"min_slope_slide", &Desc::min_slope_slide, 0, 90},
    {"step_height", &Desc::step_height, 0, limits::max_coordinate},
    {"step_width", &Desc::step_width, 0, limits::max_coordinate},
    {"snap_to_ground", &Desc::snap_to_ground, 0, limits::max_coordinate},
    {"mass", &Desc::mass, limits::min_mass, limits::max_mass},
    {"push_force", &Desc::push_force, 0, limits::max_force},
    {"max_speed", &Desc::max_speed, 0, limits::max_speed},
    {"ground_accel", &Desc::ground_accel, 0, limits::max_force},
    {"ground_decel", &Desc::ground_decel, 0, limits::max_force},
    {"air_accel", &Desc::air_accel, 0, limits::max_force},
    {"air_decel", &Desc::air_decel, 0, limits::max_force},
    {"jump_velocity", &Desc::jump_velocity, 0, limits::max_speed},
    {"jump_cut", &Desc::jump_cut, 0, 1},
    {"gravity_scale", &Desc::gravity_scale, -limits::max_coefficient, limits::max_coefficient},
    {"terminal_velocity", &Desc::terminal_velocity, 0, limits::max_speed},
    {"dash_speed", &Desc::dash_speed, 0, limits::max_speed},
};

constexpr Range<Desc, int> option_counts[] = {
    {"coyote_ticks", &Desc::coyote_ticks, 0, limits::max_character_ticks},
    {"jump_buffer_ticks", &Desc::jump_buffer_ticks, 0, limits::max_character_ticks},
    {"dash_ticks", &Desc::dash_ticks, 0, limits::max_character_ticks},
    {"dash_cooldown_ticks", &Desc::dash_cooldown_ticks, 0, limits::max_character_ticks},
    {"dash_buffer_ticks", &Desc::dash_buffer_ticks, 0, limits::max_character_ticks},
};

constexpr Range<Motion, float> state_numbers[] = {
    {"dash_x", &Motion::dash_x, -rounding, rounding},
    {"dash_z", &Motion::dash_z, -rounding, rounding},
    {"facing_x", &Motion::facing_x, -rounding, rounding},
    {"facing_z", &Motion::facing_z, -rounding, rounding},
};

constexpr Range<Motion, int> state_counts[] = {
    {"coyote", &Motion::coyote, 0, limits::max_character_ticks},
    {"jump_buffer", &Motion::jump_buffer, 0, limits::max_character_ticks},
    {"dash_ticks", &Motion::dash_ticks, 0, limits::max_character_ticks},
    {"dash_cooldown", &Motion::dash_cooldown, 0, limits::max_character_ticks},
    {"dash_buffer", &Motion::dash_buffer, 0, limits::max_character_ticks},
};

template <class Record, class Ranges>
void check_ranges(Check& check, const Record& record, const Ranges& ranges) {
  for (const auto& range : ranges) {
    check.number(range.name, record.*range.field, range.low, range.high);
  }
}

/// A little under the cosine, so that a slope of just that angle passes, and never a wall's 0.
float least_normal_y(float degrees) {
  return max(static_cast<float>(cos(double{degrees * (pi / 180)})) - 1e-4f, 0.02f);
}

}  // namespace

void check_size(Check& check, float half_height, float radius) {
  check.number("half_height", half_height, limits::min_size, limits::max_coordinate)
      .number("radius", radius, limits::min_size, limits::max_coordinate);
}

void check_options(Check& check, const CharacterDesc& options) {
  check_size(check, options.half_height, options.radius);
  check_ranges(check, options, option_numbers);
  check_ranges(check, options, option_counts);
  check.number("user_data", options.user_data, -DBL_MAX, DBL_MAX);
}

void check_state(Check& check, const CharacterState& state) {
  check_ranges(check, state, state_numbers);
  check_ranges(check, state, state_counts);
  check.vector("velocity", state.velocity, limits::max_speed * rounding)
      .number("buttons", state.buttons, 0, Motion::jump_button | Motion::dash_button)
      .vector("ground_normal", state.ground_normal, rounding)
      .vector("ground_position", state.ground_position, tuning::world_edge)
      .rotation("ground_rotation", state.ground_rotation)
      .vector("platform_velocity", state.platform_velocity, limits::max_speed * rounding);
}

void adopt_options(Character& character, const CharacterDesc& options) {
  Desc& own = character.options;
  const BodyId id = own.id;
  own = options;
  own.id = id;
  for (const auto& range : option_numbers) own.*range.field = flushed(own.*range.field);
  const float climb = own.max_slope_climb;
  character.slopes = {least_normal_y(climb), least_normal_y(own.min_slope_slide),
                      least_normal_y(0.5f * climb)};
}

void adopt_state(Character& character, const CharacterState& state) {
  Motion& own = character.state;
  own = state;
  for (const auto& range : state_numbers) own.*range.field = flushed(own.*range.field);
  for (Vec3* vector :
       {&own.velocity, &own.ground_normal, &own.ground_position, &own.platform_velocity}) {
    *vector = flushed(*vector);
  }
  own.ground_rotation = unit_rotation(own.ground_rotation);
  if (!own.grounded) own.ground_body = BodyId::None;
}

}  // namespace plumb::characters
