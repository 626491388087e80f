#include "kinds/characters/controller/pushing.hpp"

#include "dynamics/inertia.hpp"
#include "kinds/characters/tuning.hpp"
#include "plumb/limits.hpp"

namespace plumb::characters {
namespace {

float shared_mass(const CharacterDesc& options, const PushPoint& at) {
  return 1 / (at.mobility() + 1 / options.mass);
}

}  // namespace

PushPoint::PushPoint(const Bodies& bodies, Slot body, const Position& point, const Vec3& direction)
    : body_(body),
      direction_(direction),
      lever_(cross(point - bodies.pose[body].center, direction)),
      linear_(scaled(bodies.mass[body].inverse_mass, direction)),
      angular_(dynamics::world_inverse_inertia(bodies.mass[body], bodies.pose[body].rotation) *
               lever_),
      mobility_(clamp(dot(direction, linear_) + dot(lever_, angular_), 0.0f, 1e30f)) {}

void PushPoint::apply_impulse(Bodies& bodies, float impulse) const {
  BodyMotion& motion = bodies.motion.edit(body_);
  motion.velocity = limited(motion.velocity + linear_ * impulse, limits::max_speed);
  motion.angular_velocity = limited(motion.angular_velocity + angular_ * impulse, limits::max_spin);
}

void PushPoint::apply_force(Bodies& bodies, float force) const {
  bodies.status.edit(body_).loaded = true;
  BodyLoad& load = bodies.load.edit(body_);
  load.force = limited(load.force + direction_ * force, 2 * limits::max_force);
  load.torque = limited(load.torque + lever_ * force, 2 * limits::max_force);
}

float push_impulse(const CharacterDesc& options, const PushPoint& at, float closing_speed,
                   float dt) {
  return clamp(closing_speed * shared_mass(options, at), 0.0f, options.push_force * dt);
}

// The force is m (g − a), where a depends on the force. Taken outright, that would shake any ground
// lighter than the character. So each step goes only as far towards it as is right for a free body.
float pressing_weight(const Character& character, const PushPoint& at, float gravity,
                      float sinking) {
  const CharacterDesc& options = character.options;
  const float shortfall =
      -gravity * options.gravity_scale - sinking - character.weight / options.mass;
  const float most =
      min(options.push_force, tuning::max_weight_acceleration / max(at.mobility(), 1e-30f));
  return flushed(clamp(character.weight + shared_mass(options, at) * shortfall, 0.0f, most));
}

}  // namespace plumb::characters
