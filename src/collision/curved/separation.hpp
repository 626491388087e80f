#pragma once

// What any two convex shapes can be asked, whatever their kinds. The tests for particular pairs are
// quicker.

#include <cfloat>
#include <cstdint>

#include "geometry/convex.hpp"
#include "geometry/precise.hpp"

namespace plumb::collision {

/// The axis along which two shapes are farthest apart, or overlap least, in the frame of the first.
struct Separation {
  Vec3 normal;         ///< From the first shape to the second, of unit length.
  float distance = 0;  ///< Between the surfaces; negative where they overlap.
  Vec3 on_b;           ///< The second shape's nearest or deepest point.
};

/// If the shapes are more than `far` apart, it may stop at any axis that shows so: the distance is
/// then one that they are at least apart.
Separation find_separation(const Convex& a, const Convex& b, const LocalPose& b_in_a,
                           float far = FLT_MAX);

/// A corner, an edge or a face of a shape's core, in the shape's frame.
class SupportFeature {
 public:
  static constexpr int cap_corners = 8;

  /// The one that looks most along the unit vector `direction`. It holds the farthest point, and is
  /// a face wherever the core has one there, however tilted. A cylinder gives a line of its side,
  /// or within 25° of its axis an octagon in its cap. That starts at the farthest point, unless the
  /// cap is level: then it stays where it is in the cylinder.
  SupportFeature(const Convex& shape, const Vec3& direction);

  /// 1, 2 or up to 8. Only a hull's face can have more.
  [[nodiscard]] int count() const { return count_; }

  /// A face's corners run counter-clockwise, seen from outside.
  [[nodiscard]] const Vec3& operator[](int index) const {
    return hull_ != nullptr ? hull_->vertices[hull_corners_[index]] : corners_[index];
  }

  /// Its normal is zero unless the feature is a face.
  [[nodiscard]] const Plane& plane() const { return plane_; }

 private:
  void take_from_box(const Vec3& half, float least_half, const Vec3& direction);
  void take_from_cylinder(const Vec3& half, const Vec3& direction);
  void take_from_hull(const CookedHull& cooked, const Vec3& direction);
  void take_from_triangle(const Triangle& triangle, const Vec3& direction);

  int count_ = 0;
  Plane plane_;
  Vec3 corners_[cap_corners];
  const Hull* hull_ = nullptr;
  const std::uint8_t* hull_corners_ = nullptr;
};

/// How far the shape reaches along a unit direction, with no rounding to floats.
double precise_extent(const Convex& shape, const Vec3d& direction);

/// From the shape's middle to its farthest point.
float outer_radius_of(const Convex& shape);

}  // namespace plumb::collision
