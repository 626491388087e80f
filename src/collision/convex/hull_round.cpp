// A hull against a sphere or a capsule: the distance to the core, or separating axes if the core
// itself reaches the hull.

#include "collision/convex/lying_capsule.hpp"
#include "collision/convex/polytope_axes.hpp"
#include "collision/convex/shape_pairs.hpp"
#include "geometry/axes.hpp"
#include "geometry/blocks.hpp"
#include "geometry/gjk.hpp"
#include "geometry/polytope.hpp"

namespace plumb::collision {
namespace {

/// The face that the whole core is highest above.
FaceAxis highest_face(const Polytope& hull, const Segment& core) {
  const Vec3x4 center = broadcast(core.center);
  const Vec3x4 half = broadcast(core.axis * core.half_length);
  Greatest highest;
  Float4 faces = lane_numbers();
  for (const PlaneBlock& block : hull.plane_blocks) {
    highest.offer(heights_above(block, center) - abs(dot(load(block.normals), half)), faces);
    faces = faces + 4.0f;
  }
  return {highest.label(), highest.value()};
}

Manifold deep_point(const Polytope& hull, const Segment& core, float radius, FaceAxis face,
                    float margin) {
  float height = face.separation;
  Vec3 normal = hull.planes[face.face].normal;
  Vec3 on_core = core.end_towards(-normal);

  const int edge_count = core.half_length > 0 ? static_cast<int>(hull.edges.size()) : 0;
  for (int i = 0; i < edge_count; ++i) {
    // Only an edge on the hull's outline, seen along the core, can give the axis.
    const float left = dot(hull.planes[hull.edge(i).left_face].normal, core.axis);
    const float right = dot(hull.planes[hull.edge(i).right_face].normal, core.axis);
    const Vec3 across = cross(hull.edge_lines[i].direction, core.axis);
    if (left * right >= 0 || length_squared(across) < parallel_sine_squared) continue;
    const Vec3 outwards = normalized(across) * with_sign(1, left);
    const float edge_height = dot(outwards, core.center) - reach(hull.vertex_blocks, outwards);
    if (edge_height <= height) continue;
    height = edge_height;
    normal = outwards;
    on_core = nearest_points(hull.segment_of(i), core).on_b;
  }
  return single_point(normal, on_core - normal * radius, height - radius, margin);
}

void lay_on_hull(Manifold& manifold, const Polytope& hull, const Segment& core, float radius,
                 float margin) {
  const Vec3 normal = manifold.normal;
  if (abs(dot(core.axis, normal)) > lying_sine) return;
  const int face = hull.face_towards(normal, farthest_vertex(hull.vertex_blocks, normal).label());
  const Plane& plane = hull.planes[face];

  Stretch over_face{-core.half_length, core.half_length};
  Segment rail;
  float rail_height = -FLT_MAX;
  const auto corners = hull.corners_of(face);
  Vec3 from = hull.vertices[corners.back()];
  for (const std::uint8_t corner : corners) {
    const Vec3 to = hull.vertices[corner];
    const Segment side{(from + to) * 0.5f, normalized(to - from), 0.5f * length(to - from)};
    const Vec3 outwards = cross(side.axis, plane.normal);
    over_face.keep_below(dot(outwards, core.center - from), dot(outwards, core.axis));
    if (const float height = dot(side.center, normal); height > rail_height) {
      rail_height = height;
      rail = side;
    }
    from = to;
  }
  if (dot(plane.normal, normal) < flat_cosine ||
      !lay_on_face(manifold, core, radius, plane, over_face, margin)) {
    lay_along_rail(manifold, core, radius, rail, 0, margin);
  }
}

Manifold deepest_point(const Convex& a, const Convex& b, const LocalPose& b_in_a,
                       const Polytope& hull, const Segment& core, float margin) {
  const FaceAxis face = highest_face(hull, core);
  const Vec3& normal = hull.planes[face.face].normal;
  const Vec3 lowest = core.end_towards(-normal);
  if (face.separation - b.radius > margin ||
      is_best_face(hull, face, lowest, 1e-6f * hull.outer_radius)) {
    return single_point(normal, lowest - normal * b.radius, face.separation - b.radius, margin);
  }
  const Nearest nearest = nearest_of_cores(a, b, b_in_a, normal);
  if (nearest.distance <= least_core_distance(core, b.radius)) {
    return deep_point(hull, core, b.radius, face, margin);
  }
  return single_point(nearest.normal, nearest.on_b - nearest.normal * b.radius,
                      nearest.distance - b.radius, margin);
}

}  // namespace

Manifold collide_hull_round(const Convex& a, const Convex& b, const LocalPose& b_in_a,
                            float margin) {
  const Polytope hull = polytope_of(*a.hull);
  const Segment core = core_of(b, b_in_a);
  Manifold manifold = deepest_point(a, b, b_in_a, hull, core, margin);
  if (manifold.point_count > 0 && core.half_length > 0) {
    lay_on_hull(manifold, hull, core, b.radius, margin);
  }
  return manifold;
}

}  // namespace plumb::collision
