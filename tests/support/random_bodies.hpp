#pragma once

// One draw per statement: the order of a call's arguments differs between compilers.

#include <algorithm>

#include "support/random_shapes.hpp"

namespace plumb::testing {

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
  desc.sensor = random.chance(0.04f);
  desc.one_way = random.chance(0.05f);
  desc.enabled = !random.chance(0.02f);
  if (random.chance(0.1f)) desc.rolling_resistance = random.between(0, 0.2f);
  if (random.chance(0.05f)) desc.surface_velocity = random.vector(-1, 1);
  if (random.chance(0.1f)) desc.group = 1 + random.below(2);
  if (random.chance(0.01f)) desc.shape = NoShape{};
  return desc;
}

inline CompoundPart random_part(Random& random, float spread) {
  CompoundPart part{.shape = random_convex<PartShape>(random),
                    .position = random.vector(-spread, spread),
                    .rotation = random.rotation()};
  if (random.chance(0.3f)) part.density = random.between(0.5f, 3);
  if (random.chance(0.1f)) part.sensor = true;
  if (random.chance(0.2f)) part.user_data = random.between(0, 9);
  part.enabled = !random.chance(0.1f);
  return part;
}

/// Adds, changes or removes one of a body's parts, which lie within `spread` of its origin.
inline void random_part_call(World& world, Random& random, BodyId id, float spread) {
  const std::vector<std::uint32_t> numbers = world.colliders(id).value();
  const CompoundPart part = random_part(random, spread);
  if (numbers.empty() || random.chance(0.3f)) {
    world.add_collider(id, part);
    return;
  }
  const std::uint32_t number = numbers[random.below(static_cast<std::uint32_t>(numbers.size()))];
  switch (random.below(9)) {
    case 0:
      world.set_collider(id, number, {.position = part.position, .rotation = part.rotation});
      break;
    case 1: world.set_collider(id, number, {.shape = part.shape}); break;
    case 2: world.set_collider(id, number, {.enabled = random.chance(0.6f)}); break;
    case 3: world.set_collider(id, number, {.sensor = random.chance(0.3f)}); break;
    case 4:
      world.set_collider(id, number, {.density = part.density, .user_data = part.user_data});
      break;
    default: world.remove_collider(id, number); break;
  }
}

inline void set_random_options(World& world, Random& random, BodyId id) {
  const BodyDesc desc = random_body(random, {});
  world.set_body_options(id, {.mass = desc.mass,
                              .linear_damping = desc.linear_damping,
                              .gravity_scale = desc.gravity_scale,
                              .ccd = desc.ccd,
                              .lock_translation = desc.lock_translation,
                              .lock_rotation = desc.lock_rotation,
                              .center_of_mass = desc.center_of_mass,
                              .inertia = desc.inertia,
                              .user_data = desc.user_data,
                              .one_way = desc.one_way,
                              .group = desc.group});
}

inline JointMotor random_motor(Random& random, JointKind kind) {
  JointMotor motor{.max_force = random.between(0.1f, 5)};
  const bool servo = random.chance(0.5f);
  if (servo) {
    motor.stiffness = random.between(0.1f, 5);
    motor.damping = random.between(0, 0.5f);
  }
  if (kind == JointKind::Ball) {
    if (servo) motor.rotation = random.rotation();
    if (!servo) motor.angular_velocity = random.vector(-2, 2);
  } else {
    if (servo) motor.position = random.between(-1, 1);
    if (!servo) motor.velocity = random.between(-2, 2);
  }
  return motor;
}

/// A joint of any kind that holds where the two bodies are, and now and then uses each option.
inline JointDesc random_joint(const World& world, Random& random, BodyId a, BodyId b) {
  JointDesc desc{.kind = static_cast<JointKind>(random.below(6)), .a = a, .b = b};
  desc.collide = random.chance(0.5f);
  if (random.chance(0.3f)) desc.break_force = random.between(1, 30);
  if (desc.kind == JointKind::Spring) {
    desc.stiffness = random.between(1, 50);
    desc.damping = random.between(0, 1);
  }
  if (desc.kind >= JointKind::Spring) return desc;
  desc.at =
      world.position(a).value() + (world.position(b).value() - world.position(a).value()) * 0.5f;
  if (desc.kind == JointKind::Fixed) return desc;
  desc.axis = random.direction();
  if (random.chance(0.4f)) desc.limits = {random.between(-1, 0), random.between(0, 1)};
  if (random.chance(0.4f)) desc.motor = random_motor(random, desc.kind);
  if (random.chance(0.3f)) desc.friction = random.between(0, 0.5f);
  if (desc.kind == JointKind::Ball && random.chance(0.4f))
    desc.cone_limit = random.between(0.2f, 2);
  return desc;
}

/// Changes what a body is, or what holds it.
inline void random_remake(World& world, Random& random, BodyId id, BodyId other) {
  const auto joint = static_cast<JointId>(1 + random.below(12));
  switch (random.below(16)) {
    case 12: set_random_options(world, random, id); break;
    case 13:
    case 14:
    case 15:
      if (world.has(id)) random_part_call(world, random, id, 0.3f);
      break;
    case 0: world.set_body_type(id, static_cast<BodyType>(random.below(5) % 3)); break;
    case 1: world.set_shape(id, random_shape(random)); break;
    case 2: world.set_material(id, {.density = random.between(0.5f, 3)}); break;
    case 3: {
      const float share = static_cast<float>(random.below(3)) / 2;
      world.set_material(id, {.friction = random.between(0, 1),
                              .restitution = share / 2,
                              .rolling_resistance = share / 10,
                              .surface_velocity = Vec3{share, 0, 0}});
      break;
    }
    case 4: {
      const LayerMask mask = random.chance(0.3f) ? layer_mask(Layer::Level) : all_layers;
      world.set_layers(id, Layer::Prop, mask, random.below(2));
      break;
    }
    case 5: world.set_enabled(id, random.chance(0.6f)); break;
    case 6: world.set_pair_ignored(id, other, random.chance(0.7f)); break;
    case 7: {
      const Shape shape = random.chance(0.5f) ? Shape(Box{{1, 1, 2}}) : random_shape(random);
      world.add_trigger(shape, random.vector(-2, 2));
      break;
    }
    case 8: world.remove_joint(joint); break;
    case 9:
      if (const Result<JointState> state = world.joint_state(joint)) {
        world.set_joint_motor(joint, random_motor(random, state->kind));
        world.set_joint_limits(joint, JointLimits{-0.5f, random.between(0, 1)});
      }
      break;
    default:
      if (world.has(id) && world.has(other))
        world.add_joint(random_joint(world, random, id, other));
      break;
  }
}

/// Makes one call that changes the world, on one of its bodies from `first_id` up. The call may be
/// refused, as one on a removed body is.
inline void random_call(World& world, Random& random, std::uint32_t first_id) {
  const std::uint32_t last_id = static_cast<std::uint32_t>(world.body_ids().back());
  const std::uint32_t id_count = std::max(last_id, first_id) - first_id + 1;
  const auto id = static_cast<BodyId>(first_id + random.below(id_count));
  const auto other = static_cast<BodyId>(first_id + random.below(id_count));
  if (random.chance(0.35f)) return random_remake(world, random, id, other);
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
    case 14: world.apply_force(id, push * 5, place, {.wake = random.chance(0.5f)}); break;
    case 15: world.apply_torque(id, push); break;
    case 16: world.apply_knockback(id, place, 3, {.lift = 2}); break;
    default:
      if (random.chance(0.1f)) world.set_gravity({push.x * 0.2f, -10, push.z * 0.2f});
      break;
  }
}

}  // namespace plumb::testing
