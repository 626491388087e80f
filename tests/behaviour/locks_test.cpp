#include "behaviour/momentum.hpp"
#include "behaviour/scene.hpp"
#include "support/random.hpp"

namespace plumb::testing::locks_test {
namespace {

/// Every choice of axes: bit 0 locks x, bit 1 y and bit 2 z.
constexpr std::array<unsigned, 8> choices{0, 1, 2, 3, 4, 5, 6, 7};

AxisLocks locks_of(unsigned choice) {
  return {(choice & 1U) != 0, (choice & 2U) != 0, (choice & 4U) != 0};
}

Vec3 free_part(const Vec3& v, const AxisLocks& locks) {
  return {locks.x ? 0 : v.x, locks.y ? 0 : v.y, locks.z ? 0 : v.z};
}

TEST(Locks, ACubeSpinsFreelyAboutTheAxesThatAreNotLocked) {
  Random random(1);
  for (const auto& [form, choice] : combinations(box_forms(splat(0.5f)), choices)) {
    for (const Vec3& impulse : {Vec3{0, 2, 0}, Vec3{1, 2, 3}}) {
      SCOPED_TRACE(label(form.name, choice, impulse));
      Scene scene(weightless());
      const BodyId cube = scene.add({.shape = form.shape,
                                     .rotation = impulse.x == 0 ? Quat{} : random.rotation(),
                                     .mass = 6,
                                     .lock_rotation = locks_of(choice)});
      scene.apply_angular_impulse(cube, impulse).value();
      for (const int ticks : {0, 60}) {
        scene.run_ticks(ticks);
        EXPECT_TRUE(is_near(scene.state(cube).angular_velocity,
                            free_part(impulse, locks_of(choice)), 1e-4f));
      }
    }
  }
}

// As if on an axle, which takes up whatever torque would tip it.
TEST(Locks, ATiltedPlankWithOneFreeAxisHasItsMomentAboutThatAxis) {
  Random random(2);
  const Vec3 half{1, 0.1f, 0.3f};
  for (int round = 0; round < 10; ++round) {
    Scene scene(weightless());
    const Quat tilt = random.rotation();
    const BodyId plank = scene.add(
        {.shape = Box{half}, .rotation = tilt, .mass = 3, .lock_rotation = {.x = true, .z = true}});
    scene.apply_angular_impulse(plank, y_axis).value();
    const Vec3 axle = unrotate(tilt, y_axis);
    const float spin = 1 / dot(axle, scaled(box_inertia(half, 3), axle));
    for (const int ticks : {0, 120}) {
      scene.run_ticks(ticks);
      EXPECT_TRUE(is_near(scene.state(plank).angular_velocity, y_axis * spin, 0.01f * spin))
          << label(round, ticks);
    }
  }
}

TEST(Locks, NothingMovesABodyAlongALockedAxis) {
  const Vec3 push{1, 2, 3};
  for (const unsigned choice : choices) {
    SCOPED_TRACE(choice);
    const AxisLocks locks = locks_of(choice);
    Scene scene({.gravity = push});
    const BodyId ball = scene.add(
        {.shape = Sphere{1}, .linear_velocity = push, .mass = 1, .lock_translation = locks});
    EXPECT_EQ(scene.state(ball).linear_velocity, free_part(push, locks));
    scene.set_linear_velocity(ball, push * 2).value();
    scene.apply_impulse(ball, push).value();
    scene.apply_knockback(ball, {-1, 0, -3}, sqrt(10.0f), {.lift = 2}).value();
    scene.apply_force(ball, push * 60).value();
    scene.run_seconds(1);
    EXPECT_TRUE(is_near(scene.state(ball).linear_velocity, free_part(push * 6, locks), 0.01f));
    EXPECT_EQ(scene.state(ball).position, free_part(scene.state(ball).position, locks));
  }
}

TEST(Locks, ABodyWithLockedRotationsBalancesOnItsCorner) {
  Random random(3);
  for (const Form& form : every_form(0.5f)) {
    Scene scene;
    scene.add_floor();
    const Quat tilt = random.rotation();
    const BodyId body = scene.add({.shape = form.shape,
                                   .position = y_axis * 2,
                                   .rotation = tilt,
                                   .linear_velocity = x_axis,
                                   .angular_velocity = {1, 2, 3},
                                   .lock_rotations = true});
    scene.set_angular_velocity(body, {3, 2, 1}).value();
    scene.apply_torque(body, {3, 2, 1}).value();
    scene.run_seconds(3);
    EXPECT_LT(angle_between(scene.state(body).rotation, tilt), 1e-5f) << form.name;
    EXPECT_TRUE(scene.state(body).sleeping) << form.name;
  }
}

// The wall of the lock takes the sideways part of the slope's push, so the ball does not slide.
TEST(Locks, ABallThatCanOnlyFallRestsOnAFrictionlessSlope) {
  Scene scene;
  scene.add_floor({.rotation = rotation_about(z_axis, 60 * degree), .friction = 0});
  const BodyId ball = scene.add({.shape = Sphere{0.5f},
                                 .position = y_axis * 2,
                                 .friction = 0,
                                 .lock_translation = {.x = true, .z = true}});
  scene.run_seconds(3);
  EXPECT_TRUE(is_near(scene.state(ball).position, y_axis, 0.01f));
}

TEST(Locks, OverlapAlongANearlyLockedAxisFlingsNothing) {
  for (const auto& [type, tilt] : combinations(std::array{BodyType::Static, BodyType::Dynamic},
                                               std::array{1e-4f, 1e-3f, 0.01f, 0.1f})) {
    Scene scene(weightless());
    const auto add = [&](BodyType kind, const Vec3& position) {
      return scene.add({.type = kind,
                        .shape = Sphere{0.5f},
                        .position = position,
                        .friction = 0,
                        .lock_translation = {.z = true}});
    };
    add(type, {});
    const BodyId ball = add(BodyType::Dynamic, {0.7f * tilt, 0, 0.7f});
    for (int tick = 0; tick < 60; ++tick) {
      scene.step();
      ASSERT_LT(length(Vec3(scene.state(ball).position)), 0.71f + 4 * scene.dt() * (tick + 1))
          << tilt;
    }
  }
}

TEST(Locks, BodiesLockedToAPlaneStayInItOnARampTiltedOutOfIt) {
  Random random(4);
  const std::vector<Form> forms = every_form(0.25f);
  for (const bool across_z : {true, false}) {
    const Vec3 out = across_z ? z_axis : x_axis;
    const Vec3 along = across_z ? x_axis : z_axis;
    Scene scene;
    scene.add_floor(
        {.rotation = rotation_about(along, 20 * degree) * rotation_about(out, 2 * degree)});
    std::vector<BodyId> bodies(50);
    for (std::size_t i = 0; i < bodies.size(); ++i) {
      const float height = 1 + 0.8f * static_cast<float>(i);
      bodies[i] = scene.add({.shape = forms[i % forms.size()].shape,
                             .position = along * random.between(-1, 1) + y_axis * height,
                             .angular_damping = 2,
                             .lock_translation = {.x = !across_z, .z = across_z},
                             .lock_rotation = {.x = across_z, .y = true, .z = !across_z}});
    }
    scene.run_ticks(1200);
    for (const BodyId body : bodies) {
      const BodyState state = scene.state(body);
      EXPECT_LT(abs(dot(Vec3(state.position), out)), 1e-6f);
      EXPECT_TRUE(is_near(rotate(state.rotation, out), out, 1e-6f));
      EXPECT_FALSE(scene.contacts(body)->empty()) << state.position;
    }
  }
}

}  // namespace
}  // namespace plumb::testing::locks_test
