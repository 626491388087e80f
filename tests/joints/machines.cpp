#include "joints/machines.hpp"

namespace plumb::testing {
namespace {

JointMotor random_motor(Random& random, JointKind kind) {
  JointMotor motor{.max_force = random.between(1, 100)};
  if (kind == JointKind::Ball) {
    motor.angular_velocity = random.vector(-2, 2);
  } else {
    motor.velocity = random.between(-1, 1);
  }
  if (random.chance(0.5f)) return motor;
  motor.stiffness = random.between(1, 300);
  motor.damping = random.between(0, 5);
  if (kind == JointKind::Ball) {
    motor.rotation = random.rotation();
  } else {
    motor.position = random.between(-1, 1);
  }
  return motor;
}

bool takes_motor(JointKind kind) { return kind >= JointKind::Ball && kind <= JointKind::Slider; }

template <class Id>
Id pick(Random& random, const std::vector<Id>& ids) {
  return ids[random.below(ids.size())];
}

}  // namespace

JointDesc random_joint(Random& random, const World& world, BodyId a, BodyId b) {
  JointDesc desc{.kind = static_cast<JointKind>(random.below(6)), .a = a, .b = b};
  if (random.chance(0.3f)) desc.kind = JointKind::Ball;
  desc.axis = random.direction();
  desc.collide = random.chance(0.3f);
  if (random.chance(0.1f)) desc.break_force = random.between(10, 300);
  if (random.chance(0.1f)) desc.break_torque = random.between(10, 300);
  if (desc.kind >= JointKind::Spring) {
    desc.anchor_b = random.vector(-0.2f, 0.2f);
    if (desc.kind == JointKind::Spring) desc.stiffness = random.between(50, 5000);
    return desc;
  }
  desc.at = (Vec3(world.position(a).value()) + Vec3(world.position(b).value())) * 0.5f;
  if (!takes_motor(desc.kind)) return desc;
  if (desc.kind == JointKind::Slider || random.chance(0.3f)) desc.limits = {-0.4f, 0.6f};
  if (random.chance(0.3f)) desc.motor = random_motor(random, desc.kind);
  if (random.chance(0.3f)) desc.friction = random.between(0, 3);
  if (desc.kind == JointKind::Ball && random.chance(0.3f)) desc.cone_limit = 0.7f;
  return desc;
}

World make_machines(const WorldSettings& settings, int count) {
  Random random(7);
  World world = World::create(settings).value();
  world.add_static_box({100, 0.5f, 100}, {0, -0.5f, 0}).value();
  std::vector<BodyId> bodies;
  for (const BodyType type : {BodyType::Dynamic, BodyType::Kinematic, BodyType::Static}) {
    bodies.push_back(world
                         .add_body({.type = type,
                                    .shape = Sphere{0.4f},
                                    .position = {6 * static_cast<float>(bodies.size()), 3, 0},
                                    .angular_velocity = {0, 0.5f, 0},
                                    .mass = 20.0f})
                         .value());
  }
  for (int index = 0; index < count; ++index) {
    const BodyId parent = index < 20 ? bodies[0] : pick(random, bodies);
    BodyDesc desc{.shape = Box{random.vector(0.1f, 0.2f)}, .mass = random.between(1, 3)};
    desc.position = world.position(parent).value() + random.direction() * 1.2f;
    desc.position.y = max(desc.position.y, 0.4f);
    desc.rotation = random.rotation();
    desc.lock_translation.z = random.chance(0.05f);
    desc.lock_rotation.x = random.chance(0.05f);
    const BodyId body = world.add_body(desc).value();
    const bool swapped = random.chance(0.3f);
    if (index < 20 || random.chance(0.95f)) {
      world.add_joint(random_joint(random, world, swapped ? body : parent, swapped ? parent : body))
          .value();
    }
    bodies.push_back(body);
  }
  return world;
}

std::vector<JointDesc> weave_net(World& world, const Vec3& corner) {
  constexpr int side = 22;
  Random random(8);
  std::vector<BodyId> knots;
  std::vector<JointDesc> joints;
  for (int index = 0; index < side * side; ++index) {
    const int row = index / side;
    const int column = index % side;
    const bool on_rim = row % (side - 1) == 0 || column % (side - 1) == 0;
    const Vec3 position =
        corner + Vec3{static_cast<float>(column), 0, static_cast<float>(row)} * 0.5f;
    knots.push_back(world
                        .add_body({.type = on_rim ? BodyType::Static : BodyType::Dynamic,
                                   .shape = Sphere{0.2f},
                                   .position = position,
                                   .mass = 1.0f})
                        .value());
    if (row == 0 || column == 0) continue;
    for (const BodyId other : {knots[index - 1], knots[index - side]}) {
      JointDesc desc = random_joint(random, world, other, knots[index]);
      if (!desc.at)
        desc = {.kind = JointKind::Ball,
                .a = desc.a,
                .b = desc.b,
                .at = (position + Vec3(world.position(other).value())) * 0.5f};
      desc.break_force = desc.break_torque = std::nullopt;
      world.add_joint(desc).value();
      joints.push_back(desc);
    }
  }
  return joints;
}

void add_even_chains(World& world, const Vec3& corner) {
  Random random(9);
  for (int chain = 0; chain < 20; ++chain) {
    Vec3 position = corner + Vec3{0, 0, 4 * static_cast<float>(chain)};
    const BodyType first = chain % 4 == 0 ? BodyType::Dynamic : BodyType::Static;
    BodyId last =
        world.add_body({.type = first, .shape = Sphere{0.1f}, .position = position, .mass = 1.0f})
            .value();
    for (int link = 0; link <= 3 * (chain % 3); ++link) {
      position.x += 0.5f;
      const BodyId next = world
                              .add_body({.shape = Sphere{0.15f},
                                         .position = position,
                                         .linear_velocity = random.direction(),
                                         .mass = random.between(1, 2)})
                              .value();
      const bool swapped = random.chance(0.5f);
      world
          .add_joint({.kind = JointKind::Ball,
                      .a = swapped ? next : last,
                      .b = swapped ? last : next,
                      .at = position - Vec3{0.25f, 0, 0}})
          .value();
      last = next;
    }
  }
}

std::vector<Event> play_machines(World& world) {
  Random random(world.tick());
  const JointId joint = pick(random, world.joint_ids());
  const JointState state = world.joint_state(joint).value();
  const BodyId body = pick(random, world.body_ids());
  switch (random.below(12)) {
    case 0: world.remove_joint(joint); break;
    case 1: world.add_joint(random_joint(random, world, state.b, state.a)).value(); break;
    case 2: world.set_body_type(state.b, static_cast<BodyType>(random.below(3))).value(); break;
    case 3: world.set_enabled(state.b, !world.is_enabled(state.b).value()).value(); break;
    case 4: world.set_shape(state.b, Capsule{0.1f, 0.15f}).value(); break;
    case 5: world.sleep(body).value(); break;
    case 6:
      if (body > BodyId{4}) world.remove_body(body).value();
      break;
    default:
      if (!takes_motor(state.kind)) break;
      world.set_joint_motor(joint, {}).value();
      if (random.chance(0.5f))
        world.set_joint_motor(joint, random_motor(random, state.kind)).value();
  }
  const std::span<const Event> events = world.step().events;
  return {events.begin(), events.end()};
}

}  // namespace plumb::testing
