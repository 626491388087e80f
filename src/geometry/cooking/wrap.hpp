#pragma once

#include <cstdint>
#include <vector>

#include "geometry/convex.hpp"
#include "math/bounds.hpp"

namespace plumb::cooking {

/// Random numbers that are the same each time.
class Dice {
 public:
  /// From 0 up to 1.
  float roll();
  Vec3 point_on(const Triangle& triangle);

 private:
  std::uint64_t state_ = 0;
};

/// A quick convex hull of triangles, of points within ±1, for trying out a piece.
class Wrap {
 public:
  Wrap() = default;
  /// Points that are flat are first moved apart to `thickness`. It stops once no point is farther
  /// out than `tolerance`. It is empty if they lie on a line.
  Wrap(const std::vector<Vec3>& points, float thickness, float tolerance, std::size_t max_vertices);

  [[nodiscard]] bool empty() const { return vertices_.empty(); }
  [[nodiscard]] const std::vector<Vec3>& vertices() const { return vertices_; }
  [[nodiscard]] const std::vector<Triangle>& facets() const { return facets_; }
  [[nodiscard]] const Bounds& bounds() const { return bounds_; }
  [[nodiscard]] double volume() const { return empty() ? 0 : volumes_.back(); }
  /// The greatest product of `direction` with a vertex.
  [[nodiscard]] float reach(const Vec3& direction) const;
  /// With each facet moved out by `slack`.
  [[nodiscard]] bool contains(const Vec3& point, float slack) const;
  /// Each is as likely as any other.
  Vec3 point_within(Dice& dice) const;

 private:
  std::vector<Vec3> vertices_;
  std::vector<Triangle> facets_;
  std::vector<Plane> planes_;
  std::vector<double> volumes_;  ///< Between the first vertex and the facets so far.
  Bounds bounds_;
};

}  // namespace plumb::cooking
