#include <algorithm>
#include <bit>

#include "base/sort.hpp"
#include "geometry/cooking/mesh_cleaning.hpp"
#include "geometry/cooking/mesh_edges.hpp"
#include "geometry/mesh_tree.hpp"
#include "geometry/precise.hpp"

namespace plumb::cooking {
namespace {

/// The search along an edge of a sane mesh opens no more nodes than this, unless it is long.
constexpr std::uint32_t free_nodes = 32;

class Stitcher {
 public:
  Stitcher(const RawMesh& mesh, float tolerance, const std::vector<bool>& loose,
           std::vector<TreeItem> points)
      : vertices_(mesh.vertices),
        loose_(loose),
        tolerance_(tolerance),
        points_(std::move(points)),
        tree_(MeshTree::of(points_)),
        triangle_count_(mesh.triangles.size()) {}

  /// Adds the pieces of a triangle to `pieces`. `edges` has a bit for each edge still to look at.
  void split(const RawTriangle& triangle, unsigned edges, std::vector<RawTriangle>& pieces) {
    for (unsigned edge = 0; edge < 3; ++edge) {
      if ((edges >> edge & 1) == 0) continue;
      edges &= ~(1U << edge);
      const unsigned next = (edge + 1) % 3;
      const unsigned previous = (edge + 2) % 3;
      const std::vector<std::uint64_t> cuts =
          cuts_along(triangle.corners[edge], triangle.corners[next], triangle.corners[previous]);
      if (cuts.empty()) continue;

      RawTriangle piece = triangle;
      unsigned whole_edge = 1U << previous;
      for (const std::uint64_t cut : cuts) {
        piece.corners[next] = static_cast<std::uint32_t>(cut);
        split(piece, edges & whole_edge, pieces);
        piece.corners[edge] = piece.corners[next];
        whole_edge = 0;
      }
      piece.corners[next] = triangle.corners[next];
      split(piece, edges & 1U << next, pieces);
      return;
    }
    pieces.push_back(triangle);
  }

 private:
  /// A tangle of long edges could take quadratic time and room. The rest of it stays unsplit.
  [[nodiscard]] bool gave_up() const {
    return work_ > 4 * triangle_count_ + 2'000'000 || cut_count_ > triangle_count_ + 10'000;
  }

  /// The vertices on an edge, in order, each under the bits of its share of the way.
  std::vector<std::uint64_t> cuts_along(std::uint32_t from, std::uint32_t to, std::uint32_t tip) {
    std::vector<std::uint64_t> cuts;
    if (!loose_[from] || !loose_[to] || gave_up()) return cuts;
    // Every triangle on the edge must find the same, whichever way it runs.
    const Vec3& low = vertices_[std::min(from, to)];
    const Vec3& high = vertices_[std::max(from, to)];
    const float reach = 2 * edge_tolerance(tolerance_, low, high);
    const Vec3d start = converted<double>(low);
    const Vec3d along = converted<double>(high) - start;
    const double inverse_span = 1 / length_squared(along);

    const auto visit = [&](std::uint32_t first, std::uint32_t count) {
      for (const TreeItem& point : std::span(points_).subspan(first, count)) {
        if (point.index == from || point.index == to || point.index == tip) continue;
        const Vec3d offset = converted<double>(point.box.lower) - start;
        const double share = dot(offset, along) * inverse_span;
        if (share <= 0 || share >= 1) continue;
        if (length_squared(offset - along * share) > reach * reach) continue;
        const std::uint64_t rank = std::bit_cast<std::uint32_t>(static_cast<float>(share));
        cuts.push_back(rank << 32 | point.index);
      }
    };
    const std::uint32_t opened =
        sweep_mesh_tree(tree_, BoxSweep(low, splat(reach), high - low), 1, visit);
    work_ += opened > free_nodes ? opened : 0;
    cut_count_ += cuts.size();
    sort_items(cuts);
    if (from > to) std::ranges::reverse(cuts);
    return cuts;
  }

  const std::vector<Vec3>& vertices_;
  const std::vector<bool>& loose_;
  float tolerance_;
  std::vector<TreeItem> points_;
  MeshTree tree_;
  std::size_t triangle_count_;
  std::size_t work_ = 0;
  std::size_t cut_count_ = 0;
};

}  // namespace

bool stitch(RawMesh& mesh, float tolerance, std::vector<bool>& loose) {
  std::vector<bool> used(mesh.vertices.size());
  MeshEdges(mesh.triangles, mesh.vertices.size())
      .for_each([&](std::uint32_t low, std::uint32_t high, std::span<const std::uint32_t> sides) {
        used[low] = used[high] = true;
        if (sides.size() % 2 != 0) loose[low] = loose[high] = true;
      });
  std::vector<TreeItem> points;
  for (std::uint32_t vertex = 0; vertex < mesh.vertices.size(); ++vertex) {
    const Vec3& point = mesh.vertices[vertex];
    if (used[vertex] && loose[vertex]) points.push_back({{point, point}, vertex});
  }
  if (points.empty()) return false;

  Stitcher stitcher(mesh, tolerance, loose, std::move(points));
  std::vector<RawTriangle> pieces;
  pieces.reserve(mesh.triangles.size());
  for (const RawTriangle& triangle : mesh.triangles) stitcher.split(triangle, 0b111, pieces);
  mesh.triangles.swap(pieces);
  return mesh.triangles.size() > pieces.size();
}

}  // namespace plumb::cooking
