#pragma once

// A cooked triangle mesh as it is kept: about 25 bytes a triangle, with every vertex exact.
//
// Triangles and vertices are both in the order of the tree, so a triangle's vertices are among the
// last few that came before it. Each block of triangles therefore counts from a base of its own,
// and a corner takes 11 bits. The rare vertex that lies farther back is repeated.

#include <cstdint>
#include <vector>

#include "geometry/mesh_tree.hpp"
#include "plumb/result.hpp"
#include "plumb/shapes.hpp"

namespace plumb {

/// From the lowest bit: three corners, the ridges, a spare bit and the source.
enum class PackedTriangle : std::uint64_t {};

struct PackedMesh {
  static constexpr unsigned corner_bits = 11;
  static constexpr unsigned ridges_shift = 3 * corner_bits;
  static constexpr unsigned source_shift = 40;
  static constexpr std::uint32_t block_size = 64;

  std::vector<Vec3> vertices{};
  std::vector<PackedTriangle> triangles{};
  std::vector<std::uint32_t> bases{};  ///< For each block.
  bool closed = false;
  MeshTree tree{};

  PLUMB_INLINE std::uint32_t vertex(std::uint32_t index, unsigned corner) const {
    return bases[index / block_size] +
           (field(index, corner * corner_bits) & ((1U << corner_bits) - 1));
  }
  PLUMB_INLINE Triangle triangle(std::uint32_t index) const {
    return {{vertices[vertex(index, 0)], vertices[vertex(index, 1)], vertices[vertex(index, 2)]}};
  }
  PLUMB_INLINE unsigned ridges(std::uint32_t index) const {
    return field(index, ridges_shift) & 0b111111U;
  }
  PLUMB_INLINE std::uint32_t source(std::uint32_t index) const {
    return field(index, source_shift);
  }
  PLUMB_INLINE std::uint32_t field(std::uint32_t index, unsigned shift) const {
    return static_cast<std::uint32_t>(static_cast<std::uint64_t>(triangles[index]) >> shift);
  }

  /// Makes the tree. Fails if the arrays, which may come from anywhere, are not those of a mesh.
  /// The vertices must be finite.
  Status fit_tree(const TreeOutline& outline);

  std::uint64_t hash() const;
};

/// Cleans and packs a valid mesh. Fails if no triangle has an area.
Result<PackedMesh> pack_mesh(const TriangleMesh& mesh);

}  // namespace plumb
