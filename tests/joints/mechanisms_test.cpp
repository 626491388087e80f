// Mechanisms whose parts differ widely in mass, and bodies that are welded into one.

#include <algorithm>

#include "behaviour/momentum.hpp"
#include "joints/rig.hpp"

namespace plumb::testing::mechanisms_test {
namespace {

constexpr std::array<float, 3> mass_ratios{1, 100, 10'000};

/// A rig of boxes that knows its energy and its gaps.
class Machine : public Rig {
 public:
  explicit Machine(const WorldSettings& settings)
      : Rig(sleepless(settings)), gravity_(settings.gravity) {}

  BodyId add_box(const Vec3& half, const Vec3& position, float mass, const Quat& rotation = {},
                 bool solid = false) {
    const BodyDesc desc{
        .shape = Box{half}, .position = position, .rotation = rotation, .mass = mass};
    parts_.push_back({solid ? add(desc) : add_part(desc), box_inertia(half, mass)});
    return parts_.back().id;
  }

  /// A bar in the XY plane, a tenth as thick as it is long.
  BodyId add_bar(const Vec3& from, const Vec3& to, float mass) {
    const float half = length(to - from) / 2;
    const Quat lying =
        rotation_about(z_axis, static_cast<float>(atan2(to.y - from.y, to.x - from.x)));
    return add_box({half, half / 10, half / 10}, (from + to) * 0.5f, mass, lying);
  }

  JointId tie(const JointDesc& desc) {
    if (desc.kind < JointKind::Slider) pins_.push_back(pin(desc.a, desc.b, *desc.at));
    return join(desc);
  }

  /// Sets all parts turning as one body about the origin.
  void spin(const Vec3& spin) {
    for (const Spinner& part : parts_) {
      const Pose now = pose(part.id);
      set_body_state(part.id, {now.position, now.rotation, cross(spin, Vec3(now.position)), spin})
          .value();
    }
  }

  Momentum momentum() const { return momentum_of(*this, parts_); }
  float energy() const {
    float total = momentum().energy;
    for (const Spinner& part : parts_)
      total -= mass(part.id).value() * dot(gravity_, Vec3(pose(part.id).position));
    return total;
  }
  float widest_gap() const { return Rig::widest_gap(pins_); }

 private:
  Vec3 gravity_;
  std::vector<Spinner> parts_;
  std::vector<Pin> pins_;
};

TEST(Welds, MakeARotorTurnAsOneBodyAfterABlow) {
  for (const auto& [ratio, tick_rate] : combinations(mass_ratios, tick_rates)) {
    for (const auto& [size, blades] : {std::pair{0.05f, 3}, {1, 4}, {20, 9}}) {
      SCOPED_TRACE(label(ratio, tick_rate, size));
      Machine rotor(weightless(tick_rate));
      const BodyId hub = rotor.add_box(splat(0.2f * size), {}, 1);
      BodyId blade = hub;
      for (int index = 0; index < blades; ++index) {
        const Vec3 out = rotate(
            rotation_about(z_axis, 2 * pi * static_cast<float>(index) / static_cast<float>(blades)),
            x_axis * size);
        blade = rotor.add_bar(out * 0.2f, out * 2, ratio);
        rotor.tie({.a = hub, .b = blade, .at = out * 0.2f});
      }
      rotor.apply_impulse(blade, Vec3{0.3f, 2, 1} * (ratio * size)).value();
      const Momentum blow = rotor.momentum();
      rotor.run_ticks(1);
      const float energy = rotor.energy();
      EXPECT_LT(energy, blow.energy);
      rotor.watch(3, [&] {
        ASSERT_NEAR(rotor.energy(), energy, 0.005f * energy);
        ASSERT_LT(rotor.widest_gap(), 1e-4f * size);
        ASSERT_TRUE(
            is_near(rotor.state(hub).angular_velocity, rotor.state(blade).angular_velocity, 1e-3f));
      });
      EXPECT_TRUE(is_near(rotor.momentum().angular, blow.angular, 0.005f * length(blow.angular)));
    }
  }
}

TEST(Welds, LeaveNoContactsAmongBlocksThatTouchOrOverlap) {
  for (const auto& [size, tick_rate] : combinations(std::array{0.02f, 0.5f, 5.0f}, tick_rates)) {
    for (const float pitch : {2 * size, 1.5f * size}) {
      SCOPED_TRACE(label(size, tick_rate, pitch));
      Machine block(weightless(tick_rate));
      // The first and the last touch, and are welded only through the others.
      BodyId last = BodyId::None;
      for (const Vec3& corner : {Vec3{-1, -1, 0}, {1, -1, 0}, {1, 1, 0}, {-1, 1, 0}}) {
        const BodyId next = block.add_box(splat(size), corner * (pitch / 2), 10, {}, true);
        if (last != BodyId::None) block.tie({.a = last, .b = next, .at = Vec3{}});
        last = next;
      }
      block.spin(z_axis * 5);
      block.run_seconds(2);
      EXPECT_TRUE(is_near(block.state(last).angular_velocity, z_axis * 5, 0.01f));
      EXPECT_EQ(block.count(EventType::ContactStart), 0);
    }
  }
}

TEST(Welds, ThatBreakLeaveBodiesThatCollide) {
  Rig rig;
  rig.add_floor();
  const BodyId lower =
      rig.add({.shape = Box{splat(0.5f)}, .position = y_axis * 0.5f, .mass = 1.0f});
  const BodyId upper =
      rig.add({.shape = Box{splat(0.5f)}, .position = y_axis * 1.5f, .mass = 1.0f});
  const JointId weld = rig.join({.a = lower, .b = upper, .at = y_axis, .break_force = 30.0f});
  rig.run_seconds(1);
  EXPECT_TRUE(is_near(rig.joint(weld).force, y_axis * g, 0.1f));
  rig.watch(0.2f, [&] { rig.apply_force(upper, y_axis * -40).value(); });
  rig.run_seconds(1);
  EXPECT_FALSE(rig.has_joint(weld));
  EXPECT_NEAR(rig.height(upper), 1.5f, 0.005f);
}

TEST(Welds, HoldABeamStraightAndReadItsLoad) {
  for (const auto& [ratio, tick_rate] : combinations(mass_ratios, tick_rates)) {
    for (const auto& [pitch, blocks] : {std::pair{0.05f, 5}, {0.5f, 12}, {2, 40}}) {
      SCOPED_TRACE(label(ratio, tick_rate, pitch));
      Machine beam(with_gravity(tick_rate));
      BodyId last = beam.add_post();
      for (int index = 0; index < blocks; ++index) {
        const Vec3 start = x_axis * (pitch * static_cast<float>(index));
        const BodyId next =
            beam.add_bar(start, start + x_axis * pitch, index == blocks - 1 ? ratio : 1);
        beam.tie({.a = last, .b = next, .at = start});
        last = next;
      }
      const auto light = static_cast<float>(blocks - 1);
      beam.watch(1, [&] { ASSERT_NEAR(beam.height(last), 0, 1e-4f * pitch * light); });
      const float moment = g * pitch * (light * light / 2 + ratio * (light + 0.5f));
      EXPECT_NEAR(beam.joint(JointId{1}).force.y, g * (light + ratio),
                  0.005f * g * (light + ratio));
      EXPECT_NEAR(beam.joint(JointId{1}).torque.z, moment, 0.005f * moment);
    }
  }
}

TEST(Welds, HoldAWallOfBricksOutFromOneCorner) {
  constexpr int side = 8;
  Machine wall(with_gravity());
  std::vector<BodyId> bricks;
  for (int index = 0; index < side * side; ++index) {
    const int row = index / side;
    const Vec3 center{static_cast<float>(index % side), 0, static_cast<float>(row)};
    bricks.push_back(wall.add_box({0.5f, 0.1f, 0.5f}, center, 5, {}, true));
    if (index % side > 0)
      wall.tie({.a = bricks[index - 1], .b = bricks[index], .at = center - x_axis * 0.5f});
    if (row > 0)
      wall.tie({.a = bricks[index - side], .b = bricks[index], .at = center - z_axis * 0.5f});
  }
  const JointId root = wall.tie({.a = wall.add_post(), .b = bricks[0], .at = Vec3{}});
  wall.watch(0.5f, [&] { ASSERT_NEAR(wall.height(bricks.back()), 0, 0.001f); });
  EXPECT_NEAR(wall.joint(root).force.y, 5 * g * side * side, 10);
}

TEST(Welds, LandATableOnLightLegs) {
  for (const auto& [mass, tick_rate] :
       combinations(std::array{1.0f, 100.0f, 1000.0f}, tick_rates)) {
    SCOPED_TRACE(label(mass, tick_rate));
    Machine table(with_gravity(tick_rate));
    table.add_floor();
    const BodyId top = table.add_box({1, 0.1f, 0.6f}, y_axis * 1.4f, mass, {}, true);
    for (const auto& [x, z] : combinations(std::array{-0.9f, 0.9f}, std::array{-0.5f, 0.5f})) {
      table.tie({.a = top,
                 .b = table.add_box({0.1f, 0.4f, 0.1f}, {x, 0.9f, z}, 1, {}, true),
                 .at = Vec3{x, 1.3f, z}});
    }
    const float start = table.energy();
    table.watch(3, [&] {
      ASSERT_LT(table.widest_gap(), 1e-4f);
      ASSERT_GT(table.height(top), 0.9f - 0.05f);
      ASSERT_LT(table.energy(), start);
    });
    EXPECT_NEAR(table.height(top), 0.9f, 0.005f);
    EXPECT_LT(length(table.state(top).linear_velocity), 0.01f);
  }
}

/// Light links from `from` to `to`, the first of which is tied to `last`. Returns the last.
BodyId lay_links(Machine& machine, JointKind kind, BodyId last, const Vec3& from, const Vec3& to,
                 int count) {
  const Vec3 step = (to - from) * (1 / static_cast<float>(count));
  for (int index = 0; index < count; ++index) {
    const Vec3 start = from + step * static_cast<float>(index);
    const BodyId next = machine.add_bar(start, start + step, 1);
    machine.tie({.kind = kind, .a = last, .b = next, .axis = z_axis, .at = start});
    last = next;
  }
  return last;
}

TEST(Mechanisms, SwingAnyWeightOnAChainWithItsEnergy) {
  for (const auto& [load, tick_rate] :
       combinations(std::array{30.0f, 500.0f, 10'000.0f}, tick_rates)) {
    for (const auto& [reach, kind] :
         {std::pair{0.5f, JointKind::Hinge}, {5, JointKind::Ball}, {30, JointKind::Ball}}) {
      SCOPED_TRACE(label(load, tick_rate, reach));
      Machine chain(with_gravity(tick_rate));
      const Vec3 end = Vec3{0.8f, -0.6f, 0} * reach;
      const BodyId last = lay_links(chain, kind, chain.add_post(), {}, end, 10);
      chain.tie({.kind = kind,
                 .a = last,
                 .b = chain.add_box(splat(reach / 15), end * 1.05f, load),
                 .axis = z_axis,
                 .at = end});
      const float start = chain.energy();
      const float swing = 0.4f * reach * g * load;
      chain.watch(2 * sqrt(reach), [&] {
        ASSERT_LT(chain.widest_gap(), 2e-4f * reach);
        ASSERT_LT(chain.energy(), start + 0.02f * swing);
      });
      EXPECT_GT(chain.energy(), start - 0.05f * swing);
    }
  }
}

TEST(Mechanisms, CatchAnyWeightThatFallsOnASlackChain) {
  for (const auto& [load, tick_rate] : combinations(mass_ratios, tick_rates)) {
    for (const JointKind kind : {JointKind::Ball, JointKind::Hinge}) {
      SCOPED_TRACE(label(load, tick_rate, static_cast<int>(kind)));
      Machine chain(with_gravity(tick_rate));
      const Vec3 bottom{0.5f, -2, 0};
      const BodyId middle = lay_links(chain, kind, chain.add_post(), {}, bottom, 6);
      const BodyId last = lay_links(chain, kind, middle, bottom, x_axis, 6);
      chain.tie({.kind = kind,
                 .a = last,
                 .b = chain.add_box(splat(0.3f), x_axis + y_axis * 0.3f, load),
                 .axis = z_axis,
                 .at = x_axis});
      const float start = chain.energy();
      chain.watch(3, [&] {
        ASSERT_LT(chain.widest_gap(), 0.02f);
        ASSERT_LT(chain.energy(), start + 0.01f * 4 * g * (load + 6));
      });
    }
  }
}

TEST(Mechanisms, HangAnyWeightFromBeadsOnRopes) {
  for (const auto& [load, tick_rate] : combinations(mass_ratios, tick_rates)) {
    SCOPED_TRACE(label(load, tick_rate));
    Machine string(with_gravity(tick_rate));
    BodyId last = string.add_post();
    for (int index = 1; index <= 8; ++index) {
      const BodyId next = string.add_box(
          splat(0.05f), Vec3{0.3f, -0.4f, 0} * static_cast<float>(index), index == 8 ? load : 1);
      string.tie({.kind = JointKind::Rope, .a = last, .b = next});
      last = next;
    }
    const float start = string.energy();
    string.watch(4, [&] {
      ASSERT_LT(length(Vec3(string.pose(last).position)), 4.004f);
      ASSERT_LT(string.energy(), start + 0.01f * g * (load + 4));
    });
  }
}

TEST(Mechanisms, BearAnyWeightOnABridgeThatIsSlackOrTaut) {
  for (const auto& [load, tick_rate] : combinations(mass_ratios, tick_rates)) {
    for (const auto& [sag, kind] :
         combinations(std::array{0.0f, 1.0f}, std::array{JointKind::Ball, JointKind::Hinge})) {
      SCOPED_TRACE(label(load, tick_rate, sag, static_cast<int>(kind)));
      Machine bridge(with_gravity(tick_rate));
      const BodyId bank = bridge.add_post();
      const Vec3 middle = y_axis * -sag;
      const BodyId weight = bridge.add_box(splat(0.4f), middle, load);
      for (const float side : {-1.0f, 1.0f}) {
        const Vec3 end = middle + x_axis * (0.4f * side);
        const BodyId last = lay_links(bridge, kind, bank, x_axis * (5 * side), end, 8);
        bridge.tie({.kind = kind, .a = last, .b = weight, .axis = z_axis, .at = end});
      }
      const float start = bridge.energy();
      bridge.watch(2, [&] {
        ASSERT_LT(bridge.widest_gap(), 0.001f);
        ASSERT_GT(bridge.height(weight), -sag - 0.1f);
        ASSERT_LT(bridge.energy(), start + 0.01f * g * (load + 16));
      });
    }
  }
}

TEST(Mechanisms, TurnAFourBarLinkageWhoseCouplerIsHeavy) {
  for (const auto& [ratio, tick_rate] : combinations(mass_ratios, tick_rates)) {
    SCOPED_TRACE(label(ratio, tick_rate));
    Machine linkage(with_gravity(tick_rate));
    const Vec3 corners[] = {{}, {0, 0.3f, 0}, {1, 0.8f, 0}, {1, 0, 0}};
    const BodyId frame = linkage.add_post();
    BodyId last = frame;
    for (int index = 0; index < 4; ++index) {
      const BodyId next =
          index == 3 ? frame
                     : linkage.add_bar(corners[index], corners[index + 1], index == 1 ? ratio : 1);
      linkage.tie(
          {.kind = JointKind::Hinge, .a = last, .b = next, .axis = z_axis, .at = corners[index]});
      last = next;
    }
    linkage.set_joint_motor(JointId{1}, JointMotor{.velocity = 6}).value();
    linkage.watch(3, [&] { ASSERT_LT(linkage.widest_gap(), 1e-4f); });
    EXPECT_NEAR(linkage.joint(JointId{1}).position, 18, 0.01f);
  }
}

TEST(Mechanisms, SettleAServoedArmWhereItsSpringsBalanceItsLoad) {
  for (const auto& [load, tick_rate] : combinations(mass_ratios, tick_rates)) {
    for (const auto& [reach, kind] :
         {std::pair{0.1f, JointKind::Hinge}, {1, JointKind::Ball}, {5, JointKind::Hinge}}) {
      SCOPED_TRACE(label(load, tick_rate, reach));
      Machine arm(with_gravity(tick_rate));
      constexpr float omega = 2 * pi * 10;
      BodyId last = arm.add_post();
      const float inertia = (load + 2) * 9 * reach * reach;
      JointMotor servo{.stiffness = inertia * omega * omega, .damping = 2 * inertia * omega};
      if (kind == JointKind::Ball) servo.rotation = Quat{};
      if (kind == JointKind::Hinge) servo.position = 0.0f;
      for (const float place : {0.0f, 1.0f, 2.0f}) {
        const Vec3 start = x_axis * (place * reach);
        const BodyId next = arm.add_bar(start, start + x_axis * reach, place == 2 ? load : 1);
        arm.tie({.kind = kind, .a = last, .b = next, .axis = z_axis, .at = start, .motor = servo});
        last = next;
      }
      arm.apply_impulse(last, y_axis * (load * reach)).value();
      arm.run_seconds(1);
      const float droop = g * reach * (2 + 2.5f * load) / servo.stiffness;
      EXPECT_NEAR(arm.joint(JointId{1}).position, -droop, 0.02f * droop);
      for (const BodyId body : arm.body_ids())
        EXPECT_LT(length(arm.state(body).angular_velocity), 1e-3f);
    }
  }
}

TEST(Mechanisms, StopAHeavyArmAtTheLimitsOfLightLinks) {
  for (const auto& [load, tick_rate] : combinations(mass_ratios, tick_rates)) {
    for (const JointKind kind : {JointKind::Ball, JointKind::Hinge, JointKind::Slider}) {
      SCOPED_TRACE(label(load, tick_rate, static_cast<int>(kind)));
      Machine arm(weightless(tick_rate));
      BodyId last = arm.add_post();
      for (const float place : {0.0f, 1.0f, 2.0f}) {
        const BodyId next =
            arm.add_bar(x_axis * place, x_axis * (place + 1), place == 2 ? load : 1);
        JointDesc desc{.kind = kind,
                       .a = last,
                       .b = next,
                       .axis = kind == JointKind::Slider ? y_axis : z_axis,
                       .at = x_axis * place,
                       .limits = JointLimits{-0.3f, 0.3f}};
        if (kind == JointKind::Ball) desc.cone_limit = 0.5f;
        arm.tie(desc);
        last = next;
      }
      arm.set_linear_velocity(last, y_axis * 20).value();
      const float start = arm.energy();
      arm.watch(1, [&] {
        for (const JointId id : arm.joint_ids())
          ASSERT_LT(abs(arm.joint(id).position), 0.3f + degree);
        ASSERT_LT(arm.energy(), 1.001f * start);
      });
    }
  }
}

TEST(Mechanisms, KeepADoorAtItsStopAgainstARam) {
  for (const auto& [ram_mass, tick_rate] :
       combinations(std::array{10.0f, 500.0f, 5000.0f}, tick_rates)) {
    SCOPED_TRACE(label(ram_mass, tick_rate));
    Machine door(weightless(tick_rate));
    const BodyId leaf = door.add_box({0.4f, 1, 0.04f}, x_axis * 0.4f, 8, {}, true);
    const JointId hinge = door.tie({.kind = JointKind::Hinge,
                                    .a = door.add_post(),
                                    .b = leaf,
                                    .at = Vec3{},
                                    .limits = JointLimits{-2, 0}});
    const BodyId ram = door.add({.shape = Sphere{0.3f},
                                 .position = {0.5f, 0, 1},
                                 .linear_velocity = z_axis * -8,
                                 .mass = ram_mass});
    door.watch(1, [&] {
      ASSERT_LT(door.joint(hinge).position, 0.1f * degree);
      ASSERT_GT(door.pose(ram).position.z, 0.2f);
    });
  }
}

TEST(Welds, StopAHeavyBallDeadAgainstATowerOfLightBlocks) {
  for (const auto& [mass, tick_rate] :
       combinations(std::array{30.0f, 500.0f, 20'000.0f}, tick_rates)) {
    for (const bool is_held : {true, false}) {
      SCOPED_TRACE(label(mass, tick_rate, is_held));
      Machine tower(weightless(tick_rate));
      BodyId last = is_held ? tower.add_post() : BodyId::None;
      for (int index = -4; index <= 4; ++index) {
        const Vec3 center = y_axis * (0.5f * static_cast<float>(index));
        const BodyId next = tower.add_box(splat(0.25f), center, 10, {}, true);
        if (last != BodyId::None) tower.tie({.a = last, .b = next, .at = center - y_axis * 0.25f});
        last = next;
      }
      const BodyId ball = tower.add({.shape = Sphere{0.5f},
                                     .position = x_axis * -2,
                                     .linear_velocity = x_axis * 10,
                                     .mass = mass});
      tower.watch(0.5f, [&] { ASSERT_LT(tower.widest_gap(), 1e-3f); });
      // With no restitution they go on together.
      const float speed = is_held ? 0 : 10 * mass / (mass + 90);
      EXPECT_NEAR(tower.state(ball).linear_velocity.x, speed, 0.3f);
      EXPECT_NEAR(tower.state(last).linear_velocity.x, speed, 0.3f);
    }
  }
}

TEST(Mechanisms, CarryACarOverABumpOnLightHubs) {
  for (const auto& [hub_mass, tick_rate] : combinations(std::array{0.1f, 5.0f}, tick_rates)) {
    SCOPED_TRACE(label(hub_mass, tick_rate));
    Machine car(with_gravity(tick_rate));
    car.add_floor({.friction = 1});
    car.add({.type = BodyType::Static, .shape = Box{{0.3f, 0.06f, 5}}, .position = x_axis * 12});
    const BodyId chassis = car.add_box({1.5f, 0.2f, 0.6f}, y_axis * 0.7f, 1000);
    for (const auto& [x, z] : combinations(std::array{-1.2f, 1.2f}, std::array{-0.9f, 0.9f})) {
      const Vec3 axle{x, 0.4f, z};
      const BodyId hub = car.add_box(splat(0.05f), axle, hub_mass);
      const BodyId wheel =
          car.add({.shape = Sphere{0.4f}, .position = axle, .mass = 20.0f, .friction = 1});
      car.tie({.kind = JointKind::Slider,
               .a = chassis,
               .b = hub,
               .at = axle,
               .limits = JointLimits{-0.2f, 0.2f},
               .motor = JointMotor{.position = 0.0f, .stiffness = 5e4f, .damping = 5e3f}});
      car.tie({.kind = JointKind::Hinge,
               .a = hub,
               .b = wheel,
               .axis = -z_axis,
               .at = axle,
               .motor = JointMotor{.velocity = 25, .max_force = 500}});
    }
    car.watch(4, [&] { ASSERT_LT(car.widest_gap(), 0.001f); });
    EXPECT_NEAR(length(car.state(chassis).linear_velocity), 25 * 0.4f, 0.1f);
    // Each spring bears a quarter of the chassis.
    EXPECT_NEAR(car.height(chassis), 0.7f - 250 * g / 5e4f, 0.005f);
  }
}

TEST(Mechanisms, KeepTheMomentumOfALooseChainOfLikeLinks) {
  for (const auto& [links, tick_rate] : combinations(std::array{2, 7, 60}, tick_rates)) {
    SCOPED_TRACE(label(links, tick_rate));
    Machine chain(weightless(tick_rate));
    const BodyId first = chain.add_bar(x_axis * -0.5f, {}, 1);
    lay_links(chain, JointKind::Ball, first, {}, x_axis * (0.5f * static_cast<float>(links)),
              links);
    chain.apply_impulse(first, {-1, 2, 1}).value();
    const Momentum blow = chain.momentum();
    chain.run_ticks(1);
    const float energy = chain.energy();
    chain.watch(3, [&] { ASSERT_LT(chain.widest_gap(), 1e-4f); });
    EXPECT_TRUE(is_near(chain.momentum().linear, blow.linear, 0.002f));
    EXPECT_TRUE(is_near(chain.momentum().angular, blow.angular, 0.02f * length(blow.angular)));
    EXPECT_NEAR(chain.energy(), energy, 0.01f * energy);
  }
}

/// A tree of passive joints, with masses up to 10,000 : 1, and perhaps loops. Returns its mass.
float build_at_random(Machine& machine, Random& random, float size) {
  std::vector<BodyId> bodies{machine.add_post()};
  const auto tie = [&](BodyId a, BodyId b) {
    JointDesc desc{
        .kind = joint_kinds[random.below(6)], .a = a, .b = b, .axis = random.direction()};
    if (desc.kind == JointKind::Spring) {
      desc.stiffness = std::array{1e1f, 1e3f, 1e5f, 1e8f}[random.below(4)] / size;
      if (random.chance(0.5f)) desc.damping = random.between(0, 50);
    }
    if (desc.kind >= JointKind::Spring) return machine.tie(desc);
    desc.at = (Vec3(machine.pose(a).position) + Vec3(machine.pose(b).position)) * 0.5f;
    if (desc.kind == JointKind::Fixed) return machine.tie(desc);
    if (desc.kind == JointKind::Slider) desc.limits = {-0.3f * size, 0.3f * size};
    if (desc.kind != JointKind::Slider && random.chance(0.4f)) desc.limits = {-0.5f, 0.7f};
    if (desc.kind == JointKind::Ball && (desc.limits || random.chance(0.3f)))
      desc.cone_limit = 1.0f;
    if (random.chance(0.3f)) desc.friction = random.between(0, 5) * size;
    return machine.tie(desc);
  };
  float total = 0;
  for (auto count = 2 + random.below(9); count > 0; --count) {
    const BodyId parent =
        bodies[bodies.size() - 1 - random.below(std::min<std::size_t>(bodies.size(), 3))];
    const Vec3 half = random.vector(0.1f, 0.5f) * size;
    const Vec3 position = machine.pose(parent).position + random.direction() * size;
    const float mass = std::array{1.0f, 10.0f, 100.0f, 10'000.0f}[random.below(4)];
    bodies.push_back(machine.add_box(half, position, mass, random.rotation()));
    tie(parent, bodies.back());
    total += mass;
  }
  for (std::size_t end = bodies.size() - 1; end >= 2 && random.chance(0.4f); --end)
    tie(bodies[random.below(end)], bodies[end]);
  return total;
}

TEST(Mechanisms, MadeAtRandomNeverGainEnergy) {
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    Random random(seed);
    Machine machine(with_gravity(tick_rates[seed % 3]));
    const float size = std::array{0.2f, 1.0f, 5.0f}[random.below(3)];
    const float fall = build_at_random(machine, random, size) * g * size;
    const float start = machine.energy();
    float gain = 0;
    float gap = 0;
    machine.watch(3, [&] {
      gain = max(gain, machine.energy() - start);
      gap = max(gap, machine.widest_gap());
    });
    EXPECT_LT(gain, 0.02f * fall) << "seed " << seed;
    EXPECT_LT(gap, 0.02f * size) << "seed " << seed;
  }
}

// It has lanes to itself in one world, and shares them in the other.
TEST(Mechanisms, MoveToTheBitAsTheyDoAloneAmongManyOthers) {
  const auto end_of_first = [](int count, JointKind kind) {
    Machine machine(with_gravity());
    machine.add_floor();
    Random random(1);
    std::vector<BodyId> links;
    for (int row = 0; row < count; ++row) {
      for (int link = 0; link < 5; ++link) {
        const Vec3 at{0.5f * static_cast<float>(link), 0.4f, 2 * static_cast<float>(row)};
        const BodyId next = machine.add_box(splat(0.15f), at + x_axis * 0.25f, random.between(1, 2),
                                            random.rotation(), true);
        machine.apply_impulse(next, random.direction()).value();
        links.push_back(next);
        if (link == 0) continue;
        machine.tie({.kind = kind,
                     .a = links[links.size() - 2],
                     .b = next,
                     .at = at,
                     .limits = JointLimits{-0.2f, 0.2f},
                     .friction = 0.2f});
      }
    }
    machine.run_seconds(0.7f);
    return machine.state(links[4]);
  };
  for (const JointKind kind : {JointKind::Ball, JointKind::Hinge, JointKind::Slider})
    EXPECT_EQ(end_of_first(1, kind), end_of_first(25, kind)) << static_cast<int>(kind);
}

}  // namespace
}  // namespace plumb::testing::mechanisms_test
