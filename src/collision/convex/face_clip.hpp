#pragma once

// Where two faces overlap. One is the reference, which gives the normal; the other is incident.

#include "collision/convex/collide.hpp"
#include "math/rotation.hpp"
#include "plumb/limits.hpp"

namespace plumb::collision {

/// A convex polygon in the frame of the reference face: x and y lie in it, and z is the height
/// above it. The first corner is repeated after the last, and three more finite entries follow.
struct Outline {
  static constexpr int capacity = limits::max_hull_vertices + 4;
  int count;
  float x[capacity];
  float y[capacity];
  float z[capacity];
};

struct FacePair {
  Outline reference;  ///< Counter-clockwise. Its heights are not read.
  Outline incident;   ///< Clockwise, since it faces the other way.
  Plane incident_plane;
  /// If not zero, the reference is the disc about the origin whose rim its corners lie on.
  float reference_radius = 0;
  /// The frame of the reference face, in that of the manifold.
  Mat3 axes;
  Vec3 origin;
  bool reference_is_first;  ///< Whether it belongs to the first shape.

  /// For a face that was outlined in the frame of the second shape.
  PLUMB_INLINE void move_by(const Mat3& turn, const Vec3& position) {
    axes = {turn * axes.x, turn * axes.y, turn * axes.z};
    origin = turn * origin + position;
  }
};

/// Up to four corners of the overlap that are within the margin: the deepest, and those that span
/// the most area with it. Corners within `tolerance` of each other count as one.
Manifold clip_faces(const FacePair& faces, float margin, float tolerance);

}  // namespace plumb::collision
