#include "geometry/cooking/mesh_cleaning.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>

#include "geometry/cooking/mesh_edges.hpp"
#include "geometry/precise.hpp"

namespace plumb::cooking {
namespace {

constexpr std::uint32_t none = UINT32_MAX;

using Triple = std::array<std::uint32_t, 3>;

/// Numbers entries as they are added, and lists those whose keys may be equal, newest first.
class Buckets {
 public:
  explicit Buckets(std::size_t capacity) : heads_(std::bit_ceil(capacity), none) {}

  [[nodiscard]] std::uint32_t first(const Triple& key) const { return heads_[bucket(key)]; }
  [[nodiscard]] std::uint32_t next(std::uint32_t entry) const { return links_[entry]; }

  void add(const Triple& key) {
    std::uint32_t& head = heads_[bucket(key)];
    links_.push_back(head);
    head = static_cast<std::uint32_t>(links_.size() - 1);
  }

 private:
  [[nodiscard]] std::size_t bucket(const Triple& key) const {
    std::uint64_t hash = 0;
    for (const std::uint32_t word : key) {
      hash = (hash ^ word) * 0x9e3779b97f4a7c15U;
      hash ^= hash >> 32;
    }
    return static_cast<std::size_t>(hash & (heads_.size() - 1));
  }

  std::vector<std::uint32_t> heads_;
  std::vector<std::uint32_t> links_;
};

/// The vertices that it keeps are over a tolerance apart, so few fit in a cell of its grid.
class Welder {
 public:
  Welder(std::vector<Vec3>& kept, std::size_t capacity, float tolerance)
      : kept_(kept), cells_(capacity), tolerance_(tolerance), cells_per_metre_(0.2 / tolerance) {}

  /// The first vertex near the point, or else a new one.
  std::uint32_t vertex_at(const Vec3& point) {
    const Triple low = cell_of(point, -1);
    const Triple high = cell_of(point, 1);
    std::uint32_t found = none;
    for (std::uint32_t x = low[0]; x != high[0] + 1; ++x) {
      for (std::uint32_t y = low[1]; y != high[1] + 1; ++y) {
        for (std::uint32_t z = low[2]; z != high[2] + 1; ++z) {
          found = std::min(found, first_near(point, {x, y, z}));
        }
      }
    }
    if (found != none) return found;
    cells_.add(cell_of(point, 0));
    kept_.push_back(point);
    return static_cast<std::uint32_t>(kept_.size() - 1);
  }

 private:
  /// Of the point moved by some tolerances along each axis. The numbers wrap round.
  [[nodiscard]] Triple cell_of(const Vec3& point, double tolerances) const {
    const auto along = [&](double coordinate) {
      const double cells = (coordinate + 1.001 * tolerances * tolerance_) * cells_per_metre_;
      return static_cast<std::uint32_t>(static_cast<std::int64_t>(cells + (0x1p32 + 0.5)));
    };
    return {along(point.x), along(point.y), along(point.z)};
  }

  [[nodiscard]] std::uint32_t first_near(const Vec3& point, const Triple& cell) const {
    std::uint32_t found = none;
    for (std::uint32_t entry = cells_.first(cell); entry != none; entry = cells_.next(entry)) {
      if (max_component(abs(kept_[entry] - point)) <= tolerance_) found = entry;
    }
    return found;
  }

  std::vector<Vec3>& kept_;
  Buckets cells_;
  float tolerance_;
  double cells_per_metre_;
};

std::size_t corner_count(const TriangleMesh& mesh) {
  return mesh.indices.empty() ? mesh.vertices.size() : mesh.indices.size();
}

std::size_t vertex_of(const TriangleMesh& mesh, std::size_t corner) {
  return mesh.indices.empty() ? corner : mesh.indices[corner];
}

Triple sorted_corners(const RawTriangle& triangle) {
  const auto [a, b, c] = triangle.corners;
  const std::uint32_t low = std::min({a, b, c});
  const std::uint32_t high = std::max({a, b, c});
  return {low, a ^ b ^ c ^ low ^ high, high};
}

/// Of a triangle, or of some that lie side by side.
struct Extent {
  double twice_area = 0;
  double length = 0;
  double tolerance = 0;
};

Extent extent_of(const Triangle& triangle, float tolerance) {
  const auto& [a, b, c] = triangle.corners;
  const Vec3d ab = converted<double>(b) - converted<double>(a);
  const Vec3d ac = converted<double>(c) - converted<double>(a);
  return {precise_length(cross(ab, ac)),
          std::sqrt(std::max({length_squared(ab), length_squared(ac), length_squared(ac - ab)})),
          edge_tolerance(tolerance, a, b)};
}

/// For each triangle, the first of those that it is joined to by edges.
std::vector<std::uint32_t> groups_of(std::span<const RawTriangle> triangles,
                                     std::size_t vertex_count) {
  std::vector<std::uint32_t> leaders(triangles.size());
  std::iota(leaders.begin(), leaders.end(), 0U);
  const auto leader_of = [&](std::uint32_t member) {
    for (; leaders[member] != member; member = leaders[member]) {
      leaders[member] = leaders[leaders[member]];
    }
    return member;
  };
  MeshEdges(triangles, vertex_count)
      .for_each([&](std::uint32_t, std::uint32_t, std::span<const std::uint32_t> sides) {
        for (const std::uint32_t side : sides) {
          const std::uint32_t a = leader_of(sides[0] / 3);
          const std::uint32_t b = leader_of(side / 3);
          leaders[std::max(a, b)] = std::min(a, b);
        }
      });
  for (std::uint32_t& leader : leaders) leader = leaders[leader];
  return leaders;
}

}  // namespace

float weld_tolerance(const TriangleMesh& mesh) {
  float magnitude = 0;
  for (std::size_t corner = 0; corner < corner_count(mesh); ++corner) {
    magnitude = max(magnitude, max_component(abs(mesh.vertices[vertex_of(mesh, corner)])));
  }
  // Some steps of a float at the largest coordinate, but never enough to lose a level's details.
  return clamp(0x1p-20f * magnitude, 1e-9f, 5e-4f);
}

RawMesh welded(const TriangleMesh& mesh, float tolerance) {
  RawMesh cooked;
  Welder welder(cooked.vertices, mesh.vertices.size(), tolerance);
  std::vector<std::uint32_t> welded_to(mesh.vertices.size(), none);
  cooked.triangles.resize(corner_count(mesh) / 3);
  for (std::uint32_t corner = 0; corner < corner_count(mesh); ++corner) {
    const std::size_t given = vertex_of(mesh, corner);
    if (welded_to[given] == none) {
      welded_to[given] = welder.vertex_at(flushed(mesh.vertices[given]));
    }
    RawTriangle& triangle = cooked.triangles[corner / 3];
    triangle.corners[corner % 3] = welded_to[given];
    triangle.source = corner / 3 & RawTriangle::source_mask;
  }
  return cooked;
}

void drop_needless(RawMesh& mesh) {
  Buckets seen(mesh.triangles.size());
  std::uint32_t kept = 0;
  for (std::uint32_t index = 0; index < mesh.triangles.size(); ++index) {
    if (extent_of(mesh.triangle(index), 0).twice_area < 1e-18) continue;
    const Triple key = sorted_corners(mesh.triangles[index]);
    std::uint32_t twin = seen.first(key);
    while (twin != none && sorted_corners(mesh.triangles[twin]) != key) twin = seen.next(twin);
    if (twin != none) continue;
    seen.add(key);
    mesh.triangles[kept++] = mesh.triangles[index];
  }
  mesh.triangles.resize(kept);
}

void drop_slivers(RawMesh& mesh, float tolerance, std::vector<bool>& loose) {
  std::vector<std::uint32_t> places;
  std::vector<RawTriangle> slivers;
  for (std::uint32_t index = 0; index < mesh.triangles.size(); ++index) {
    const Extent extent = extent_of(mesh.triangle(index), tolerance);
    if (extent.twice_area > extent.tolerance * extent.length) continue;
    places.push_back(index);
    slivers.push_back(mesh.triangles[index]);
  }
  if (slivers.empty()) return;

  const std::vector<std::uint32_t> groups = groups_of(slivers, mesh.vertices.size());
  std::vector<Extent> extents(slivers.size());
  for (std::size_t sliver = 0; sliver < slivers.size(); ++sliver) {
    const Extent own = extent_of(mesh.triangle(places[sliver]), tolerance);
    Extent& group = extents[groups[sliver]];
    group = {group.twice_area + own.twice_area, std::max(group.length, own.length),
             std::max(group.tolerance, own.tolerance)};
  }
  for (std::size_t sliver = 0; sliver < slivers.size(); ++sliver) {
    const Extent& group = extents[groups[sliver]];
    if (group.twice_area > 1.5 * group.tolerance * group.length) continue;
    for (const std::uint32_t vertex : slivers[sliver].corners) loose[vertex] = true;
    mesh.triangles[places[sliver]].corners[0] = none;
  }
  std::erase_if(mesh.triangles, [](const RawTriangle& each) { return each.corners[0] == none; });
}

}  // namespace plumb::cooking
