#pragma once

// The least move that parts two convex sets, by the expanding polytope algorithm of van den Bergen:
// a polytope inside the set a - b is pushed out where it is nearest to the origin, until that is
// the set's own boundary.

#include <cstdint>

#include "geometry/precise.hpp"

namespace plumb {

/// A point of the set a - b, and the point of a that it came from.
struct Difference {
  Vec3d point;
  Vec3d on_a;
};

class ExpandingPolytope {
 public:
  struct Face {
    Vec3d normal;       ///< Outwards, of unit length.
    double offset = 0;  ///< Negative while the origin is still outside it.
    std::uint8_t corners[3] = {};
  };

  /// The corners must span a volume. They need not hold the origin.
  explicit ExpandingPolytope(const Difference (&corners)[4]);

  [[nodiscard]] const Face& nearest_face() const;

  /// Takes in a point outside it. Returns false, unchanged, if it is full or rounding is in the
  /// way.
  bool expand(const Difference& corner);

  /// The point of a at which the line from the origin along `direction` leaves the polytope.
  [[nodiscard]] Vec3d exit_on_a(const Vec3d& direction) const;

 private:
  /// Polytopes need far fewer. The limit is for curved sets, which only converge.
  static constexpr int max_corners = 96;
  static constexpr int max_faces = 2 * max_corners - 4;

  /// Its normal is zero if it has no area.
  [[nodiscard]] Face face_of(int first, int second, int third) const;

  Difference corners_[max_corners];
  Face faces_[max_faces];
  int corner_count_ = 4;
  int face_count_ = 4;
};

}  // namespace plumb
