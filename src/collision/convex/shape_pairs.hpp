#pragma once

// The test for each pair of shapes, and what they share.

#include "collision/convex/collide.hpp"
#include "math/rotation.hpp"

namespace plumb::collision {

Manifold collide_spheres(const Convex& a, const Convex& b, const Vec3& center, float margin);
Manifold collide_capsule_sphere(const Convex& a, const Convex& b, const Vec3& center, float margin);
Manifold collide_box_sphere(const Convex& a, const Convex& b, const Vec3& center, float margin);
Manifold collide_sphere_capsule(const Convex& a, const Convex& b, const LocalPose& b_in_a,
                                float margin);
Manifold collide_sphere_box(const Convex& a, const Convex& b, const LocalPose& b_in_a,
                            float margin);
Manifold collide_capsules(const Convex& a, const Convex& b, const LocalPose& b_in_a, float margin);
Manifold collide_box_capsule(const Convex& a, const Convex& b, const LocalPose& b_in_a,
                             float margin);
Manifold collide_boxes(const Convex& a, const Convex& b, const LocalPose& b_in_a, float margin);
/// `b` is a sphere or a capsule.
Manifold collide_hull_round(const Convex& a, const Convex& b, const LocalPose& b_in_a,
                            float margin);
/// Two hulls, or a hull and a box in either order.
Manifold collide_polytopes(const Convex& a, const Convex& b, const LocalPose& b_in_a, float margin,
                           FeatureCache& cache);
Manifold collide_round_box_sphere(const Convex& a, const Convex& b, const LocalPose& b_in_a,
                                  float margin);
Manifold collide_cylinder_sphere(const Convex& a, const Convex& b, const LocalPose& b_in_a,
                                 float margin);
/// Any two shapes. It serves the other pairs with a round box, a cylinder or a triangle.
Manifold collide_curved(const Convex& a, const Convex& b, const LocalPose& b_in_a, float margin);

/// The cosine of 3°. A contact whose normal is this near to a face's is treated as lying on that
/// face: its several points hold a body still, where the one deepest point would let it rock.
inline constexpr float flat_cosine = 0.9986f;

/// The square of the sine under which two edges are parallel, and give no axis to separate along.
inline constexpr float parallel_sine_squared = 1e-8f;

/// The depth that a manifold may give up for a steadier choice of features, from the lesser inner
/// and the lesser outer radius of the two shapes. The second term covers rounding.
PLUMB_INLINE float depth_tolerance(float inner_radius, float outer_radius) {
  return min(5e-4f, 0.01f * inner_radius) + 1e-5f * outer_radius;
}

/// How far outside a face a point may be, and count as on it.
PLUMB_INLINE float slack_within(float tolerance) { return 0.05f * tolerance; }

PLUMB_INLINE Manifold apart(float clearance) {
  Manifold manifold;
  manifold.clearance = clearance;
  return manifold;
}

/// `on_b` lies on the surface of the second shape.
PLUMB_INLINE ManifoldPoint point_from_b(const Vec3& normal, const Vec3& on_b, float separation) {
  return {on_b - normal * (0.5f * separation), separation};
}

/// One point, or none if it is beyond the margin.
PLUMB_INLINE Manifold single_point(const Vec3& normal, const Vec3& on_b, float separation,
                                   float margin) {
  Manifold manifold;
  manifold.normal = normal;
  manifold.point_count = static_cast<int>(separation <= margin);
  manifold.points[0] = point_from_b(normal, on_b, separation);
  manifold.clearance = max(separation, 0.0f);
  return manifold;
}

}  // namespace plumb::collision
