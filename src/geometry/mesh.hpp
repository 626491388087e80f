#pragma once

// A triangle mesh or a height field as collision and queries read it: one clean surface with a
// tree. Both sides of a triangle are solid. It is a view of data that never changes, so copies and
// scaled instances share that.

#include <cstdint>
#include <memory>
#include <vector>

#include "geometry/height_grid.hpp"
#include "geometry/packed_mesh.hpp"

namespace plumb {

class CookedMesh {
 public:
  CookedMesh() = default;
  explicit CookedMesh(PackedMesh packed);
  explicit CookedMesh(HeightGrid grid);

  Bounds bounds;
  bool closed = false;  ///< Every edge has an even number of triangles, so it has an inside.
  /// For each of the caller's triangles, or cells. Null if it has no materials.
  std::shared_ptr<const std::vector<std::uint8_t>> material_indices;

  /// The same data with each vertex multiplied by `scale`, which is above 0.
  [[nodiscard]] CookedMesh at_scale(const Vec3& scale) const;

  /// One of these two is null. Neither is scaled.
  [[nodiscard]] const PackedMesh* packed() const { return packed_.get(); }
  [[nodiscard]] const HeightGrid* grid() const { return grid_.get(); }

  /// It counts those of a height field's holes, which no search finds.
  [[nodiscard]] std::uint32_t triangle_count() const { return triangle_count_; }

  /// Edge i runs from corner i to the next.
  [[nodiscard]] PLUMB_INLINE Triangle triangle(std::uint32_t index) const {
    return plain_ != nullptr ? plain_->triangle(index) : other_triangle(index);
  }

  /// Its number among the caller's triangles.
  [[nodiscard]] std::uint32_t source(std::uint32_t index) const {
    return packed_ ? packed_->source(index) : index;
  }

  /// Its place in the caller's list of materials, or 0 if there is none.
  [[nodiscard]] std::uint32_t material(std::uint32_t index) const {
    return material_of_source(source(index));
  }
  [[nodiscard]] std::uint32_t material_of_source(std::uint32_t source) const {
    return material_indices ? (*material_indices)[packed_ ? source : source / 2] : 0;
  }

  /// Bit i is set if edge i juts out as seen from the front, where the corners run
  /// counter-clockwise; bit 3 + i, as seen from the back. An edge juts out unless another triangle
  /// carries the surface on from it, level or rising.
  [[nodiscard]] unsigned ridges(std::uint32_t index) const {
    return packed_ ? packed_->ridges(index) : grid_->ridges(index);
  }

  /// Whether `test(index)` holds for a triangle of a leaf whose AABB overlaps `box`. It stops at
  /// the first. The order follows from the mesh alone.
  template <class Test>
  bool any_triangle_near(const Bounds& box, const Test& test) const {
    return any_in_mesh_tree(*this, box, test);
  }

  template <class Visit>
  void for_each_triangle_near(const Bounds& box, const Visit& visit) const {
    any_triangle_near(box, [&](std::uint32_t index) PLUMB_INLINE_LAMBDA {
      visit(index);
      return false;
    });
  }

  // For the walks of mesh_tree.hpp.
  PLUMB_INLINE void open(std::uint32_t branch, MeshBranches& branches) const {
    plain_ != nullptr ? plain_->tree.nodes[branch].open(branches) : open_other(branch, branches);
  }
  [[nodiscard]] PLUMB_INLINE const MeshNode* stored_node(std::uint32_t branch) const {
    if (plain_ == nullptr) return nullptr;
    const MeshNode* nodes = plain_->tree.nodes.data();
    // Waiting for memory is most of the cost, so the children are sent for before they are tested.
    const auto& children = nodes[branch].children;
    if (is_leaf(children[0])) {
      __builtin_prefetch(plain_->triangles.data() + leaf_first(children[0]));
    } else {
      for (const std::uint32_t child : children) {
        __builtin_prefetch(nodes + (is_leaf(child) ? 0 : child));
      }
    }
    return nodes + branch;
  }

 private:
  [[nodiscard]] Triangle other_triangle(std::uint32_t index) const;
  void open_other(std::uint32_t branch, MeshBranches& branches) const;

  const PackedMesh* plain_ = nullptr;  ///< The packed mesh, if it is not scaled.
  std::shared_ptr<const PackedMesh> packed_;
  std::shared_ptr<const HeightGrid> grid_;
  Vec3 scale_{1, 1, 1};
  std::uint32_t triangle_count_ = 0;
};

// Their arguments are finite, in range and of matching sizes. They fail if no triangle has an area.
Result<CookedMesh> cook_mesh(const TriangleMesh& mesh);
Result<CookedMesh> cook_mesh(const HeightField& field);

/// 1 if the line straight up from the point leaves by the triangle's front, -1 by its back, and 0
/// if it misses. A line through an edge or a vertex crosses just one of the triangles there.
int crossing_above(const Triangle& triangle, const Vec3& point);

/// Whether the mesh is closed and the point, in its frame, is inside it.
bool encloses(const CookedMesh& mesh, const Vec3& point);

}  // namespace plumb
