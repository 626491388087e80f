#pragma once

// The distance between two convex sets, by the algorithm of Gilbert, Johnson and Keerthi. It works
// in double precision: a gap of millimetres beside a floor of hundreds of metres leaves a float too
// few digits for a direction.

#include "geometry/convex.hpp"
#include "geometry/precise.hpp"

namespace plumb {

/// If the sets meet, the distance and normal are zero, and both points lie in both.
struct Nearest {
  Vec3 on_a;
  Vec3 on_b;
  Vec3 normal;  ///< From a to b.
  float distance = 0;
};

/// Up to four points of the set b - a, reduced to those that span its nearest point to the origin.
class Simplex {
 public:
  Simplex(const Vec3d& on_a, const Vec3d& on_b);

  /// Takes in a pair of support points. Returns false, unchanged, if they bring it no nearer.
  bool advance(const Vec3d& on_a, const Vec3d& on_b);

  [[nodiscard]] bool holds_origin() const;
  /// From a to b.
  [[nodiscard]] Vec3 direction() const { return converted<float>(closest_); }
  [[nodiscard]] const Vec3d& offset() const { return closest_; }
  [[nodiscard]] Vec3d on_a() const;
  [[nodiscard]] Nearest nearest() const;

 private:
  Vec3d on_a_[4];
  Vec3d points_[4];
  double weights_[4] = {1, 0, 0, 0};
  int count_ = 1;
  Vec3d closest_;
};

/// A support function maps a `Vec3` of any length to the set's farthest point along it, as a
/// `Vec3d`. `guess` is any direction from a to b, even zero.
template <class SupportA, class SupportB>
Nearest find_nearest(const SupportA& support_a, const SupportB& support_b, Vec3 guess) {
  // Polytopes take a handful of rounds. The limit is for curved sets, which only converge.
  constexpr int max_rounds = 64;
  Simplex simplex(support_a(guess), support_b(-guess));
  for (int round = 0; round < max_rounds && !simplex.holds_origin(); ++round) {
    const Vec3 direction = simplex.direction();
    if (!simplex.advance(support_a(direction), support_b(-direction))) break;
  }
  return simplex.nearest();
}

/// A point of the shape's core that lies farthest along `direction`, which may have any length.
Vec3 core_support(const Convex& shape, Vec3 direction);

/// Between the cores of two shapes, in the frame of `a`. `guess` is any direction from `a` to `b`.
Nearest nearest_of_cores(const Convex& a, const Convex& b, const LocalPose& b_in_a, Vec3 guess);

}  // namespace plumb
