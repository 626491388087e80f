#include "queries/forms.hpp"

namespace plumb::testing::rays_test {
namespace {

TEST(Rays, TheyHitEveryShapeOnItsAxisFromNearAndFar) {
  for (const float size : {1e-3f, 1.0f, 100.0f}) {
    for (const auto& [form, height] : combinations(solid_forms(size), std::array{200.0f, 1e6f})) {
      SCOPED_TRACE(label(form.name, size, height));
      World world;
      add_static(world, form.shape);
      const RayHit hit = world.raycast({0, height, 0}, {0, -7, 0}, no_limit).value().value();
      EXPECT_FLOAT_EQ(hit.distance, height - size);
      EXPECT_TRUE(is_near(hit.point, {0, size, 0}, 1e-5f * size));
      EXPECT_FALSE(world.raycast({1.001f * size, height, 0}, -y_axis, no_limit).value());
      EXPECT_FALSE(world.raycast({0, height, 0}, y_axis, no_limit).value());
    }
  }
}

TEST(Rays, FromFarAwayTheyFindTheRightSpotOnAPebble) {
  const Vec3 centre{3e-3f, -4e-3f, 0};
  for (const Shape& shape : {Shape{Sphere{0.01f}}, Shape{RoundBox{splat(0.01f), 0.01f}}}) {
    World world;
    add_static(world, shape, {centre, {}});
    const Vec3 origin{4e5f, 3e5f, 0};
    const RayHit hit = world.raycast(origin, -origin, no_limit).value().value();
    const Vec3 expected = Vec3{0.8f, 0.6f, 0} * (0.005f * sqrt(3));
    EXPECT_TRUE(is_near(hit.point, expected, 1e-7f));
    EXPECT_TRUE(is_near(hit.normal, (expected - centre) * 100, 1e-5f));
  }
}

TEST(Rays, FromInsideASolidTheDistanceIsZero) {
  for (const Form& form : solid_forms(1)) {
    World world;
    const BodyId body = add_static(world, form.shape);
    const Vec3 origin{0.1f, 0.2f, 0};
    for (const float range : {0.0f, 5.0f}) {
      const RayHit hit = world.raycast(origin, x_axis, range).value().value();
      EXPECT_EQ(hit, (RayHit{body, origin, -x_axis, 0, hit.collider, 0})) << form.name;
    }
  }
}

TEST(Rays, TheRangeIncludesItsEnd) {
  World world;
  world.add_static_box({1, 1, 1}, {});
  EXPECT_TRUE(world.raycast({0, 5, 0}, -y_axis, 4).value());
  EXPECT_FALSE(world.raycast({0, 5, 0}, -y_axis, 3.9999f).value());
  EXPECT_FALSE(world.raycast({0, 5, 0}, -y_axis, 0).value());
}

TEST(Rays, BothSidesOfATriangleAndOfAOneWayBodyAreHit) {
  for (const Shape& shape : {Shape{soup_of(sheet(2, 1))}, Shape{HeightField{2, 2, {0, 0, 0, 0}}},
                             Shape{Box{{1, 1e-4f, 1}}}}) {
    World world;
    world.add_body({.type = BodyType::Static, .shape = shape, .one_way = true}).value();
    for (const Vec3& up : {y_axis, -y_axis}) {
      const RayHit hit = world.raycast(up * 3, -up, 10).value().value();
      EXPECT_NEAR(hit.distance, 3, 2e-4f);
      EXPECT_EQ(hit.normal, up);
      EXPECT_EQ(world.shape_cast(Sphere{1}, up * 3, -up, 10).value().value().normal, up);
    }
  }
}

TEST(Rays, NoneSlipsThroughASharedEdgeOrVertex) {
  Random random(1);
  for (int trial = 0; trial < 12; ++trial) {
    const std::vector<Corners> ground = sheet(8, 0.5f, trial % 2 == 0 ? 0 : 0.1f);
    const Pose pose = trial < 4 ? Pose{} : Pose{random.vector(-50, 50), random.rotation()};
    World world;
    add_static(world, soup_of(trial % 3 == 0 ? spoiled(ground, random) : ground), pose);
    for (const auto& [a, b, c] : ground) {
      for (const Vec3& aim : {a, b, (a + b) * 0.5f, (b + c) * 0.5f, (a + c) * 0.5f}) {
        if (max_component(abs(aim)) == 2) continue;
        const Vec3 tilt = random.chance(0.3f) ? Vec3{} : random.vector(-1, 1);
        const Vec3 away =
            (tilt + Vec3{0, random.chance(0.5f) ? 3.0f : -3.0f, 0}) * random.between(1, 99);
        const Vec3 origin = transform(pose, aim + away);
        const auto hit = world.raycast(origin, transform(pose, aim) - origin, no_limit).value();
        ASSERT_TRUE(hit) << trial;
        ASSERT_TRUE(is_near(hit->point, transform(pose, aim), 1e-4f));
      }
    }
  }
}

TEST(Rays, NoneSlipsBetweenFlushColliders) {
  for (const Shape& tile : {Shape{soup_of(sheet(2, 0.5f))}, Shape{Box{{0.5f, 0.01f, 0.5f}}}}) {
    World world;
    for (const float x : {0.0f, 1.0f}) add_static(world, tile, {{x, 0, 0}, {}});
    Random random(2);
    for (int trial = 0; trial < 500; ++trial) {
      const Vec3 origin = Vec3{2, 5, 0} + random.vector(-1, 1);
      ASSERT_TRUE(world.raycast(origin, Vec3{0.5f, 0, 0} - origin, 10).value());
    }
  }
}

TEST(Rays, OneInThePlaneOfATriangleMissesIt) {
  World world;
  add_static(world, soup_of(sheet(4, 1)));
  EXPECT_FALSE(world.raycast({-5, 0, 0.3f}, {1, 0, 0.1f}, 10).value());
}

}  // namespace
}  // namespace plumb::testing::rays_test
