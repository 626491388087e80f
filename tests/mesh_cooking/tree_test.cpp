#include <gtest/gtest.h>

#include <algorithm>

#include "mesh_cooking/measures.hpp"
#include "support/props.hpp"

namespace plumb::testing::tree_test {
namespace {

int depth_of(std::span<const MeshNode> nodes, std::uint32_t index = 0) {
  int deepest = 0;
  for (const std::uint32_t child : nodes[index].children) {
    if (!is_leaf(child)) deepest = std::max(deepest, depth_of(nodes, child));
  }
  return deepest + 1;
}

/// Ground, a tangle, and triangles that all share a vertex, an edge or a line.
std::vector<std::vector<Corners>> awkward_meshes(Random& random) {
  std::vector<std::vector<Corners>> meshes{sheet(1, 1), sheet(30, 0.1f, 0.3f), {}, {}, {}, {}};
  for (int count = 0; count < 1500; ++count) {
    const Corners any{random.vector(-1, 1), random.vector(-1, 1), random.vector(-1, 1)};
    meshes[2].push_back(any);
    meshes[3].push_back({Vec3{}, any[1], any[2]});
    meshes[4].push_back({Vec3{-1, -1, -1}, Vec3{1, 1, 1}, any[2]});
    meshes[5].push_back({Vec3{any[0].x, 0, 0}, Vec3{any[1].x, 0, 0}, any[2]});
  }
  return meshes;
}

TEST(MeshTree, ItOffersEveryTriangleNearABoxOnce) {
  Random random(1);
  for (const std::vector<Corners>& triangles : awkward_meshes(random)) {
    const CookedMesh mesh = cooked(triangles);
    EXPECT_LE(depth_of(mesh.packed()->tree.nodes), 16);
    EXPECT_LE(mesh.triangle_count(), 2 * triangles.size() + 13'000);
    for (int trial = 0; trial < 20; ++trial) {
      const Vec3 centre = random.vector(-1, 1);
      const Bounds box = padded({centre, centre}, random.between(0, 0.5f));
      std::vector<int> visits(mesh.triangle_count());
      mesh.for_each_triangle_near(box, [&](std::uint32_t index) { ++visits[index]; });
      for (std::uint32_t index = 0; index < visits.size(); ++index) {
        ASSERT_LE(visits[index], 1);
        ASSERT_TRUE(visits[index] == 1 || !overlap(box, bounds_of(mesh.triangle(index))));
      }
    }
  }
}

TEST(MeshTree, ASmallBoxOnGroundIsOfferedFewTriangles) {
  const CookedMesh mesh = cooked(sheet(100, 1, 0.2f));
  Random random(2);
  int visits = 0;
  for (int trial = 0; trial < 100; ++trial) {
    const Vec3 centre = scaled(random.vector(-49, 49), {1, 0, 1});
    mesh.for_each_triangle_near(padded({centre, centre}, 0.4f), [&](std::uint32_t) { ++visits; });
  }
  EXPECT_LT(visits, 100 * 14);
}

TEST(MeshTree, AMeshKeepsAtMostThirtyBytesATriangleAndEveryVertexExact) {
  for (const auto& triangles : {sheet(37, 1, 0.2f), sheet(100, 1, 0.2f), sheet(130, 1), mug(96),
                                cube_shell(25), torus(1, 0.3f, 150, 37)}) {
    const CookedMesh mesh = cooked(triangles);
    const PackedMesh& packed = *mesh.packed();
    const auto bytes_in = [](const auto& list) { return list.capacity() * sizeof(list[0]); };
    EXPECT_LE(bytes_in(packed.vertices) + bytes_in(packed.triangles) + bytes_in(packed.bases) +
                  bytes_in(packed.tree.nodes),
              30 * mesh.triangle_count());
    for (std::uint32_t index = 0; index < mesh.triangle_count(); ++index) {
      ASSERT_TRUE(std::ranges::equal(mesh.triangle(index).corners, triangles[mesh.source(index)]));
    }
  }
}

TEST(MeshTree, ItStaysShallowForSizesThatGrowWithoutEnd) {
  std::vector<TreeItem> items(1000, {{Vec3{}, Vec3{}}, 0});
  for (int power = -90; power < 20; ++power) {
    const float size = std::ldexp(1.0f, power);
    for (const Vec3& far : {Vec3{size, 0, 0}, Vec3{0, size, 0}, Vec3{0, 0, size}}) {
      items.push_back({{Vec3{}, far}, 0});
      items.push_back({{-far, Vec3{}}, 0});
    }
  }
  const int depth = depth_of(MeshTree::of(items).nodes);
  EXPECT_GT(depth, 20);
  EXPECT_LE(depth, max_mesh_depth);
}

}  // namespace
}  // namespace plumb::testing::tree_test
