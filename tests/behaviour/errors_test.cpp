#include <cmath>

#include "behaviour/scene.hpp"
#include "support/clouds.hpp"

namespace plumb::testing::errors_test {
namespace {

constexpr std::array<float, 3> not_finite{NAN, INFINITY, -INFINITY};

/// What no range allows, and `others`.
std::vector<float> bad_numbers(std::initializer_list<float> others) {
  std::vector<float> numbers(not_finite.begin(), not_finite.end());
  numbers.insert(numbers.end(), others);
  return numbers;
}

std::vector<Vec3> each_axis(const std::vector<float>& numbers) {
  std::vector<Vec3> vectors;
  for (const float n : numbers) vectors.insert(vectors.end(), {{n, 1, 1}, {1, n, 1}, {1, 1, n}});
  return vectors;
}

std::vector<Vec3> beyond(float limit) {
  return each_axis(bad_numbers({limit * 1.01f, limit * -1.01f}));
}

std::vector<Quat> bad_rotations() {
  std::vector<Quat> rotations{{0, 0, 0, 0}};
  for (const Vec3& v : each_axis(bad_numbers({}))) rotations.push_back({v.x, v.y, v.z, 1});
  for (const float w : not_finite) rotations.push_back({0, 0, 0, w});
  return rotations;
}

std::vector<float> bad_sizes() { return bad_numbers({0, -1, 0.9e-4f, 1.01e6f}); }
std::vector<float> bad_frictions() { return bad_numbers({-0.1f, 1.01e6f}); }
std::vector<float> bad_restitutions() { return bad_numbers({-0.1f, 1.01f}); }
std::vector<float> bad_densities() { return bad_numbers({0, -1}); }
std::vector<CombineRule> bad_rules() { return {CombineRule{4}}; }

template <class Value>
void expect_error(const Result<Value>& result, const std::string& text, ErrorCode code) {
  ASSERT_FALSE(result.ok()) << text;
  EXPECT_EQ(result.error().code, code) << text;
  EXPECT_NE(result.error().message.find(text), std::string::npos)
      << result.error().message << " lacks " << text;
}

/// Bodies of each type, with the dynamic one asleep so that even waking it would show.
struct Village : Scene {
  BodyId floor = add_floor();
  BodyId crate = add({.shape = Box{splat(0.5f)}, .position = y_axis * 0.5f});
  BodyId lift = add({.type = BodyType::Kinematic, .shape = Sphere{1}, .position = {9, 9, 9}});
  BodyId removed = add({.shape = Sphere{1}, .position = {-9, 1, 9}});

  Village() {
    run_seconds(1);
    remove_body(removed).value();
  }
};

class Errors : public ::testing::Test {
 protected:
  template <class Value>
  void refused(const Result<Value>& result, const std::string& name,
               ErrorCode code = ErrorCode::BadArgument) {
    expect_error(result, name, code);
    EXPECT_EQ(world.state_hash64(), twin_.state_hash64()) << name;
  }

  template <class Field, class Value>
  void field_refused(Field BodyDesc::* field, const std::vector<Value>& values, const char* name) {
    for (const BodyType type : {BodyType::Dynamic, BodyType::Kinematic, BodyType::Static}) {
      for (const Value& value : values) {
        BodyDesc desc{.type = type, .shape = ConvexHull{box_cloud(splat(1.0f))}};
        desc.*field = value;
        refused(world.add_body(desc), name);
      }
    }
  }

  template <class Field, class Value>
  void field_refused(Field CompoundPart::* field, const std::vector<Value>& values,
                     const char* name) {
    for (const Value& value : values) {
      Compound compound{{{.shape = ConvexHull{box_cloud(splat(1.0f))}}, {.shape = Sphere{1}}}};
      compound.parts[1].*field = value;
      refused(world.add_body({.shape = compound}), name);
    }
  }

  /// Alone, and as a part.
  template <class Kind>
  void shape_refused(const Kind& shape, const char* name) {
    field_refused(&BodyDesc::shape, std::vector{shape}, name);
    field_refused(&CompoundPart::shape, std::vector{shape}, name);
  }

  /// The world must work on exactly as one that never saw the bad calls.
  void TearDown() override {
    for (Village* village : {&world, &twin_}) {
      village->add({.shape = Sphere{0.5f}, .position = y_axis * 2});
      village->run_seconds(1);
    }
    EXPECT_EQ(world.state_hash64(), twin_.state_hash64());
    EXPECT_EQ(world.body_ids(), twin_.body_ids());
    EXPECT_EQ(world.events(), twin_.events());
  }

  Village world;

 private:
  Village twin_;
};

TEST_F(Errors, EveryFieldOfABodyIsChecked) {
  field_refused(&BodyDesc::type, std::vector{BodyType{3}}, "type");
  field_refused(&BodyDesc::position, beyond(limits::max_position), "position");
  field_refused(&BodyDesc::rotation, bad_rotations(), "rotation");
  field_refused(&BodyDesc::linear_velocity, beyond(limits::max_speed), "velocity");
  field_refused(&BodyDesc::angular_velocity, beyond(limits::max_spin), "velocity");
  field_refused(&BodyDesc::mass, bad_numbers({0, -1, 0.9e-12f, 1.01e12f}), "mass");
  field_refused(&BodyDesc::density, bad_densities(), "density");
  field_refused(&BodyDesc::friction, bad_frictions(), "friction");
  field_refused(&BodyDesc::restitution, bad_restitutions(), "restitution");
  field_refused(&BodyDesc::friction_rule, bad_rules(), "friction");
  field_refused(&BodyDesc::restitution_rule, bad_rules(), "restitution");
  field_refused(&BodyDesc::linear_damping, bad_frictions(), "damping");
  field_refused(&BodyDesc::angular_damping, bad_frictions(), "damping");
  field_refused(&BodyDesc::gravity_scale, bad_numbers({1.01e6f, -1.01e6f}), "gravity");
  field_refused(&BodyDesc::center_of_mass, beyond(limits::max_coordinate), "center");
  field_refused(&BodyDesc::inertia, each_axis(bad_numbers({0, -1, 0.9e-21f, 1.01e24f})), "inertia");
  field_refused(&BodyDesc::user_data, bad_numbers({}), "user");
  field_refused(&BodyDesc::id, std::vector{world.crate}, "id");
}

TEST_F(Errors, EveryFieldOfAPartIsChecked) {
  field_refused(&CompoundPart::position, beyond(limits::max_coordinate), "position");
  field_refused(&CompoundPart::rotation, bad_rotations(), "rotation");
  field_refused(&CompoundPart::density, bad_densities(), "density");
  field_refused(&CompoundPart::friction, bad_frictions(), "friction");
  field_refused(&CompoundPart::restitution, bad_restitutions(), "restitution");
  field_refused(&CompoundPart::friction_rule, bad_rules(), "friction");
  field_refused(&CompoundPart::restitution_rule, bad_rules(), "restitution");
}

TEST_F(Errors, EveryShapeIsChecked) {
  for (const Vec3& size : each_axis(bad_sizes())) shape_refused(Box{size}, "half");
  for (const float size : bad_sizes()) {
    shape_refused(Sphere{size}, "radius");
    shape_refused(Capsule{1, size}, "radius");
    shape_refused(Capsule{size, 1}, "half");
  }
  for (const Vec3& point : beyond(limits::max_coordinate)) {
    shape_refused(ConvexHull{{x_axis, y_axis, z_axis, {}, point}}, "point");
  }
  const std::vector<CompoundPart> too_many(limits::max_compound_parts + 1, {.shape = Sphere{1}});
  refused(world.add_body({.shape = Compound{too_many}}), "part");
  refused(world.add_body({.shape = Compound{}}), "part");
}

TEST_F(Errors, AHullWithNoVolumeSaysWhatItIs) {
  for (std::size_t count = 0; count < 3; ++count) shape_refused(ConvexHull{Cloud(count)}, "points");
  shape_refused(ConvexHull{box_cloud(x_axis, 3)}, "line");
  shape_refused(ConvexHull{box_cloud({1, 0, 1})}, "plane");
  shape_refused(ConvexHull{box_cloud(splat(1e-15f))}, "speck");
}

TEST_F(Errors, AMassComputedBeyondTheLimitsIsRefused) {
  refused(world.add_body({.shape = ConvexHull{box_cloud(splat(1e5f))}}), "mass");
  refused(world.add_body({.shape = Sphere{1}, .density = 1e-20f}), "mass");
}

TEST_F(Errors, EveryArgumentOfAStaticBoxIsChecked) {
  const auto with = [&](const StaticBoxOptions& options) {
    return world.add_static_box({1, 1, 1}, {}, options);
  };
  for (const Vec3& v : each_axis(bad_sizes())) refused(world.add_static_box(v, {}), "half");
  for (const Vec3& v : beyond(limits::max_position))
    refused(world.add_static_box({1, 1, 1}, v), "position");
  for (const Quat& q : bad_rotations()) refused(with({.rotation = q}), "rotation");
  for (const float n : bad_frictions()) refused(with({.friction = n}), "friction");
  for (const float n : bad_restitutions()) refused(with({.restitution = n}), "restitution");
  for (const float n : not_finite) refused(with({.user_data = n}), "user");
}

TEST_F(Errors, EverySetterChecksItsArgumentsOnEveryTypeOfBody) {
  for (const BodyId id : {world.floor, world.crate, world.lift}) {
    for (const Vec3& v : beyond(limits::max_position)) {
      refused(world.set_position(id, v), "position");
      refused(world.set_body_state(id, {.position = v}), "position");
      refused(world.set_kinematic_target(world.lift, v), "position");
    }
    for (const Quat& q : bad_rotations()) {
      refused(world.set_rotation(id, q), "rotation");
      refused(world.set_body_state(id, {.rotation = q}), "rotation");
      refused(world.set_kinematic_target(world.lift, {}, q), "rotation");
    }
    for (const Vec3& v : beyond(limits::max_speed)) {
      refused(world.set_linear_velocity(id, v), "velocity");
      refused(world.set_body_state(id, {.linear_velocity = v}), "velocity");
    }
    for (const Vec3& v : beyond(limits::max_spin)) {
      refused(world.set_angular_velocity(id, v), "velocity");
      refused(world.set_body_state(id, {.angular_velocity = v}), "velocity");
    }
  }
  refused(world.set_kinematic_target(world.crate, {}), "kinematic");
  refused(world.set_kinematic_target(world.floor, {}), "kinematic");
}

TEST_F(Errors, EveryPushChecksItsArgumentsOnEveryTypeOfBody) {
  for (const BodyId id : {world.floor, world.crate, world.lift}) {
    for (const Vec3& v : beyond(limits::max_force)) {
      refused(world.apply_impulse(id, v), "impulse");
      refused(world.apply_angular_impulse(id, v), "impulse");
      refused(world.apply_force(id, v), "force");
      refused(world.apply_torque(id, v), "torque");
    }
    for (const Vec3& v : beyond(limits::max_position + limits::max_coordinate)) {
      refused(world.apply_impulse(id, x_axis, v), "point");
      refused(world.apply_force(id, x_axis, v), "point");
      refused(world.apply_knockback(id, v, 1), "from");
    }
    for (const float n : bad_numbers({1e16f})) {
      refused(world.apply_knockback(id, {}, n), "strength");
      refused(world.apply_knockback(id, {}, 1, {.lift = n}), "lift");
    }
  }
}

TEST_F(Errors, GravityAndTheLengthOfAStepAreChecked) {
  for (const Vec3& v : beyond(limits::max_acceleration)) refused(world.set_gravity(v), "gravity");
  for (const float dt : bad_numbers({-1e-9f, 3601})) refused(world.step(dt), "dt");
}

TEST_F(Errors, EveryCallRefusesAnIdWithNoBody) {
  for (const BodyId id : {world.removed, BodyId::None, BodyId{99}, BodyId{0xFFFF'FFFFU}}) {
    const auto unknown = [&](const auto&... results) {
      const std::string text = "no body " + std::to_string(static_cast<std::uint32_t>(id));
      (refused(results, text, ErrorCode::UnknownId), ...);
    };
    EXPECT_FALSE(world.has(id));
    unknown(world.body_type(id), world.user_data(id), world.position(id), world.rotation(id),
            world.velocity(id), world.angular_velocity(id), world.center_of_mass(id),
            world.mass(id), world.is_sleeping(id), world.body_state(id), world.contacts(id));
    unknown(world.remove_body(id), world.set_position(id, {}), world.set_rotation(id, {}),
            world.set_linear_velocity(id, {}), world.set_angular_velocity(id, {}),
            world.set_body_state(id, {}), world.set_kinematic_target(id, {}), world.wake(id),
            world.sleep(id));
    unknown(world.apply_impulse(id, {}), world.apply_angular_impulse(id, {}),
            world.apply_force(id, {}), world.apply_torque(id, {}),
            world.apply_knockback(id, {}, 0));
  }
}

TEST(Settings, EveryFieldIsChecked) {
  const auto refused = [](const WorldSettings& settings, const char* name) {
    expect_error(World::create(settings), name, ErrorCode::BadArgument);
  };
  for (const int n : {0, -1, limits::max_tick_rate + 1}) refused({.tick_rate = n}, "tick");
  for (const int n : {0, -1, limits::max_substep_rate + 1}) refused({.substep_rate = n}, "substep");
  for (const int n : {0, -1, limits::max_threads + 1}) refused({.threads = n}, "threads");
  for (const Vec3& v : beyond(limits::max_acceleration)) refused({.gravity = v}, "gravity");
  refused({.simd = Simd{99}}, "simd");

  const Simd foreign = is_supported(Simd::Neon) ? Simd::Avx2 : Simd::Neon;
  expect_error(World::create({.simd = foreign}), std::string(simd_name(foreign)),
               ErrorCode::Unsupported);
}

}  // namespace
}  // namespace plumb::testing::errors_test
