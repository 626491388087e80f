#include "geometry/mass.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <deque>
#include <string>

#include "geometry/cooking/hull_builder.hpp"
#include "geometry/precise.hpp"
#include "plumb/limits.hpp"
#include "support/clouds.hpp"

namespace plumb::testing::mass_test {
namespace {

constexpr std::array<Vec3, 3> axes{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};

MassPart ball(float radius) { return {{ShapeKind::Sphere, {}, radius}, {}, 1}; }
MassPart box(const Vec3& half_extents) { return {{ShapeKind::Box, half_extents}, {}, 1}; }
MassPart capsule(float half_height, float radius) {
  return {{ShapeKind::Capsule, {0, half_height, 0}, radius}, {}, 1};
}
MassPart round_box(const Vec3& core, float radius) {
  return {{ShapeKind::RoundBox, core, radius}, {}, 1};
}
MassPart cylinder(float half_height, float radius) {
  return {{ShapeKind::Cylinder, {radius, half_height, radius}}, {}, 1};
}

Result<MassProperties> mass_of_all(std::span<const MassPart> parts,
                                   const MassOverrides& overrides) {
  std::vector<Lump> lumps(parts.size());
  std::ranges::transform(parts, lumps.begin(), lump_of);
  return compute_mass(combined(lumps), overrides);
}

Result<MassProperties> mass_of(const MassPart& part, const MassOverrides& overrides = {}) {
  return mass_of_all({&part, 1}, overrides);
}

bool contains(const Convex& shape, const Vec3& point) {
  if (shape.kind == ShapeKind::Hull) {
    return std::ranges::all_of(shape.hull->hull.planes, [&](const Plane& plane) {
      return dot(plane.normal, point) <= plane.offset;
    });
  }
  if (shape.kind == ShapeKind::Cylinder) {
    return abs(point.y) <= shape.half_extents.y &&
           length(Vec3{point.x, 0, point.z}) <= shape.half_extents.x;
  }
  return length(max(abs(point) - shape.half_extents, Vec3{})) <= shape.radius;
}

/// Sums over evenly spread points (Roberts' sequence) in the cube from −1 to 1 around each part.
MassProperties integrated(std::span<const MassPart> parts) {
  constexpr int samples = 100'000;
  constexpr Vec3d stride{0.8191725133961645, 0.6710436067037893, 0.5497004779019703};
  double mass = 0;
  Vec3d moment;
  Vec3d squares;
  Vec3d products;
  for (const MassPart& part : parts) {
    const double weight = 8.0 * part.density / samples;
    for (int i = 0; i < samples; ++i) {
      const auto spread = [&](double step) { return 2 * (step * i - std::floor(step * i)) - 1; };
      const Vec3 local =
          converted<float>(Vec3d{spread(stride.x), spread(stride.y), spread(stride.z)});
      if (!contains(part.shape, local)) continue;
      const Vec3d p = converted<double>(transform(part.pose, local));
      mass += weight;
      moment += p * weight;
      squares += scaled(p, p) * weight;
      products += Vec3d{p.y * p.z, p.x * p.z, p.x * p.y} * weight;
    }
  }
  const Vec3d c = moment * (1 / mass);
  squares -= scaled(c, c) * mass;
  products -= Vec3d{c.y * c.z, c.x * c.z, c.x * c.y} * mass;
  const Vec3d diagonal = splat(squares.x + squares.y + squares.z) - squares;
  return {static_cast<float>(mass),
          converted<float>(c),
          {converted<float>(diagonal), converted<float>(-products)},
          {}};
}

void expect_close(const MassProperties& actual, const MassProperties& expected, float tolerance) {
  const float largest = max_component(expected.inertia.diagonal);
  EXPECT_NEAR(actual.mass / expected.mass, 1, tolerance);
  EXPECT_LT(length(actual.center - expected.center), tolerance);
  for (const Vec3& axis : axes) {
    EXPECT_LT(length(actual.inertia * axis - expected.inertia * axis), tolerance * largest);
    EXPECT_LT(length(actual.inverse_inertia * (actual.inertia * axis) - axis), 1e-4f);
  }
}

void expect_refused(const Result<MassProperties>& result, const std::string& name) {
  ASSERT_FALSE(result.ok());
  EXPECT_EQ(result.error().code, ErrorCode::BadArgument);
  EXPECT_TRUE(result.error().message.starts_with(name)) << result.error().message;
}

class Mass : public ::testing::Test {
 protected:
  MassPart hull(const Cloud& cloud) {
    hulls_.emplace_back().hull = cooking::build_hull(cloud).value();
    return {{ShapeKind::Hull, {}, 0, &hulls_.back()}, {}, 1};
  }

  /// Inside the cube from −1 to 1, before it is placed.
  MassPart any_part(Random& random, std::size_t kind) {
    const Cloud lopsided = moved(unit_sphere_cloud(random, 12), {random.vector(0, 0.2f), {}});
    Cloud cloud(lopsided.size());
    std::ranges::transform(lopsided, cloud.begin(), [](const Vec3& p) { return p * 0.83f; });
    const std::array parts{ball(random.between(0.6f, 1)),
                           box(random.vector(0.4f, 1)),
                           capsule(random.between(0.2f, 0.5f), 0.5f),
                           hull(cloud),
                           round_box(random.vector(0, 0.5f), 0.5f),
                           cylinder(random.between(0.4f, 1), 0.8f)};
    return {parts[kind % parts.size()].shape,
            {random.vector(-1, 1), random.rotation()},
            random.between(0.5f, 20)};
  }

 private:
  std::deque<CookedHull> hulls_;
};

TEST_F(Mass, ARoundBoxAtItsExtremesIsABoxABallOrACapsule) {
  const Vec3 half{0.3f, 0.7f, 1.1f};
  expect_close(mass_of(round_box(half, 0)).value(), mass_of(box(half)).value(), 1e-6f);
  expect_close(mass_of(round_box({}, 0.4f)).value(), mass_of(ball(0.4f)).value(), 1e-6f);
  expect_close(mass_of(round_box({0, 0.9f, 0}, 0.4f)).value(), mass_of(capsule(0.9f, 0.4f)).value(),
               1e-6f);
}

TEST_F(Mass, EveryShapeAndCompoundMatchesNumericalIntegration) {
  Random random(1);
  for (std::size_t round = 0; round < 24; ++round) {
    SCOPED_TRACE(round);
    std::vector<MassPart> parts(1 + round / 8);
    for (std::size_t i = 0; i < parts.size(); ++i) parts[i] = any_part(random, round + i);
    expect_close(mass_of_all(parts, {}).value(), integrated(parts), 0.01f);
  }
}

TEST_F(Mass, ABoxIsTheSameAsAHullOrAsTwoHalvesEvenFarFromTheOrigin) {
  const Vec3 far{4096, -2048, 1024};
  const MassProperties textbook{48, far, {{208, 160, 80}, {}}, {}};
  MassPart whole = box({1, 2, 3});
  whole.pose.position = far;
  std::array halves{box({1, 1, 3}), box({1, 1, 3})};
  halves[0].pose.position = far + axes[1];
  halves[1].pose.position = far - axes[1];
  expect_close(mass_of(whole).value(), textbook, 1e-6f);
  expect_close(mass_of(hull(moved(box_cloud({1, 2, 3}), whole.pose))).value(), textbook, 1e-6f);
  expect_close(mass_of_all(halves, {}).value(), textbook, 1e-6f);
}

TEST_F(Mass, CubesAndBallsAreExactlyIsotropicHoweverTheyAreTurned) {
  Random random(2);
  for (int round = 0; round < 50; ++round) {
    const LocalPose pose{random.vector(-2, 2), random.rotation()};
    const auto cloud = moved(box_cloud(splat(1.0f)), pose);
    for (MassPart part : {ball(0.3f), box(splat(0.7f)), hull(cloud)}) {
      part.pose = pose;
      const MassProperties mass = mass_of(part).value();
      ASSERT_TRUE(mass.isotropic);
      for (const Sym3& tensor : {mass.inertia, mass.inverse_inertia}) {
        ASSERT_EQ(tensor.diagonal, splat(tensor.diagonal.x));
        ASSERT_EQ(tensor.mixed, Vec3{});
      }
    }
  }
  EXPECT_FALSE(mass_of(box({1, 1, 1.001f}))->isotropic);
  EXPECT_FALSE(mass_of(capsule(0.01f, 1))->isotropic);

  std::array dumbbell{ball(1), ball(1)};
  dumbbell[0].pose.position = splat(1.0f);
  EXPECT_FALSE(mass_of_all(dumbbell, {})->isotropic) << "its three diagonal moments are equal";
}

TEST_F(Mass, OverridesReplaceOnlyWhatTheyName) {
  const MassPart part = box({1, 2, 3});
  const auto with = [&](const MassOverrides& overrides) {
    return mass_of(part, overrides).value();
  };
  expect_close(with({12, {}, {}}), {12, {}, {{52, 40, 20}, {}}, {}}, 1e-6f);
  expect_close(with({{}, axes[1], {}}), {48, axes[1], {{208, 160, 80}, {}}, {}}, 1e-6f);
  expect_close(with({12, {}, Vec3{1, 2, 3}}), {12, {}, {{1, 2, 3}, {}}, {}}, 1e-6f);
  EXPECT_TRUE(with({{}, {}, splat(5.0f)}).isotropic);
  EXPECT_FALSE(mass_of(ball(1), {{}, {}, Vec3{1, 2, 3}})->isotropic);
}

TEST_F(Mass, WhatIsOutsideTheLimitsIsRefusedByName) {
  MassPart feather = ball(limits::min_size);
  feather.density = 0.01f;
  expect_refused(mass_of(feather), "mass");
  expect_refused(mass_of(ball(limits::max_coordinate)), "mass");
  expect_refused(mass_of_all({}, {}), "mass");
  for (const float bad : {0.0f, -1.0f, 1e-30f, 1e30f, NAN, INFINITY}) {
    expect_refused(mass_of(ball(1), {bad, {}, {}}), "mass");
    expect_refused(mass_of(ball(1), {{}, {}, Vec3{1, bad, 1}}), "inertia");
  }
}

TEST_F(Mass, TensorsStayFiniteAndPositiveAtTheLimits) {
  Random random(3);
  const auto either = [&](float low, float high) { return random.chance(0.5f) ? low : high; };
  const auto size = [&] { return either(limits::min_size, limits::max_coordinate); };
  const auto moment = [&] { return either(limits::min_inertia, limits::max_inertia); };
  for (int round = 0; round < 2000; ++round) {
    std::vector<MassPart> parts(1 + random.below(2));
    for (MassPart& part : parts) {
      const float radius = size();
      part = std::array{ball(radius), capsule(size(), radius),
                        box({size(), size(), size()})}[round % 3];
      part.pose = {random.direction() * size(), random.rotation()};
      part.density = either(1e-37f, 1e38f);
    }
    MassOverrides overrides{either(limits::min_mass, limits::max_mass), {}, {}};
    if (round % 10 == 0) overrides.inertia = Vec3{moment(), moment(), moment()};

    const MassProperties mass = mass_of_all(parts, overrides).value();
    for (const Sym3& tensor : {mass.inertia, mass.inverse_inertia}) {
      const Vec3d d = converted<double>(tensor.diagonal);
      const Vec3d o = converted<double>(tensor.mixed);
      const double determinant = d.x * d.y * d.z + 2 * o.x * o.y * o.z - dot(d, scaled(o, o));
      ASSERT_TRUE(std::isfinite(determinant)) << round;
      ASSERT_TRUE(d.x > 0 && d.x * d.y > o.z * o.z && determinant > 0) << round;
    }
  }
}

}  // namespace
}  // namespace plumb::testing::mass_test
