#pragma once

// The rows of a batch of contacts, one manifold to a lane. They last one step.
//
// A row holds a direction d at arms rA and rB from the centres of mass. Its speed is
//     d · (vB − vA) + (rB × d) · ωB − (rA × d) · ωA,
// and an impulse λ along it adds λ M⁻¹ d to vB and λ I⁻¹ (rB × d) to ωB, and takes the like from A.
// Both angular vectors are kept, so that solving a row takes no cross product and no matrix.
//
// Without `TwoBodies`, A is static or kinematic. Its velocity cannot change within the step, so
// all that remains of it is one constant for each row: the speed of its surface.

#include <type_traits>

#include "dynamics/kernels/motion.hpp"
#include "math/symmetric.hpp"

namespace plumb::dynamics {

template <class L, bool TwoBodies>
struct ContactRows {
  using Vector = Vector3<L>;
  static constexpr bool two_bodies = TwoBodies;

  struct Arm {
    Vector lever;     ///< r × d
    Vector response;  ///< I⁻¹ (r × d)
  };

  struct Surface {
    L speed;
  };

  struct Row {
    std::conditional_t<TwoBodies, Arm, Surface> a;
    Arm b;
    L impulse;
  };

  struct Point : Row {
    L mass;
    L first_separation;  ///< At the start of the step.
    L separation;
    L step_impulse;
    L twist_arm;  ///< Its distance from the centre of friction.
  };

  /// The velocities or displacements of both sides. A's are unused without `TwoBodies`.
  struct Sides {
    Motion<L> a;
    Motion<L> b;
  };

  /// The world's slots of a batch.
  struct Slots {
    Slot pair[L::width];
    Slot body_a[L::width];
    Slot body_b[L::width];

    PLUMB_INLINE Slots(const SolverView& view, const ContactBatch& batch) {
      for (int lane = 0; lane < L::width; ++lane) {
        const Constraint& constraint = batch.constraints[lane < batch.count ? lane : 0];
        pair[lane] = constraint.pair;
        body_a[lane] = TwoBodies ? view.bodies[constraint.index_a] : constraint.index_a;
        body_b[lane] = view.bodies[constraint.index_b];
      }
    }
  };

  /// Conveyors and rolling resistance. All zero in a lane that has neither.
  struct Traits {
    L belt_speeds[2];  ///< Along the tangents: the speed at which friction wants B to slide.
    L rolling_arm;
    Vector rolling_impulse;
    Vector spin_a;  ///< Without `TwoBodies`.
  };

  /// The points that hit in one round of impacts.
  struct Impact {
    L restitution;
    L least_speed;
    L tolerance;   ///< As a speed.
    L rebound;     ///< The restitution of this round.
    L closing[4];  ///< The speeds before it.
    L mass[4];     ///< 0 for a point that takes no part.
    L impulse[4];  ///< Of the compression.
  };

  // What every pass reads comes last, next to the points, which follow in memory.
  L first_gap;    ///< The least separation at the start of the step.
  Traits traits;  ///< Set only if `has_traits`.
  Impact impact;  ///< Set only if `bounces`.
  Vector tangents[2];
  Row friction_rows[2];
  L friction_mass[3];  ///< The inverse of the two rows' coupled mass matrix: 00, 01, 11.
  L sliding_mass;
  L friction;
  alignas(L) bool has_traits;  ///< This and the next two hold if they do for any lane.
  bool bounces;
  bool hits;                                               ///< In this round of impacts.
  std::conditional_t<TwoBodies, Vector, Surface> twist_a;  ///< I⁻¹ n
  Vector twist_b;
  L twist_response;
  L twist_mass;
  L twist_coupling[2];  ///< What a unit twist adds to the speed of each friction row.
  L twist_impulse;
  std::uint32_t index_a[L::width];
  std::uint32_t index_b[L::width];
  Vector normal;
  Vector inverse_mass_b;
  L smallness;        ///< Set only with more than one point.
  L mobility;         ///< From 0, if locks forbid all motion along n, to 1.
  L normal_response;  ///< What a unit impulse adds to n · (vB − vA).
  std::conditional_t<TwoBodies, Vector, L> inverse_mass_a;

  PLUMB_INLINE static ContactRows& of(const ContactBatch& batch) {
    return *reinterpret_cast<ContactRows*>(batch.rows);
  }

  PLUMB_INLINE static Symmetric3<L> inertia(const SolverView& view, const std::uint32_t* index) {
    return {gather<L>(view.inertias, index, &SolverInertia::diagonal).xyz,
            gather<L>(view.inertias, index, &SolverInertia::mixed).xyz};
  }

  /// The y axis of a collider whose body has this rotation.
  PLUMB_INLINE static Vector axis_of(const SolverView& view, const Slot* collider,
                                     const Quaternion<L>& rotation) {
    constexpr int after_position = 3;
    const auto [part, w] = gather<L>(view.shapes, collider, &ColliderShape::pose, after_position);
    return rotate(rotation * Quaternion<L>{part.x, part.y, part.z, w}, Vector{0.0f, 1.0f, 0.0f});
  }

  PLUMB_INLINE Point* points() { return reinterpret_cast<Point*>(this + 1); }

  PLUMB_INLINE Sides load(const SolverVelocity* records) const {
    if constexpr (TwoBodies) {
      return {Motion<L>::load(records, index_a), Motion<L>::load(records, index_b)};
    } else {
      return {{}, Motion<L>::load(records, index_b)};
    }
  }

  PLUMB_INLINE void store(const Sides& sides, SolverVelocity* records) const {
    if constexpr (TwoBodies) sides.a.store(records, index_a);
    sides.b.store(records, index_b);
  }

  PLUMB_INLINE static Vector linear_part(const Sides& sides) {
    if constexpr (TwoBodies) {
      return sides.b.linear - sides.a.linear;
    } else {
      return sides.b.linear;
    }
  }

  /// A row's speed, given its linear part d · (vB − vA).
  PLUMB_INLINE static L speed(const Row& row, const Sides& sides, L linear) {
    if constexpr (TwoBodies) {
      return (dot(row.b.lever, sides.b.angular) - dot(row.a.lever, sides.a.angular)) + linear;
    } else {
      return dot(row.b.lever, sides.b.angular) + (linear - row.a.speed);
    }
  }

  PLUMB_INLINE static void turn(const Row& row, Sides& sides, L impulse) {
    if constexpr (TwoBodies) sides.a.angular -= row.a.response * impulse;
    sides.b.angular += row.b.response * impulse;
  }

  PLUMB_INLINE void twist(Sides& sides, L impulse) const {
    if constexpr (TwoBodies) sides.a.angular -= twist_a * impulse;
    sides.b.angular += twist_b * impulse;
  }

  PLUMB_INLINE void shove(Sides& sides, const Vector& impulse) const {
    if constexpr (TwoBodies) sides.a.linear -= scaled(inverse_mass_a, impulse);
    sides.b.linear += scaled(inverse_mass_b, impulse);
  }
};

}  // namespace plumb::dynamics
