#include "geometry/packed_mesh.hpp"

#include <algorithm>
#include <utility>

#include "base/hash.hpp"
#include "geometry/cooking/mesh_cleaning.hpp"
#include "geometry/cooking/mesh_edges.hpp"
#include "plumb/limits.hpp"

namespace plumb {
namespace {

static_assert(limits::max_mesh_triangles <= 1U << (64 - PackedMesh::source_shift));

cooking::RawMesh cleaned(const TriangleMesh& mesh) {
  const float tolerance = cooking::weld_tolerance(mesh);
  cooking::RawMesh raw = cooking::welded(mesh, tolerance);
  cooking::drop_needless(raw);
  std::vector<bool> loose(raw.vertices.size());
  cooking::drop_slivers(raw, tolerance, loose);
  if (cooking::stitch(raw, tolerance, loose)) cooking::drop_needless(raw);
  return raw;
}

void pack_in_order(const cooking::RawMesh& raw, std::span<const TreeItem> order, PackedMesh& mesh) {
  // What is left of a block's range once each of its corners has added a vertex.
  constexpr std::uint32_t look_back = (1U << PackedMesh::corner_bits) - 3 * PackedMesh::block_size;
  std::vector<std::uint32_t> ends(raw.vertices.size());  // One past each vertex's latest place.
  mesh.triangles.reserve(order.size());
  for (const TreeItem& item : order) {
    if (mesh.triangles.size() % PackedMesh::block_size == 0) {
      const auto count = static_cast<std::uint32_t>(mesh.vertices.size());
      mesh.bases.push_back(count - std::min(count, look_back));
    }
    const cooking::RawTriangle& triangle = raw.triangles[item.index];
    std::uint64_t bits = std::uint64_t{triangle.source} << PackedMesh::source_shift |
                         std::uint64_t{triangle.ridges} << PackedMesh::ridges_shift;
    for (unsigned corner = 0; corner < 3; ++corner) {
      std::uint32_t& end = ends[triangle.corners[corner]];
      if (end <= mesh.bases.back()) {
        mesh.vertices.push_back(raw.vertices[triangle.corners[corner]]);
        end = static_cast<std::uint32_t>(mesh.vertices.size());
      }
      bits |= std::uint64_t{end - 1 - mesh.bases.back()} << corner * PackedMesh::corner_bits;
    }
    mesh.triangles.push_back(PackedTriangle{bits});
  }
  mesh.vertices.shrink_to_fit();
  mesh.bases.shrink_to_fit();
}

}  // namespace

Status PackedMesh::fit_tree(const TreeOutline& outline) {
  const auto count = static_cast<std::uint32_t>(triangles.size());
  if (count > 3 * limits::max_mesh_triangles ||
      bases.size() != (count + block_size - 1) / block_size ||
      std::ranges::any_of(bases, [&](std::uint32_t base) { return base >= vertices.size(); })) {
    return Error{.message = "the mesh's blocks do not match its triangles and vertices"};
  }
  bool sound = true;
  tree = MeshTree::fitted(outline, count, [&](std::uint32_t leaf) {
    Bounds box;
    for (std::uint32_t left = leaf_count(leaf), index = leaf_first(leaf); left > 0;
         --left, ++index) {
      if (std::max({vertex(index, 0), vertex(index, 1), vertex(index, 2)}) >= vertices.size()) {
        sound = false;
        return Bounds{{}, {}};
      }
      const Triangle corners = triangle(index);
      sound = sound && length_squared(area_normal(corners)) > 1e-37;
      box = merged(box, bounds_of(corners));
    }
    return box;
  });
  if (!sound) return Error{.message = "a triangle has no area, or a vertex out of range"};
  if (tree.nodes.empty()) return Error{.message = "the mesh's tree does not match its triangles"};
  return {};
}

std::uint64_t PackedMesh::hash() const {
  const std::uint64_t seed = hash_list(tree.outline(), closed ? 1 : 0);
  return hash_list(vertices, hash_list(triangles, hash_list(bases, seed)));
}

Result<PackedMesh> pack_mesh(const TriangleMesh& mesh) {
  cooking::RawMesh raw = cleaned(mesh);
  if (raw.triangles.empty()) return Error{.message = "the mesh has no triangle with an area"};
  PackedMesh packed{.closed = cooking::mark_ridges(raw)};
  std::vector<TreeItem> items(raw.triangles.size());
  for (std::uint32_t index = 0; index < items.size(); ++index) {
    items[index] = {bounds_of(raw.triangle(index)), index};
  }
  const TreeOutline outline = outline_mesh_tree(items);
  pack_in_order(raw, items, packed);
  if (const Status fitted = packed.fit_tree(outline); !fitted) return fitted.error();
  return packed;
}

}  // namespace plumb
