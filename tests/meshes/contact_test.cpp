// `collide_mesh` against geometry and against a search of every triangle.

#include <gtest/gtest.h>

#include <algorithm>
#include <span>

#include "behaviour/scene.hpp"
#include "collision/curved/separation.hpp"
#include "collision/mesh/mesh_contact.hpp"
#include "collision/reference.hpp"
#include "collision/shape_source.hpp"
#include "geometry/gjk.hpp"
#include "geometry/mesh_tree.hpp"
#include "meshes/grounds.hpp"

namespace plumb::testing::contact_test {
namespace {

constexpr float margin = 0.02f;
constexpr float slop = 0.005f;
constexpr ShapeKind exact_kinds[] = {ShapeKind::Sphere, ShapeKind::Capsule, ShapeKind::Box,
                                     ShapeKind::Hull};

Convex any_convex(ShapeSource& source, int round, float size) {
  if (round % 6 < 4) return source.any(exact_kinds[round % 6], size);
  const Vec3 half = source.random.vector(0.1f, 1) * size;
  if (round % 6 == 4) return {ShapeKind::RoundBox, half, 0.1f * size};
  return {ShapeKind::Cylinder, {half.x, half.y, half.x}};
}

/// How far the shape reaches from its origin.
float reach_of(const Convex& shape, const Quat& rotation, const Vec3& direction) {
  const Vec3 local = unrotate(rotation, direction);
  return dot(core_support(shape, local), local) + shape.radius;
}

std::vector<collision::Manifold> touch(const CookedMesh& mesh, const Convex& shape,
                                       const LocalPose& pose) {
  collision::MeshContact contact;
  collision::collide_mesh(mesh, shape, pose, margin, contact);
  std::vector<collision::Manifold> manifolds;
  for (const collision::MeshPatch& patch : std::span(contact.patches).first(contact.patch_count)) {
    EXPECT_LT(patch.triangle, mesh.triangle_count());
    EXPECT_GT(patch.manifold.point_count, 0);
    EXPECT_NEAR(length(patch.manifold.normal), 1, 1e-5f);
    manifolds.push_back(patch.manifold);
    for (collision::ManifoldPoint& point : manifolds.back().points) point.position += pose.position;
  }
  return manifolds;
}

std::span<const collision::ManifoldPoint> points_of(const collision::Manifold& manifold) {
  return std::span(manifold.points).first(manifold.point_count);
}

float deepest_of(const std::vector<collision::Manifold>& manifolds) {
  float deepest = FLT_MAX;
  for (const collision::Manifold& manifold : manifolds) {
    for (const collision::ManifoldPoint& point : points_of(manifold))
      deepest = min(point.separation, deepest);
  }
  return deepest;
}

/// The slow reference is too slow for curved shapes, so those are left to the general search.
double separation_from(const Triangle& triangle, const Convex& shape, const LocalPose& pose) {
  if (shape.kind > ShapeKind::Hull)
    return collision::find_separation(convex_of(triangle), shape, pose).distance;
  return separation(place(convex_of(triangle)), place(shape, pose));
}

/// From the nearest triangle, or from the one that it is deepest in.
double separation_from(const CookedMesh& mesh, const Convex& shape, const LocalPose& pose) {
  const Bounds box = padded({pose.position, pose.position}, extent_of(shape) + 2 * margin);
  double least = DBL_MAX;
  for (std::uint32_t index = 0; index < mesh.triangle_count(); ++index) {
    const Triangle triangle = mesh.triangle(index);
    if (!overlap(box, bounds_of(triangle))) continue;
    least = std::min(least, separation_from(triangle, shape, pose));
  }
  return std::min(least, 1.0);
}

/// Lowers the shape from above until it first touches.
LocalPose lowered(const CookedMesh& mesh, const Convex& shape, LocalPose pose) {
  const Vec3 travel{0, -2 * pose.position.y, 0};
  float first = 1;
  const Bounds box = swept(padded({pose.position, pose.position}, extent_of(shape)), travel);
  mesh.for_each_triangle_near(box, [&](std::uint32_t index) {
    const Triangle triangle = mesh.triangle(index);
    first = min(collision::cast(convex_of(triangle), shape, pose, travel, 0).value_or(1), first);
  });
  return {pose.position + travel * first, pose.rotation};
}

TEST(MeshContact, ALevelFloorPushesAsOnePlaneHoweverItIsMade) {
  ShapeSource source(1);
  for (const float cell : {0.125f, 0.5f, 4.0f}) {
    for (const Floor& floor : level_floors(1.5f, 1.5f, cell)) {
      const LocalPose frame{source.random.vector(-5, 5),
                            cell == 0.5f ? source.random.rotation() : Quat{}};
      const CookedMesh mesh =
          cook_mesh(moved(floor.mesh, {frame.position, frame.rotation})).value();
      for (int round = 0; round < 240; ++round) {
        const Convex shape = any_convex(source, round, 0.5f);
        const Quat rotation = source.square_rotation(round % 5 == 0 ? 1 : 0.01f * (round % 5 - 1));
        const float gap = source.random.between(-0.004f, 0.015f);
        Vec3 position = source.random.vector(-0.3f, 0.3f);
        position.y = reach_of(shape, rotation, -y_axis) + gap;
        const auto found = touch(mesh, shape, frame * LocalPose{position, rotation});
        SCOPED_TRACE(label(floor.name, cell, round, gap));
        ASSERT_EQ(found.size(), 1U);
        EXPECT_TRUE(is_near(found[0].normal, rotate(frame.rotation, y_axis), 2e-3f));
        EXPECT_NEAR(deepest_of(found), gap, 3e-4f);
      }
    }
  }
}

TEST(MeshContact, ASunkenShapeIsPushedOutOnTheSideOfItsCentre) {
  ShapeSource source(2);
  for (const float cell : {0.05f, 0.5f, 4.0f}) {
    const CookedMesh mesh = cook_mesh(grid_of(2, 2, cell, level)).value();
    for (int round = 0; round < 240; ++round) {
      const Convex shape = any_convex(source, round, 0.5f);
      const Quat rotation = source.square_rotation(round % 5 == 0 ? 0 : 1);
      const Vec3 up = source.random.chance(0.5f) ? y_axis : -y_axis;
      const float reach = reach_of(shape, rotation, -up);
      const float depth = source.random.between(0.05f, 0.6f) * reach;
      Vec3 position = source.random.vector(-0.5f, 0.5f);
      position.y = up.y * (reach - depth);
      const auto found = touch(mesh, shape, {position, rotation});
      SCOPED_TRACE(label(cell, round, depth));
      ASSERT_EQ(found.size(), 1U);
      EXPECT_TRUE(is_near(found[0].normal, up, 1e-5f));
      EXPECT_GE(deepest_of(found), -depth - 1e-3f);
      EXPECT_LE(deepest_of(found), -0.2f * depth);
    }
  }
}

void expect_on_both_surfaces(const CookedMesh& mesh, const Convex& shape, const LocalPose& pose,
                             const collision::Manifold& manifold) {
  for (const auto& [position, separation] : points_of(manifold)) {
    const Vec3 half = manifold.normal * (0.5f * separation);
    EXPECT_LE(separation, margin + 1e-5f);
    EXPECT_LT(
        abs(collision::find_separation(shape, {}, relative_to(pose, {position + half})).distance),
        2 * slop);
    EXPECT_LT(separation_from(mesh, {}, {position - half}), 0.1f * shape.radius + 2 * slop);
  }
}

TEST(MeshContact, RoughGroundGivesTheDepthOfItsDeepestTriangle) {
  ShapeSource source(3);
  for (const auto& [cell, slope] :
       combinations(std::array{0.3f, 1.0f}, std::array{0.05f, 0.3f, 2.0f})) {
    const CookedMesh mesh = cook_mesh(rough_ground(3, cell, cell * slope, 4)).value();
    for (int round = 0; round < 120; ++round) {
      const Convex shape = any_convex(source, round, 0.5f);
      const Vec3 start = source.random.vector(-2, 2);
      LocalPose pose =
          lowered(mesh, shape, {{start.x, 4, start.z}, source.square_rotation(round % 5 * 0.5f)});
      pose.position.y += source.random.between(-0.01f, 0.03f);
      const auto found = touch(mesh, shape, pose);
      const double expected = separation_from(mesh, shape, pose);
      SCOPED_TRACE(label(cell, slope, round, expected));
      if (expected < 0) {
        EXPECT_NEAR(deepest_of(found), expected, slop / 2);
      }
      EXPECT_GT(deepest_of(found), expected - slop / 2);
      for (const collision::Manifold& manifold : found) {
        expect_on_both_surfaces(mesh, shape, pose, manifold);
      }
    }
  }
}

TEST(MeshContact, ALoneTriangleIsMetFromEverySide) {
  ShapeSource source(5);
  for (int round = 0; round < 2400; ++round) {
    const Triangle triangle{
        {source.random.vector(-1, 1), source.random.vector(-1, 1), source.random.vector(-1, 1)}};
    const auto& [a, b, c] = triangle.corners;
    const CookedMesh mesh = cook_mesh(TriangleMesh{{a, b, c}}).value();
    const Convex shape = any_convex(source, round, 0.5f);
    const Vec3 aim = (a + b + c) * (1.0f / 3);
    LocalPose pose = lowered(mesh, shape, {{aim.x, 4, aim.z}, source.random.rotation()});
    pose.position += source.random.vector(-0.02f, 0.02f);
    const auto found = touch(mesh, shape, pose);
    const double expected = separation_from(mesh, shape, pose);
    SCOPED_TRACE(label(round, expected));
    EXPECT_GT(deepest_of(found), expected - slop);
    if (expected < -slop) {
      EXPECT_NEAR(deepest_of(found), expected, slop / 2);
    }
  }
}

TEST(MeshContact, ATangleOfTrianglesGivesSoundPatchesAtEveryScale) {
  ShapeSource source(7);
  for (const float scale : {1e-3f, 0.05f, 1.0f, 100.0f, 1e5f}) {
    TriangleMesh tangle;
    for (int i = 0; i < 300; ++i) {
      // On a lattice, so that corners, edges and planes coincide with each other and the shapes'.
      const auto step = [&] { return static_cast<float>(source.random.below(5)) - 2; };
      tangle.vertices.push_back(Vec3{step(), step(), step()} * scale);
    }
    const CookedMesh mesh = cook_mesh(tangle).value();
    for (int round = 0; round < 120; ++round) {
      const Convex shape = any_convex(source, round, scale);
      const LocalPose pose{tangle.vertices[source.random.below(300)] * 0.5f,
                           source.square_rotation(0)};
      for (const collision::Manifold& manifold : touch(mesh, shape, pose)) {
        for (const auto& [position, separation] : points_of(manifold)) {
          ASSERT_LT(length(position - pose.position), 3 * extent_of(shape) + margin);
          ASSERT_GT(separation, -2 * extent_of(shape));
        }
      }
    }
  }
}

TEST(MeshContact, ABigBoxOnADenseMeshStandsOnItsFourCorners) {
  const CookedMesh mesh = cook_mesh(grid_of(3, 3, 0.05f, level)).value();
  const auto found = touch(mesh, box({2, 1, 2.5f}), {{0.01f, 1, 0.02f}, {}});
  ASSERT_EQ(found.size(), 1U);
  ASSERT_EQ(found[0].point_count, 4);
  for (const int first : {0, 2}) {
    const Vec3 diagonal = found[0].points[first].position - found[0].points[first + 1].position;
    EXPECT_TRUE(is_near(abs(diagonal), {4, 0, 5}, 1e-4f));
  }
}

TEST(MeshContact, APlankThatLeansUnderATableTopIsNotPulledThroughIt) {
  ShapeSource source(6);
  for (const float cell : {0.1f, 2.0f}) {
    const CookedMesh mesh = cook_mesh(grid_of(2, 2, cell, level)).value();
    const Vec3 half{0.05f, 1.5f, 0.05f};
    for (const Convex& plank : {box(half), source.box_hull(half), capsule(1.5f, 0.05f),
                                Convex{ShapeKind::Cylinder, half}}) {
      // Its centre is above the top and beside it, and its foot under the top.
      const Quat lean = rotation_about(z_axis, -45 * degree);
      const Vec3 away = rotate(lean, x_axis);
      const Vec3 centre = Vec3{2, 0, 0.03f} + rotate(lean, y_axis * 0.4f);
      EXPECT_TRUE(touch(mesh, plank, {centre + away * 0.1f, lean}).empty());
      const auto found = touch(mesh, plank, {centre + away * 0.049f, lean});
      ASSERT_EQ(found.size(), 1U);
      EXPECT_TRUE(is_near(found[0].normal, away, 1e-2f));
      EXPECT_NEAR(deepest_of(found), -0.001f, 2e-4f);
    }
  }
}

TEST(MeshContact, WithTooManyDirectionsThoseKeptStillSurroundTheBody) {
  // A ball in a funnel of 24 sides touches every one.
  TriangleMesh funnel;
  const auto rim = [](int i) {
    return rotate(rotation_about(y_axis, 15 * degree * static_cast<float>(i % 24)), {2, 2, 0});
  };
  for (int i = 0; i < 24; ++i)
    funnel.vertices.insert(funnel.vertices.end(), {{}, rim(i), rim(i + 1)});
  const auto found = touch(cook_mesh(funnel).value(), sphere(0.5f), {{0, 0.707f, 0}, {}});
  EXPECT_EQ(found.size(), static_cast<std::size_t>(collision::max_mesh_patches));
  for (int i = 0; i < 24; ++i) {
    const Vec3 escape = normalized(scaled(rim(i), {1, 0, 1}));
    EXPECT_TRUE(std::ranges::any_of(found, [&](const collision::Manifold& manifold) {
      return dot(manifold.normal, escape) < -0.3f;
    })) << i;
  }
}

}  // namespace
}  // namespace plumb::testing::contact_test
