#pragma once

// Slow and plain answers in double precision, by trying every axis and every pair of features.

#include <vector>

#include "geometry/convex.hpp"
#include "geometry/precise.hpp"

namespace plumb::testing {

/// A shape, placed. A sphere's core is one edge of no length. A cylinder is its axis, swept by a
/// disc.
struct PlacedShape {
  struct Edge {
    Vec3d from;
    Vec3d to;
  };
  struct Face {
    Vec3d normal;
    std::vector<Vec3d> corners;
  };

  std::vector<Vec3d> vertices;
  std::vector<Edge> edges;
  std::vector<Face> faces;
  double radius = 0;
  double rim_radius = 0;  ///< Of a cylinder.
  Vec3d axis;
};

PlacedShape place(const Convex& shape, const LocalPose& pose = {});

/// How far `b` lies beyond `a` along a unit direction.
double gap_along(const PlacedShape& a, const PlacedShape& b, const Vec3d& direction);

/// The distance between the shapes, or minus the least move that parts them.
double separation(const PlacedShape& a, const PlacedShape& b);

/// Negative inside.
double distance_to(const PlacedShape& shape, Vec3 point);

/// The greatest gap along `normal`, or along an axis near to it that two features give.
double best_gap_near(const PlacedShape& a, const PlacedShape& b, Vec3 normal, double least_cosine);

}  // namespace plumb::testing
