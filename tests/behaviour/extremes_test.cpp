#include <cmath>

#include "behaviour/scene.hpp"
#include "support/clouds.hpp"

namespace plumb::testing::extremes_test {
namespace {

/// Legal input that favours the very ends of each range.
class Extremes {
 public:
  explicit Extremes(std::uint64_t seed) : random_(seed) {}

  WorldSettings settings() {
    return {.tick_rate = one_of({1, 60, limits::max_tick_rate}),
            .gravity = vector(limits::max_acceleration),
            .sleep = random_.chance(0.5f),
            .substep_rate = one_of({1, 240})};
  }

  BodyDesc body() {
    return {.type = one_of({BodyType::Dynamic, BodyType::Dynamic, BodyType::Dynamic,
                            BodyType::Kinematic, BodyType::Static}),
            .shape = shape(),
            .position = place(),
            .rotation = rotation(),
            .linear_velocity = vector(limits::max_speed),
            .angular_velocity = vector(limits::max_spin),
            .mass = between(limits::min_mass, limits::max_mass),
            .friction = from_zero(limits::max_coefficient),
            .restitution = from_zero(1),
            .friction_rule = one_of({CombineRule::Average, CombineRule::Multiply}),
            .linear_damping = random_.chance(0.2f) ? from_zero(limits::max_coefficient) : 0,
            .angular_damping = random_.chance(0.2f) ? from_zero(limits::max_coefficient) : 0,
            .gravity_scale = any_sign(limits::max_coefficient),
            .ccd = random_.chance(0.3f),
            .lock_translation = locks(),
            .lock_rotation = locks(),
            .center_of_mass = sometimes(place()),
            .inertia = sometimes(Vec3{moment(), moment(), moment()})};
  }

  Status disturb(World& world) {
    const BodyId id{1 + random_.below(world.body_count())};
    const Vec3 push = vector(limits::max_force);
    const Vec3 point = place();
    const float strength = any_sign(limits::max_speed);
    switch (random_.below(8)) {
      case 0: return world.apply_impulse(id, push, point);
      case 1: return world.apply_angular_impulse(id, push);
      case 2: return world.apply_force(id, push, point);
      case 3: return world.apply_torque(id, push);
      case 4: return world.apply_knockback(id, point, strength, {strength, random_.chance(0.5f)});
      case 5: return world.set_angular_velocity(id, vector(limits::max_spin));
      default: break;
    }
    return world.body_type(id).value() == BodyType::Kinematic
               ? world.set_kinematic_target(id, point, rotation())
               : world.set_position(id, point);
  }

  /// The longest steps only where they take few substeps.
  float dt(const WorldSettings& settings) {
    const float longest = settings.substep_rate == 1 && random_.chance(0.1f) ? limits::max_step : 1;
    return one_of({0.0f, 1e-45f, 1e-20f, 1e-6f, 1.0f / 60, 1.0f / 60, 1.0f / 60, longest});
  }

 private:
  template <class Value>
  Value one_of(std::initializer_list<Value> values) {
    return values.begin()[random_.below(values.size())];
  }

  std::optional<Vec3> sometimes(const Vec3& value) {
    return random_.chance(0.25f) ? std::optional(value) : std::nullopt;
  }

  float between(float low, float high) {
    const float any = std::exp(random_.between(std::log(low), std::log(high)));
    return one_of({low, high, 1.0f, clamp(any, low, high)});
  }

  float from_zero(float high) { return random_.chance(0.25f) ? 0 : between(1e-44f, high); }
  float any_sign(float limit) {
    const float sign = one_of({-1.0f, 1.0f});
    return sign * from_zero(limit);
  }
  Vec3 vector(float limit) { return {any_sign(limit), any_sign(limit), any_sign(limit)}; }
  float size() { return between(limits::min_size, limits::max_coordinate); }
  float moment() { return between(limits::min_inertia, limits::max_inertia); }
  Vec3 place() { return vector(random_.chance(0.7f) ? 1 : limits::max_coordinate); }
  Quat rotation() { return random_.chance(0.3f) ? Quat{} : random_.rotation(); }
  AxisLocks locks() {
    return {random_.chance(0.15f), random_.chance(0.15f), random_.chance(0.15f)};
  }

  PartShape part_shape() {
    Cloud cloud = prism_cloud(5, 1, 1, 0.5f);
    const float scale = size();
    for (Vec3& point : cloud) point = point * scale;
    return one_of<PartShape>({Box{{size(), size(), size()}}, Sphere{size()},
                              Capsule{size(), size()}, ConvexHull{cloud}});
  }

  Shape shape() {
    if (random_.chance(0.2f)) {
      return Compound{{{part_shape(), place(), rotation()}, {part_shape(), place(), rotation()}}};
    }
    return std::visit([](const auto& kind) { return Shape(kind); }, part_shape());
  }

  Random random_;
};

::testing::AssertionResult all_is_finite(const World& world, std::span<const Event> events) {
  for (const Event& e : events) {
    if (!is_finite(e.point) || !is_finite(e.normal) || !is_finite(Vec3{e.speed, e.impulse, 0})) {
      return ::testing::AssertionFailure() << "an event";
    }
  }
  for (const BodyId id : world.body_ids()) {
    const BodyState state = world.body_state(id).value();
    if (!is_finite(state) || abs(length_squared(state.rotation) - 1) > 1e-4f) {
      return ::testing::AssertionFailure()
             << label("body", static_cast<std::uint32_t>(id), state.position, state.linear_velocity,
                      state.angular_velocity);
    }
    for (const BodyContact& c : world.contacts(id).value()) {
      if (!is_finite(c.point) || !is_finite(c.normal) ||
          !is_finite(Vec3{c.separation, c.impulse, 0})) {
        return ::testing::AssertionFailure() << "a contact";
      }
    }
  }
  return ::testing::AssertionSuccess();
}

void expect_to_stay_finite(std::uint64_t seed) {
  Extremes extremes(seed);
  const WorldSettings settings = extremes.settings();
  Scene scene(settings);
  for (std::uint64_t count = 0; count < 1 + seed % 6; ++count) scene.add(extremes.body());
  for (int tick = 0; tick < 12; ++tick) {
    extremes.disturb(scene).value();
    ASSERT_TRUE(all_is_finite(scene, {})) << label("seed", seed, "before tick", tick);
    const StepResult result = scene.step(extremes.dt(settings)).value();
    ASSERT_TRUE(all_is_finite(scene, result.events)) << label("seed", seed, "tick", tick);
  }
}

TEST(Limits, LegalInputNeverMakesANaNOrAnInfinity) {
  for (std::uint64_t seed = 0; seed < 600; ++seed) expect_to_stay_finite(seed);
}

TEST(Limits, TheLightestAndHeaviestBodiesRestOnAFloor) {
  for (const auto& [form, mass] :
       combinations(every_form(0.5f), std::array{limits::min_mass, limits::max_mass})) {
    Scene scene;
    scene.add_floor();
    const BodyId body = scene.add({.shape = form.shape, .position = y_axis * 0.6f, .mass = mass});
    scene.run_seconds(2);
    EXPECT_TRUE(is_near(scene.state(body).position, y_axis * 0.5f, 0.005f))
        << label(form.name, mass);
  }
}

TEST(Limits, TheHighestSubstepRateHoldsAStack) {
  Scene scene({.substep_rate = limits::max_substep_rate});
  scene.add_floor();
  scene.add({.shape = Box{splat(0.5f)}, .position = y_axis * 0.5f});
  const BodyId top = scene.add({.shape = Box{splat(0.5f)}, .position = y_axis * 1.5f});
  scene.run_seconds(1);
  EXPECT_TRUE(is_near(scene.state(top).position, y_axis * 1.5f, 0.001f));
}

TEST(Limits, AStepCapsSpeedAndSpin) {
  Scene scene(weightless());
  const BodyId ball = scene.add({.shape = Sphere{1}});
  scene.apply_impulse(ball, splat(limits::max_force), x_axis).value();
  scene.step();
  EXPECT_NEAR(length(scene.state(ball).linear_velocity), limits::max_speed, 0.01f);
  EXPECT_NEAR(length(scene.state(ball).angular_velocity), limits::max_spin, 0.01f);
}

}  // namespace
}  // namespace plumb::testing::extremes_test
