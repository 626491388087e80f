#include "geometry/cooking/quickhull.hpp"

#include <algorithm>
#include <bitset>
#include <limits>
#include <tuple>
#include <utility>

#include "geometry/precise.hpp"

namespace plumb::cooking {
namespace {

using Whole3 = Vector3<std::int64_t>;

Whole3 whole_offset(const GridPoint& from, const GridPoint& to) {
  return converted<std::int64_t>(to - from);
}

/// The plane of a triangle. Its normal takes 62 bits and a height 93, so it is kept in two halves.
class GridPlane {
 public:
  GridPlane(const GridPoint& a, const GridPoint& b, const GridPoint& c) : origin_(a) {
    const Whole3 normal = cross(whole_offset(a, b), whole_offset(a, c));
    high_ = {normal.x / half, normal.y / half, normal.z / half};
    low_ = normal - high_ * half;
  }

  /// Six times the volume between the triangle and the point: rounded, but exact in sign.
  double volume_to(const GridPoint& point) const {
    const Whole3 offset = whole_offset(origin_, point);
    const std::int64_t low = dot(low_, offset);
    const std::int64_t high = dot(high_, offset) + low / half;
    return static_cast<double>(high) * half + static_cast<double>(low % half);
  }

  [[nodiscard]] double twice_area() const {
    return precise_length(converted<double>(high_ * half + low_));
  }

 private:
  static constexpr std::int64_t half = std::int64_t{2} * grid_size;

  GridPoint origin_;
  Whole3 high_;
  Whole3 low_;
};

/// The point with the highest score. Of equals, the last in (x, y, z) order wins, since that one
/// is a corner and not the middle of an edge or a face.
struct BestPoint {
  double score = std::numeric_limits<double>::lowest();
  GridPoint point;

  void offer(const GridPoint& candidate, double its_score) {
    if (std::tie(its_score, candidate.x, candidate.y, candidate.z) >
        std::tie(score, point.x, point.y, point.z)) {
      score = its_score;
      point = candidate;
    }
  }
};

template <class Score>
BestPoint best_of(std::span<const GridPoint> points, Score score) {
  BestPoint best;
  for (const GridPoint& point : points) best.offer(point, score(point));
  return best;
}

GridPoint farthest_from(std::span<const GridPoint> points, const GridPoint& origin) {
  const auto distance_squared = [&](const GridPoint& point) {
    return length_squared(converted<double>(point - origin));
  };
  return best_of(points, distance_squared).point;
}

struct Facet {
  HullTriangle corners;
  GridPlane plane;
  std::vector<GridPoint> outside;  ///< Every point outside the hull is listed by one facet.
  BestPoint farthest;              ///< Of those beyond the tolerance.
  double tolerated_volume;
};

class GrowingHull {
 public:
  GrowingHull(std::span<const GridPoint> points, const HullSeed& seed, double tolerance)
      : vertices_(seed.corners.begin(), seed.corners.end()), tolerance_(tolerance) {
    add_facet({0, 1, 2});
    add_facet({1, 0, 3});
    add_facet({2, 1, 3});
    add_facet({0, 2, 3});
    share_out(points, facets_);
  }

  void grow(std::size_t max_vertices) {
    const auto gain = [](const Facet& facet) { return facet.farthest.score; };
    while (vertices_.size() < max_vertices) {
      const Facet& next = *std::ranges::max_element(facets_, {}, gain);
      if (next.farthest.score <= 0) return;
      add_vertex(next.farthest.point);
    }
  }

  /// Leaves out the vertices that later ones buried.
  TriangleHull result() const {
    std::bitset<max_quickhull_vertices> used;
    for (const Facet& facet : facets_) {
      for (const std::uint8_t corner : facet.corners) used[corner] = true;
    }
    TriangleHull hull;
    std::array<std::uint8_t, max_quickhull_vertices> new_index{};
    for (std::size_t index = 0; index < vertices_.size(); ++index) {
      if (!used[index]) continue;
      new_index[index] = static_cast<std::uint8_t>(hull.vertices.size());
      hull.vertices.push_back(vertices_[index]);
    }
    for (const Facet& facet : facets_) {
      const auto [a, b, c] = facet.corners;
      hull.triangles.push_back({new_index[a], new_index[b], new_index[c]});
    }
    return hull;
  }

 private:
  void add_facet(const HullTriangle& corners) {
    const GridPlane plane(vertices_[corners[0]], vertices_[corners[1]], vertices_[corners[2]]);
    facets_.push_back(
        {corners, plane, {}, {}, tolerance_ > 0 ? tolerance_ * plane.twice_area() : 0});
  }

  static void share_out(std::span<const GridPoint> points, std::span<Facet> facets) {
    for (const GridPoint& point : points) {
      Facet* owner = nullptr;
      double largest = 0;
      for (Facet& facet : facets) {
        const double volume = facet.plane.volume_to(point);
        if (volume > largest) {
          largest = volume;
          owner = &facet;
        }
      }
      if (owner == nullptr) continue;
      owner->outside.push_back(point);
      if (largest > owner->tolerated_volume) owner->farthest.offer(point, largest);
    }
  }

  /// Replaces the facets that the apex sees by a cone from their rim.
  void add_vertex(GridPoint apex) {
    const auto apex_index = static_cast<std::uint8_t>(vertices_.size());
    vertices_.push_back(apex);

    std::vector<Facet> seen;
    seen.reserve(16);
    auto kept = facets_.begin();
    for (Facet& facet : facets_) {
      if (facet.plane.volume_to(apex) > 0) {
        seen.push_back(std::move(facet));
      } else if (Facet& place = *kept++; &place != &facet) {
        place = std::move(facet);
      }
    }
    facets_.erase(kept, facets_.end());

    std::array<std::bitset<max_quickhull_vertices>, max_quickhull_vertices> seen_edges{};
    for (const Facet& facet : seen) {
      for (std::size_t i = 0; i < 3; ++i) {
        seen_edges[facet.corners[i]][facet.corners[(i + 1) % 3]] = true;
      }
    }

    const std::size_t first_new = facets_.size();
    for (const Facet& facet : seen) {
      for (std::size_t i = 0; i < 3; ++i) {
        const std::uint8_t from = facet.corners[i];
        const std::uint8_t to = facet.corners[(i + 1) % 3];
        if (!seen_edges[to][from]) add_facet({from, to, apex_index});
      }
    }
    for (const Facet& facet : seen) share_out(facet.outside, std::span(facets_).subspan(first_new));
  }

  std::vector<GridPoint> vertices_;
  std::vector<Facet> facets_;
  double tolerance_;
};

}  // namespace

HullSeed find_hull_seed(std::span<const GridPoint> points) {
  const GridPoint a = farthest_from(points, {});
  const GridPoint b = farthest_from(points, a);
  const BestPoint c = best_of(points, [&](const GridPoint& point) {
    return length_squared(converted<double>(cross(whole_offset(a, b), whole_offset(a, point))));
  });
  if (c.score == 0) return {};

  const GridPlane base(a, b, c.point);
  const BestPoint above = best_of(points, [&](const GridPoint& p) { return base.volume_to(p); });
  const BestPoint below = best_of(points, [&](const GridPoint& p) { return -base.volume_to(p); });
  const double twice_area = std::sqrt(c.score);
  return {.corners = above.score > below.score ? std::array{b, a, c.point, above.point}
                                               : std::array{a, b, c.point, below.point},
          .radius = twice_area / precise_length(converted<double>(b - a)),
          .thickness = (above.score + below.score) / twice_area};
}

TriangleHull quickhull(std::span<const GridPoint> points, const HullSeed& seed,
                       std::size_t max_vertices, double tolerance) {
  GrowingHull hull(points, seed, tolerance);
  hull.grow(max_vertices);
  return hull.result();
}

}  // namespace plumb::cooking
