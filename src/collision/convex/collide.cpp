#include "collision/convex/collide.hpp"

#include "collision/convex/shape_pairs.hpp"
#include "geometry/gjk.hpp"

namespace plumb::collision {
namespace {

constexpr int pair_of(ShapeKind a, ShapeKind b) {
  return 8 * static_cast<int>(a) + static_cast<int>(b);
}

/// For a test that takes its round shape second.
template <auto test>
[[gnu::noinline]] Manifold with_round_first(const Convex& round, const Convex& other,
                                            const LocalPose& pose, float margin) {
  const Mat3 turn = to_matrix(pose.rotation);
  const LocalPose inverse{-transposed_times(turn, pose.position), conjugate(pose.rotation)};
  Manifold manifold = test(other, round, inverse, margin);
  manifold.normal = -(turn * manifold.normal);
  // A round shape has at most two points.
  for (int i = 0; i < 2; ++i) {
    manifold.points[i].position = turn * (manifold.points[i].position - inverse.position);
  }
  return manifold;
}

}  // namespace

Manifold collide(const Convex& a, const Convex& b, const LocalPose& b_in_a, float margin,
                 FeatureCache& cache) {
  using enum ShapeKind;
  switch (pair_of(a.kind, b.kind)) {
    case pair_of(Sphere, Sphere): return collide_spheres(a, b, b_in_a.position, margin);
    case pair_of(Capsule, Sphere): return collide_capsule_sphere(a, b, b_in_a.position, margin);
    case pair_of(Capsule, Capsule): return collide_capsules(a, b, b_in_a, margin);
    case pair_of(Box, Sphere): return collide_box_sphere(a, b, b_in_a.position, margin);
    case pair_of(Box, Capsule): return collide_box_capsule(a, b, b_in_a, margin);
    case pair_of(Box, Box): return collide_boxes(a, b, b_in_a, margin);
    case pair_of(Hull, Sphere):
    case pair_of(Hull, Capsule): return collide_hull_round(a, b, b_in_a, margin);
    case pair_of(Sphere, Capsule): return collide_sphere_capsule(a, b, b_in_a, margin);
    case pair_of(Sphere, Box): return collide_sphere_box(a, b, b_in_a, margin);
    case pair_of(Capsule, Box): return with_round_first<collide_box_capsule>(a, b, b_in_a, margin);
    case pair_of(Sphere, Hull):
    case pair_of(Capsule, Hull): return with_round_first<collide_hull_round>(a, b, b_in_a, margin);
    case pair_of(Box, Hull):
    case pair_of(Hull, Box):
    case pair_of(Hull, Hull): return collide_polytopes(a, b, b_in_a, margin, cache);
    case pair_of(RoundBox, Sphere): return collide_round_box_sphere(a, b, b_in_a, margin);
    case pair_of(Cylinder, Sphere): return collide_cylinder_sphere(a, b, b_in_a, margin);
    case pair_of(Sphere, RoundBox):
      return with_round_first<collide_round_box_sphere>(a, b, b_in_a, margin);
    case pair_of(Sphere, Cylinder):
      return with_round_first<collide_cylinder_sphere>(a, b, b_in_a, margin);
    default: return collide_curved(a, b, b_in_a, margin);
  }
}

// Conservative advancement, after Mirtich. Distance is a convex function of the fraction travelled,
// so stepping to where its tangent reaches the gap never passes a hit, and is Newton's method.

std::optional<float> cast(const Convex& a, const Convex& b, const LocalPose& b_in_a, Vec3 travel,
                          float gap) {
  // A grazing path is the slowest, and even that halves what remains of it each round.
  constexpr int max_rounds = 48;
  const float target = a.radius + b.radius + gap;
  const float near_enough = target + max(0.1f * gap, 1e-6f);

  float fraction = 0;
  Vec3 guess = b_in_a.position;
  for (int round = 0; round < max_rounds; ++round) {
    const LocalPose pose{b_in_a.position + travel * fraction, b_in_a.rotation};
    const Nearest nearest = nearest_of_cores(a, b, pose, guess);
    if (nearest.distance <= near_enough) break;

    const float excess = nearest.distance - target;
    const float approach = -dot(travel, nearest.normal);
    if (excess > approach * (1 - fraction)) return std::nullopt;
    const float next = min(fraction + excess / approach, 1.0f);
    if (next == fraction) break;
    fraction = next;
    guess = nearest.normal;
  }
  return fraction;
}

}  // namespace plumb::collision
