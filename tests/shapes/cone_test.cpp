#include "shapes/ground.hpp"

namespace plumb::testing::cone_test {
namespace {

TEST(Cone, HasTheMassAndTheSurfaceOfOne) {
  for (const auto [half, radius] : {Cone{0.5f, 0.3f}, Cone{0.01f, 0.04f}, Cone{20, 3}}) {
    Scene scene;
    const BodyId cone = scene.add({.shape = Cone{half, radius}});
    EXPECT_FLOAT_EQ(scene.mass(cone).value(), pi * radius * radius * 2 * half / 3);
    EXPECT_FLOAT_EQ(static_cast<float>(scene.center_of_mass(cone)->y), -half / 2);
    Random random(1);
    for (int trial = 0; trial < 50; ++trial) {
      const Vec3 at = scaled(random.vector(-0.7f, 0.7f), {radius, 0, radius});
      EXPECT_NEAR(height_at(scene, at.x, at.z), half * (1 - 2 * length(at) / radius),
                  0.003f * half);
    }
  }
}

TEST(Cone, StandsOnItsBaseAndRollsRoundItsTip) {
  for (const int tick_rate : {30, 60}) {
    Scene scene(with_gravity(tick_rate));
    scene.add_floor();
    const Cone cone{0.4f, 0.3f};
    const BodyId standing = scene.add({.shape = cone, .position = {9, 0.5f, 0}});
    // On its side, with its tip at the origin and its line of contact along +x.
    const float lean = static_cast<float>(plumb::atan2(cone.radius, 2 * cone.half_height));
    const Quat lying = rotation_about(z_axis, pi / 2 + lean);
    const Vec3 tip{0, cone.half_height, 0};
    const Vec3 origin = -rotate(lying, tip);
    const Vec3 spin = x_axis * 6;
    const BodyId rolling = scene.add({.shape = cone,
                                      .position = origin,
                                      .rotation = lying,
                                      .linear_velocity = cross(spin, origin * 1.5f),
                                      .angular_velocity = spin});
    scene.run_seconds(1.5f);
    const BodyState state = scene.state(rolling);
    EXPECT_TRUE(is_near(Vec3(state.position) + rotate(state.rotation, tip), {}, 0.05f));
    EXPECT_GT(length(state.angular_velocity), 3);
    EXPECT_NEAR(scene.height(standing), 0.4f, 0.005f);
    EXPECT_TRUE(scene.is_sleeping(standing).value());
  }
}

TEST(Cone, BadSizesAreRefused) {
  EXPECT_TRUE(refused_for(World().add_body({.shape = Cone{0, 1}}), "cone half_height"));
  EXPECT_TRUE(refused_for(World().add_body({.shape = Cone{1, NAN}}), "cone radius"));
}

}  // namespace
}  // namespace plumb::testing::cone_test
