#pragma once

// One draw per statement: the order of a call's arguments differs between compilers.

#include <algorithm>

#include "plumb/plumb.hpp"
#include "support/random.hpp"

namespace plumb::testing {

/// One of a few clouds, so that bodies share hulls.
inline ConvexHull random_rock(Random& random) {
  Random points(random.below(6));
  ConvexHull rock;
  for (int count = 0; count < 14; ++count) rock.points.push_back(points.direction() * 0.45f);
  return rock;
}

template <class Variant>
Variant random_convex(Random& random) {
  switch (random.below(4)) {
    case 0: return Box{random.vector(0.15f, 0.4f)};
    case 1: return Sphere{random.between(0.2f, 0.4f)};
    case 2: return Capsule{random.between(0.1f, 0.3f), random.between(0.12f, 0.22f)};
    default: return random_rock(random);
  }
}

inline Shape random_shape(Random& random) {
  if (!random.chance(0.15f)) return random_convex<Shape>(random);
  Compound compound;
  for (std::uint32_t left = 2 + random.below(3); left > 0; --left) {
    compound.parts.push_back({.shape = random_convex<PartShape>(random),
                              .position = random.vector(-0.3f, 0.3f),
                              .rotation = random.rotation(),
                              .density = random.between(0.5f, 3)});
  }
  return compound;
}

/// A dynamic body that now and then uses each option.
inline BodyDesc random_body(Random& random, Vec3 position) {
  BodyDesc desc{.shape = random_shape(random), .position = position, .rotation = random.rotation()};
  desc.linear_velocity = random.vector(-2, 2);
  desc.angular_velocity = random.vector(-4, 4);
  desc.friction = random.between(0, 1);
  desc.user_data = random.between(0, 100);
  if (random.chance(0.2f)) desc.restitution = random.between(0, 1);
  if (random.chance(0.2f)) desc.mass = random.between(0.1f, 5);
  if (random.chance(0.2f)) desc.linear_damping = random.between(0, 1);
  if (random.chance(0.2f)) desc.angular_damping = random.between(0, 1);
  if (random.chance(0.1f)) desc.gravity_scale = random.between(0, 2);
  if (random.chance(0.1f)) desc.friction_rule = CombineRule::Multiply;
  if (random.chance(0.1f)) desc.restitution_rule = CombineRule::Max;
  if (random.chance(0.1f)) desc.layer = Layer::Debris;
  if (random.chance(0.1f)) desc.mask = layer_mask(Layer::Level, Layer::Prop);
  if (random.chance(0.05f)) desc.center_of_mass = random.vector(-0.1f, 0.1f);
  if (random.chance(0.05f)) desc.inertia = random.vector(0.02f, 0.04f);
  if (random.chance(0.05f)) desc.lock_translation.z = true;
  if (random.chance(0.1f)) desc.lock_rotation = {random.chance(0.5f), true, random.chance(0.5f)};
  desc.ccd = random.chance(0.1f);
  desc.can_sleep = !random.chance(0.02f);
  return desc;
}

/// Makes one call that changes the world, on one of its bodies from `first_id` up. The call may be
/// refused, as one on a removed body is.
inline void random_call(World& world, Random& random, std::uint32_t first_id) {
  const std::uint32_t last_id = static_cast<std::uint32_t>(world.body_ids().back());
  const auto id =
      static_cast<BodyId>(first_id + random.below(std::max(last_id, first_id) - first_id + 1));
  const Vec3 place = random.vector(-3, 3) + Vec3{0, 3.3f, 0};
  const Vec3 push = random.vector(-2, 2);
  const Quat turn = random.rotation();
  switch (random.below(18)) {
    case 0:
    case 1: world.add_body(random_body(random, place)); break;
    case 2: {
      BodyDesc desc = random_body(random, {place.x, 0.3f, place.z});
      desc.type = random.chance(0.5f) ? BodyType::Static : BodyType::Kinematic;
      desc.linear_velocity.y = 0;
      if (random.chance(0.2f)) desc.id = static_cast<BodyId>(last_id + 3);
      world.add_body(desc);
      break;
    }
    case 3:
    case 4: world.remove_body(id); break;
    case 5: world.set_position(id, place); break;
    case 6: world.set_rotation(id, turn); break;
    case 7: world.set_linear_velocity(id, push); break;
    case 8: world.set_angular_velocity(id, push); break;
    case 9: world.set_body_state(id, {place, turn, push, -push, random.chance(0.5f)}); break;
    case 10:
      if (world.has(id))
        world.set_kinematic_target(id, world.position(id).value() + push * 0.1f, turn);
      break;
    case 11: random.chance(0.5f) ? world.wake(id) : world.sleep(id); break;
    case 12: world.apply_impulse(id, push * 0.2f, place); break;
    case 13: world.apply_angular_impulse(id, push * 0.05f); break;
    case 14: world.apply_force(id, push * 5, place); break;
    case 15: world.apply_torque(id, push); break;
    case 16: world.apply_knockback(id, place, 3, {.lift = 2}); break;
    default:
      if (random.chance(0.1f)) world.set_gravity({push.x * 0.2f, -10, push.z * 0.2f});
      break;
  }
}

}  // namespace plumb::testing
