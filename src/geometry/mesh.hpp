#pragma once

// A triangle mesh as collision and queries read it: welded, cleaned, and sorted into a tree.
// Immutable, and shared between colliders. Both sides of a triangle are solid.

#include <bit>
#include <cstdint>
#include <vector>

#include "geometry/blocks.hpp"
#include "math/bounds.hpp"
#include "plumb/result.hpp"
#include "plumb/shapes.hpp"

namespace plumb {

struct MeshTriangle {
  static constexpr std::uint32_t source_mask = (1U << 26) - 1;

  std::uint32_t corners[3] = {};  ///< Edge i runs from corner i to the next.
  std::uint32_t source : 26 = 0;  ///< Its number among the caller's triangles.
  /// Bit i is set if edge i juts out as seen from the front, where the corners run
  /// counter-clockwise; bit 3 + i, as seen from the back. An edge juts out unless another triangle
  /// carries the surface on from it, level or rising.
  std::uint32_t ridges : 6 = 0;
};

/// Four children. One that is missing has an empty box.
struct alignas(128) MeshNode {
  BoxBlock boxes;
  std::uint32_t first[4];  ///< The child node, or a leaf's first triangle.
  std::uint32_t count[4];  ///< A leaf's triangles; 0 for a node.
};

struct CookedMesh {
  static constexpr int max_depth = 48;

  std::vector<Vec3> vertices;
  std::vector<MeshTriangle> triangles;
  std::vector<MeshNode> nodes;  ///< The root is first.
  Bounds bounds;
  bool closed = false;  ///< Every edge has an even number of triangles, so it has an inside.

  Triangle triangle(std::uint32_t index) const {
    const auto& corners = triangles[index].corners;
    return {{vertices[corners[0]], vertices[corners[1]], vertices[corners[2]]}};
  }

  /// Calls `visit(index)` for the triangles of each leaf whose box overlaps `box`. The order
  /// follows from the mesh alone.
  template <class Visit>
  void for_each_triangle_near(const Bounds& box, const Visit& visit) const {
    const Vec3x4 lower = broadcast(box.lower);
    const Vec3x4 upper = broadcast(box.upper);
    std::uint32_t stack[3 * max_depth + 1];
    stack[0] = 0;
    for (unsigned pending = 1; pending > 0;) {
      const MeshNode& node = nodes[stack[--pending]];
      const Vec3x4 low = max(load(node.boxes.lower), lower);
      const Vec3x4 high = min(load(node.boxes.upper), upper);
      unsigned hits = bits((low.x <= high.x) & (low.y <= high.y) & (low.z <= high.z));
      for (; hits != 0; hits &= hits - 1) {
        const int lane = std::countr_zero(hits);
        if (node.count[lane] == 0) stack[pending++] = node.first[lane];
        for (std::uint32_t index = 0; index < node.count[lane]; ++index) {
          visit(node.first[lane] + index);
        }
      }
    }
  }
};

// Their arguments are finite, in range and of matching sizes. They fail if no triangle has an area.
Result<CookedMesh> cook_mesh(const TriangleMesh& mesh);
Result<CookedMesh> cook_mesh(const HeightField& field);

/// Whether the mesh is closed and the point, in its frame, is inside it.
bool encloses(const CookedMesh& mesh, const Vec3& point);

}  // namespace plumb
