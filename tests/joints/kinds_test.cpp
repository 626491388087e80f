// What each kind holds, and what it leaves free.

#include "behaviour/momentum.hpp"
#include "joints/rig.hpp"

namespace plumb::testing::kinds_test {
namespace {

constexpr Vec3 half_extents{0.3f, 0.2f, 0.4f};

BodyId add_random_box(Rig& rig, Random& random, BodyType type = BodyType::Dynamic) {
  return rig.add_part({.type = type,
                       .shape = Box{half_extents},
                       .position = random.vector(-0.5f, 0.5f),
                       .rotation = random.rotation(),
                       .linear_velocity = random.vector(-0.3f, 0.3f),
                       .angular_velocity = random.vector(-1, 1),
                       .mass = random.between(1, 5),
                       .center_of_mass = random.vector(-0.1f, 0.1f),
                       .inertia = box_inertia(half_extents, 3)});
}

/// The greatest motions of B against A.
struct Play {
  float along = 0;
  float across = 0;
  float swing = 0;
  float turn = 0;
};

Play play_of(JointKind kind, Random& random, int tick_rate, BodyType type_a, BodyType type_b) {
  Rig rig(sleepless(weightless(tick_rate)));
  const BodyId a = add_random_box(rig, random, type_a);
  const BodyId b = add_random_box(rig, random, type_b);
  const Vec3 point = random.vector(-0.5f, 0.5f);
  const Vec3 axis = random.direction();
  rig.join({.kind = kind, .a = a, .b = b, .axis = axis * 3, .at = point});
  const Pin pin = rig.pin(a, b, point);
  const Quat start_a = rig.pose(a).rotation;
  const Quat start_b = rig.pose(b).rotation;
  const BodyId pushed = type_b == BodyType::Dynamic ? b : a;

  Play play;
  rig.watch(1, [&] {
    const Quat turn_a = rig.pose(a).rotation * conjugate(start_a);
    const Quat turn_b = rig.pose(b).rotation * conjugate(start_b);
    const Vec3 gap = unrotate(turn_a, rig.gap(pin));
    play.along = max(play.along, abs(dot(gap, axis)));
    play.across = max(play.across, length(cross(gap, axis)));
    play.swing = max(play.swing, length(rotate(turn_a, axis) - rotate(turn_b, axis)));
    play.turn = max(play.turn, angle_between(turn_a, turn_b));
    if (kind == JointKind::Slider) rig.apply_force(pushed, rotate(turn_a, axis) * 3).value();
    rig.apply_torque(pushed, rotate(turn_a, axis + perpendicular(axis))).value();
  });
  return play;
}

void expect_motion(float motion, bool free, const char* name) {
  if (free) {
    EXPECT_GT(motion, 0.03f) << name;
  } else {
    EXPECT_LT(motion, 0.003f) << name;
  }
}

TEST(JointKinds, EachHoldsWhatItShouldAndFreesTheRestInAnyFrameBetweenBodiesOfAnyType) {
  constexpr std::array<BodyType, 3> types{BodyType::Dynamic, BodyType::Kinematic, BodyType::Static};
  Random random(1);
  for (const JointKind kind : std::span(joint_kinds).first(4)) {
    for (const auto& [type, tick_rate] : combinations(types, tick_rates)) {
      SCOPED_TRACE(label(static_cast<int>(kind), static_cast<int>(type), tick_rate));
      for (const Play& play : {play_of(kind, random, tick_rate, type, BodyType::Dynamic),
                               play_of(kind, random, tick_rate, BodyType::Dynamic, type)}) {
        expect_motion(play.along, kind == JointKind::Slider, "along");
        expect_motion(play.across, false, "across");
        expect_motion(play.swing, kind == JointKind::Ball, "swing");
        expect_motion(play.turn, kind == JointKind::Ball || kind == JointKind::Hinge, "turn");
      }
    }
  }
}

TEST(JointKinds, EachKeepsMomentumAndMakesNoEnergy) {
  Random random(2);
  for (const auto& [kind, tick_rate] : combinations(joint_kinds, tick_rates)) {
    SCOPED_TRACE(label(static_cast<int>(kind), tick_rate));
    Rig rig(sleepless(weightless(tick_rate)));
    const Vec3 inertia = box_inertia(half_extents, 3);
    const Spinner bodies[] = {{add_random_box(rig, random), inertia},
                              {add_random_box(rig, random), inertia}};
    JointDesc desc{.kind = kind, .a = bodies[0].id, .b = bodies[1].id, .anchor_b = x_axis};
    if (kind < JointKind::Spring) desc = {.kind = kind, .a = desc.a, .b = desc.b, .at = Vec3{}};
    if (kind == JointKind::Spring) desc.stiffness = 200;
    rig.join(desc);
    const Momentum before = momentum_of(rig, bodies);
    rig.watch(3, [&] { ASSERT_LT(momentum_of(rig, bodies).energy, 1.01f * before.energy); });
    const Momentum after = momentum_of(rig, bodies);
    EXPECT_TRUE(is_near(after.linear, before.linear, 1e-3f));
    EXPECT_TRUE(is_near(after.angular, before.angular, 0.02f * length(before.angular)));
  }
}

TEST(JointKinds, AnchorsAndFramesComeTogetherFromWhereverTheyStart) {
  Random random(3);
  for (int round = 0; round < 20; ++round) {
    Rig rig(weightless());
    const JointDesc desc{.a = add_random_box(rig, random, BodyType::Static),
                         .b = add_random_box(rig, random),
                         .anchor_a = random.vector(-1, 1),
                         .anchor_b = random.vector(-1, 1),
                         .frame_a = random.rotation(),
                         .frame_b = random.rotation()};
    rig.join(desc);
    rig.run_seconds(1);
    const Pose a = rig.pose(desc.a) * LocalPose{desc.anchor_a, desc.frame_a};
    const Pose b = rig.pose(desc.b) * LocalPose{desc.anchor_b, desc.frame_b};
    EXPECT_TRUE(is_near(b.position, a.position, 1e-3f));
    EXPECT_LT(angle_between(a.rotation, b.rotation), 2e-3f);
  }
}

TEST(JointKinds, ASmallBobSwingsWithThePeriodOfAPendulum) {
  Random random(4);
  for (const auto& [radius, tick_rate] :
       combinations(std::array{0.005f, 0.03f, 0.1f}, tick_rates)) {
    for (const JointKind kind : {JointKind::Hinge, JointKind::Ball, JointKind::Rope}) {
      SCOPED_TRACE(label(radius, tick_rate, static_cast<int>(kind)));
      Rig rig(with_gravity(tick_rate));
      const Vec3 axis = rotate(rotation_about(y_axis, random.between(0, 2 * pi)), x_axis);
      const BodyId bob = rig.add_bob(rotate(rotation_about(axis, 5 * degree), -y_axis), 2, radius);
      JointDesc desc{.kind = kind, .a = rig.add_post(), .b = bob, .axis = axis};
      if (kind != JointKind::Rope) desc.at = Vec3{};
      rig.join(desc);
      Swings swings;
      rig.watch(8, [&] { swings.add(dot(Vec3(rig.pose(bob).position), cross(axis, y_axis))); });
      EXPECT_NEAR(swings.period() * rig.dt(), 1.99f, 0.0199f);
      EXPECT_NEAR(swings.peaks().back(), 5 * degree, 0.1f * degree);
    }
  }
}

TEST(JointKinds, APendulumWithNoFrictionKeepsItsEnergyForAMinute) {
  for (const auto& [reach, tick_rate] : combinations(std::array{0.3f, 3.0f}, std::array{30, 60})) {
    for (const JointKind kind : {JointKind::Hinge, JointKind::Ball, JointKind::Rope}) {
      SCOPED_TRACE(label(reach, tick_rate, static_cast<int>(kind)));
      Rig rig(with_gravity(tick_rate));
      const float radius = reach / 5;
      const Spinner bob[] = {
          {rig.add_bob(Vec3{0.96f, -0.28f, 0} * reach, 1, radius), splat(0.4f * radius * radius)}};
      JointDesc desc{.kind = kind, .a = rig.add_post(), .b = bob[0].id, .axis = z_axis};
      if (kind != JointKind::Rope) desc.at = Vec3{};
      rig.join(desc);
      rig.run_seconds(60);
      const float energy = momentum_of(rig, bob).energy + g * (rig.height(bob[0].id) + reach);
      EXPECT_NEAR(energy / (0.72f * g * reach), 1, 0.02f);
    }
  }
}

TEST(JointKinds, WhatWhirlsStaysOnItsCircleAndKeepsItsSpeed) {
  for (const auto& [kind, radius] : combinations(std::array{JointKind::Ball, JointKind::Hinge},
                                                 std::array{0.01f, 0.05f, 0.3f})) {
    SCOPED_TRACE(label(static_cast<int>(kind), radius));
    Rig rig(weightless());
    const BodyId bob = rig.add_bob(x_axis, 1, radius);
    rig.set_body_state(bob, {x_axis, {}, y_axis * 20, z_axis * 20}).value();
    const JointId id =
        rig.join({.kind = kind, .a = rig.add_post(), .b = bob, .axis = z_axis, .at = Vec3{}});
    rig.watch(3, [&] { ASSERT_NEAR(length(Vec3(rig.pose(bob).position)), 1, 0.003f); });
    EXPECT_NEAR(length(rig.state(bob).linear_velocity), 20, 0.02f);
    EXPECT_NEAR(length(rig.joint(id).force), 400, 20);
  }
}

TEST(JointKinds, ReportTheForceAndTheTorqueThatHoldB) {
  for (const auto& [kind, tick_rate] : combinations(
           std::array{JointKind::Fixed, JointKind::Hinge, JointKind::Slider}, tick_rates)) {
    Rig rig(with_gravity(tick_rate));
    const BodyId post = rig.add_post(z_axis);
    const JointId holds = rig.join(
        {.kind = kind, .a = post, .b = rig.add_bob(x_axis * 2, 3), .axis = x_axis, .at = Vec3{}});
    const JointId hangs = rig.join(
        {.kind = kind, .a = rig.add_bob(x_axis * 2, 3), .b = post, .axis = x_axis, .at = Vec3{}});
    rig.run_seconds(2);
    EXPECT_TRUE(is_near(rig.joint(holds).force, y_axis * 30, 0.1f));
    EXPECT_TRUE(is_near(rig.joint(holds).torque, z_axis * 60, 0.2f));
    EXPECT_TRUE(is_near(rig.joint(hangs).force, y_axis * -30, 0.1f));
    EXPECT_TRUE(is_near(rig.joint(hangs).torque, z_axis * -60, 0.2f));
  }
}

/// Two links that hang from a post, in a scene whose bodies may be locked to the XY plane.
Pose end_of_flat_arm(JointKind kind, bool locked, std::uint64_t seed) {
  Random random(seed);
  Rig rig;
  BodyId last = rig.add_post();
  for (const float x : {0.5f, 1.5f}) {
    const BodyId link = rig.add_part({.shape = Box{half_extents},
                                      .position = x_axis * x,
                                      .rotation = rotation_about(z_axis, random.between(-3, 3)),
                                      .lock_translation = {.z = locked},
                                      .lock_rotation = {.x = locked, .y = locked}});
    const Vec3 slope = rotate(rotation_about(z_axis, random.between(-3, 3)), x_axis);
    rig.join({.kind = x < 1 ? JointKind::Hinge : kind,
              .a = last,
              .b = link,
              .axis = x > 1 && kind == JointKind::Slider ? slope : z_axis,
              .at = x_axis * (x - 0.5f)});
    last = link;
  }
  rig.run_seconds(0.8f);
  return rig.pose(last);
}

TEST(JointKinds, BodiesLockedToAPlaneMoveInItAsFreeOnesDo) {
  for (const JointKind kind : std::span(joint_kinds).first(4)) {
    for (std::uint64_t seed = 0; seed < 5; ++seed) {
      const Pose locked = end_of_flat_arm(kind, true, seed);
      const Pose free = end_of_flat_arm(kind, false, seed);
      EXPECT_EQ(locked.position.z, 0);
      EXPECT_LT(locked.position.y, -0.5f);
      EXPECT_TRUE(is_near(locked.position, free.position, 0.005f)) << static_cast<int>(kind);
      EXPECT_LT(angle_between(locked.rotation, free.rotation), 0.01f);
    }
  }
}

TEST(JointKinds, AGapThatLocksKeepOpenLoadsNothing) {
  for (const JointKind kind : {JointKind::Ball, JointKind::Hinge}) {
    Rig rig;
    const BodyId bob = rig.add_part({.shape = Sphere{0.2f},
                                     .position = {0, -1, 0.3f},
                                     .mass = 1.0f,
                                     .lock_translation = {.z = true},
                                     .lock_rotation = {.x = true, .y = true}});
    const JointId id =
        rig.join({.kind = kind, .a = rig.add_post(), .b = bob, .anchor_b = y_axis, .axis = z_axis});
    rig.run_seconds(1);
    EXPECT_TRUE(is_near(rig.pose(bob).position, {0, -1, 0.3f}, 1e-3f));
    EXPECT_TRUE(is_near(rig.joint(id).force, y_axis * g, 0.01f));
  }
}

}  // namespace
}  // namespace plumb::testing::kinds_test
