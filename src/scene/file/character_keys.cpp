#include "scene/file/character_keys.hpp"

#include "plumb/limits.hpp"
#include "scene/file/fields.hpp"
#include "scene/file/physics_keys.hpp"
#include "scene/file/values.hpp"

namespace plumb::scene {
namespace {

constexpr Range slopes{0, 90};
constexpr Range speeds{0, limits::max_speed};

int as_ticks(const Value& value) {
  return static_cast<int>(as_whole_number(value, 0, limits::max_character_ticks));
}

void read_mover(Fields& fields, Character& character) {
  fields.read("radius", character.radius, as_number, sizes);
  fields.read("halfHeight", character.half_height, as_number, sizes);
  fields.read("offset", character.offset, as_number, lengths);
  fields.read("layer", character.layer, as_layer);
  fields.read("mask", character.mask, as_mask);
  fields.read("maxSlopeClimb", character.max_slope_climb, as_number, slopes);
  fields.read("minSlopeSlide", character.min_slope_slide, as_number, slopes);
  fields.read("stepHeight", character.step_height, as_number, lengths);
  fields.read("stepWidth", character.step_width, as_number, lengths);
  fields.read("stepOverDynamic", character.step_over_dynamic, as_boolean);
  fields.read("snapToGround", character.snap_to_ground, as_number, lengths);
  fields.read("pushBodies", character.push_bodies, as_boolean);
  fields.read("mass", character.mass, as_number, masses);
  fields.read("pushForce", character.push_force, as_number, amounts);
  fields.read("lockZ", character.lock_z, as_boolean);
  fields.read("reportContacts", character.report_contacts, as_boolean);
}

void read_motor(Fields& fields, Character& character) {
  fields.read("motor", character.motor, as_boolean);
  fields.read("maxSpeed", character.max_speed, as_number, speeds);
  fields.read("groundAccel", character.ground_accel, as_number, amounts);
  fields.read("groundDecel", character.ground_decel, as_number, amounts);
  fields.read("airAccel", character.air_accel, as_number, amounts);
  fields.read("airDecel", character.air_decel, as_number, amounts);
  fields.read("jumpVelocity", character.jump_velocity, as_number, speeds);
  fields.read("jumpCut", character.jump_cut, as_number, Range{0, 1});
  fields.read("gravityScale", character.gravity_scale, as_number, within(limits::max_coefficient));
  fields.read("terminalVelocity", character.terminal_velocity, as_number, speeds);
  fields.read("coyoteTicks", character.coyote_ticks, as_ticks);
  fields.read("jumpBufferTicks", character.jump_buffer_ticks, as_ticks);
  fields.read("dashTicks", character.dash_ticks, as_ticks);
  fields.read("dashSpeed", character.dash_speed, as_number, speeds);
  fields.read("dashCooldownTicks", character.dash_cooldown_ticks, as_ticks);
  fields.read("dashBufferTicks", character.dash_buffer_ticks, as_ticks);
  fields.read("dashInvulnerable", character.dash_invulnerable, as_boolean);
}

}  // namespace

Character as_character(const Value& value) {
  Character character;
  Fields fields(value, "a character");
  read_mover(fields, character);
  read_motor(fields, character);
  fields.read("userData", character.user_data, as_double);
  fields.read("id", character.id, as_id);
  fields.finish({{"position rotation scale name collider", "Move it to the entity."},
                 {"height capsule shape size",
                  R"(Write "radius" and "halfHeight". It is 2 × ("halfHeight" + "radius") tall.)"},
                 {"skin skinWidth", R"(Did you mean "offset"?)"},
                 {"slopeLimit maxSlopeAngle", R"(Did you mean "maxSlopeClimb", in degrees?)"},
                 {"stepOffset", R"(Did you mean "stepHeight"?)"},
                 {"moveSpeed walkSpeed runSpeed", R"(Did you mean "maxSpeed"?)"},
                 {"jumpHeight jumpSpeed jumpForce", R"(Did you mean "jumpVelocity", in m/s?)"},
                 {"coyoteTime", R"(Did you mean "coyoteTicks", a count of steps?)"},
                 {"gravity", R"(Write "gravityScale", or move it into "settings": {...}.)"}});
  return character;
}

}  // namespace plumb::scene
