#pragma once

// What renewing a convex pair's manifold and a mesh pair's patches have in common.
//
// Shapes within a small margin get speculative contacts: points with a positive separation, which
// the solver lets close and no more. A fast pair could cross that margin and tunnel within one
// step. A wider margin would stop bodies that only pass near each other. So such a pair is cast
// along its relative motion, and only a hit gives it a manifold: that of the time of impact,
// whatever the gap is now.

#include <optional>

#include "collision/continuous/moving_shape.hpp"
#include "collision/convex/collide.hpp"
#include "collision/narrow/tolerances.hpp"
#include "geometry/precise.hpp"

namespace plumb::collision {

/// What a pair would do in this step if left alone. It is zero unless the pair is cast.
struct Approach {
  Vec3 shift;  ///< B's, against A.
  Vec3 turn_a;
  Vec3 turn_b;
  float most = 0;  ///< The farthest that this moves a point of one against the other.
  float dt = 0;
  bool arrives = false;  ///< The shapes are known to touch at its end, and need no cast.
};

/// Where a pair's shapes are. Everything is measured from B's centre of mass, so that precision
/// does not depend on where in the world.
class PairFrame {
 public:
  PairFrame(const Tables& tables, const Pair& pair, const Approach& approach);

  /// Moves on to the moment in this step at which the shapes would meet, if there is one. A
  /// manifold of that moment has the solver stop them exactly there.
  bool advance_to_impact();

  /// A ball leaves along the normal, which turns as it comes nearer. So one that will cross this
  /// gap and bounce needs the manifold of that moment too, however close it is already.
  enum class Aim : std::uint8_t { Needless, Hits, Misses };
  Aim aim_bounce(const Manifold& found);

  /// Takes B to stand elsewhere by a shift along the world's axes. The solver makes up for it.
  void shift_b(const Vec3& shift);

  /// From now on, points that were found count from the origin of B's shape, along the axes of A's.
  void measure_from_b();

  /// Whether the one-way bodies of the pair, if any, let this contact push. It may be `held_depth`
  /// deep because it pushed already.
  bool is_solid(const Manifold& found, float held_depth) const;

  /// Brings what was found into the world's axes. The tolerance is left at 0.
  PairManifold manifold_of(const Manifold& found) const;

  bool a_is_dynamic() const { return pair_.type_a == BodyType::Dynamic; }
  Convex convex_a() const { return tables_.convex(shape_a); }
  Convex convex_b() const { return tables_.convex(shape_b); }

  // Between the world's axes and those of A's shape.
  Vec3 to_a(const Vec3& direction) const { return unrotate(frame_.rotation, direction); }
  Vec3 from_a(const Vec3& direction) const { return rotate(frame_.rotation, direction); }

  /// How far `advance_to_impact` has shifted B, along the axes of A's shape.
  Vec3 advance_in_a() const { return elapsed_ == 0 ? Vec3{} : to_a(approach_.shift * elapsed_); }

  /// From A's centre of mass, along the world's axes.
  Vec3 middle_of_b() const;

  /// The position of `b_in_a`, and about how far that is rounded.
  Vec3d precise_b_in_a() const;
  float rounding() const { return FLT_EPSILON * max_component(abs(b_in_a.position)); }

  /// How far a manifold with these points may shift before it is renewed.
  float reuse_tolerance(const Manifold& found) const;

  const ColliderShape& shape_a;
  const ColliderShape& shape_b;
  PairTolerances within;
  LocalPose b_in_a;

 private:
  bool is_bouncing_ball() const;
  float gap_of_hit() const;
  std::optional<float> fraction_of_impact() const;
  void place(const Quat& rotation_a, const Quat& rotation_b);

  const Tables& tables_;
  const Pair& pair_;
  const Approach& approach_;
  Vec3 offset_;
  LocalPose frame_;  ///< Of A's shape.
  Vec3 place_of_b_;  ///< Of its shape.
  float elapsed_ = 0;
};

/// Each old point hands its force to the nearest new one, which keeps the load that the pair bears
/// however the points were chosen. It adds to `forces`.
void carry_forces(const PairManifold& old, const float (&old_forces)[4], int old_count,
                  const PairManifold& renewed, int count, float (&forces)[4]);

}  // namespace plumb::collision
