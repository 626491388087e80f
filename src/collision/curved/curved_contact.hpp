#pragma once

// The parts of `collide_curved` that find several points, which resting needs.

#include "collision/convex/flat_contact.hpp"
#include "collision/curved/separation.hpp"

namespace plumb::collision {

/// One shape, and the other as seen from it. All below is in its frame.
struct ShapeView {
  const Convex& own;
  const Convex& other;
  Mat3 other_axes;
  Vec3 other_origin;

  [[nodiscard]] Vec3 placed(const Vec3& of_other) const {
    return other_axes * of_other + other_origin;
  }
};

/// The face that the other shape is highest above.
SeparatingAxis highest_face(const ShapeView& view);

/// The points of the other shape that lie over `face`, which must be one.
Manifold lay_on_face(const ShapeView& view, const SupportFeature& face, float margin,
                     float tolerance);

/// The two ends of the stretch where the shapes lie side by side, or no points if they do not.
Manifold lay_on_line(const ShapeView& view, const Vec3& normal, float margin, float tolerance);

/// Whether the points prove that no axis is better than that of the manifold, along which the
/// shapes are `separation` apart. A point of one shape that is some depth inside the other does.
bool proves_axis(const ShapeView& view, const Manifold& manifold, float separation,
                 float tolerance);

}  // namespace plumb::collision
