#pragma once

// The two passes of a substep, after the soft step of Erin Catto's Box2D v3 and Box3D. `push`
// treats overlap as a spring. The bodies then move, and `relax` solves again with no spring, which
// takes back the speed that pushing out gave them.

#include "dynamics/kernels/contact_friction.hpp"
#include "dynamics/kernels/contact_traits.hpp"
#include "state/tuning.hpp"

namespace plumb::dynamics {

template <class L, bool TwoBodies>
struct ContactSolve {
  using Rows = ContactRows<L, TwoBodies>;
  using Point = typename Rows::Point;
  using Sides = typename Rows::Sides;
  using Vector = Vector3<L>;

  /// A row's impulse changes by `wanted − mass × speed`, as far as it can without pulling.
  struct Goal {
    L wanted;
    L mass;
  };

  /// The normal rows of one manifold. They all push along n, so the linear velocities are carried
  /// as one number, and written once at the end.
  struct Sweeps {
    L linear_speed;
    L total{0.0f};

    /// Solves the points in the order 0, 1, 2, 3 on even substeps and 1, 0, 3, 2 on odd ones: a
    /// fixed order makes columns lean. Returns the sum of the sizes of the changes.
    template <class GoalOf, class Filter>
    PLUMB_INLINE L sweep(Rows& rows, Sides& sides, int count, Substep substep,
                         const GoalOf& goal_of, const Filter& filter) {
      const int flip = substep.odd ? 1 : 0;
      L unrest(0.0f);
      for (int turn = 0; turn < count; ++turn) {
        Point& point = rows.points()[(turn ^ flip) < count ? turn ^ flip : turn];
        const Goal goal = goal_of(point);
        const L speed = Rows::speed(point, sides, linear_speed);
        const L change = filter(max(goal.wanted - goal.mass * speed, -point.impulse));
        point.impulse = point.impulse + change;
        Rows::turn(point, sides, change);
        linear_speed = linear_speed + rows.normal_response * change;
        total = total + change;
        unrest = unrest + abs(change);
      }
      return unrest;
    }
  };

  template <class GoalOf>
  PLUMB_INLINE static void solve_normals(Rows& rows, Sides& sides, int count, Substep substep,
                                         const GoalOf& goal_of) {
    Sweeps sweeps{dot(rows.normal, Rows::linear_part(sides))};
    L unrest = sweeps.sweep(rows, sides, count, substep, goal_of,
                            [](L change) PLUMB_INLINE_LAMBDA { return change; });
    // One point is solved exactly by one sweep.
    for (int repeat = 0; count > 1 && repeat < tuning::max_repeated_sweeps; ++repeat) {
      const auto again =
          (unrest * rows.normal_response > L(tuning::settled_speed) * rows.smallness) &
          (rows.points()[1].mass > L(0.0f));
      if (!any(again)) [[likely]]
        break;
      unrest = sweeps.sweep(rows, sides, count, substep, goal_of,
                            [&](L change)
                                PLUMB_INLINE_LAMBDA { return select(again, change, L(0.0f)); });
    }
    rows.shove(sides, rows.normal * sweeps.total);
  }

  PLUMB_INLINE static L push_limit(const SolverView& view, const Rows& rows, const Sides& sides) {
    if constexpr (TwoBodies) {
      L outwards = max(dot(rows.normal, sides.b.linear), -dot(rows.normal, sides.a.linear));
      // Parts that are caught in each other form wedges, which turn a slow push into a fast slide.
      if (view.wedges)
        outwards = max(length(cross(rows.normal, Rows::linear_part(sides))), outwards);
      return clamp(L(tuning::max_dynamic_push_speed) - outwards, L(tuning::min_dynamic_push_speed),
                   L(tuning::max_dynamic_push_speed) * push_speed_share<L>(view.timing.h));
    } else {
      return tuning::max_push_speed;
    }
  }

  // Most contacts of round shapes have one point, and are worth code with no loops.
  PLUMB_INLINE static void push(const SolverView& view, const ContactBatch& batch,
                                Substep substep) {
    if (batch.point_count == 1) return push_points(view, batch, substep, 1);
    push_points(view, batch, substep, batch.point_count);
  }

  PLUMB_INLINE static void relax(const SolverView& view, const ContactBatch& batch,
                                 Substep substep) {
    if (batch.point_count == 1) return relax_points(view, batch, substep, 1);
    relax_points(view, batch, substep, batch.point_count);
  }

  // With separation s > 0, a point may close its gap within the substep and no more. With s ≤ 0 it
  // is a spring: λ' = scale × (λ − m × speed) − m × bias. The limit is on the speed that this asks
  // for, not on the bias, so it does not weaken a contact that bears a load.
  PLUMB_INLINE static void push_points(const SolverView& view, const ContactBatch& batch,
                                       Substep substep, int count) {
    Rows& rows = Rows::of(batch);
    const Softness& softness = TwoBodies ? view.timing.between_dynamic : view.timing.against_fixed;
    Sides sides = rows.load(view.velocities);
    // Along a normal that is nearly locked, a slow push would take an enormous speed sideways.
    const L limit = push_limit(view, rows, sides) * rows.mobility;
    solve_normals(rows, sides, count, substep, [&](const Point& point) PLUMB_INLINE_LAMBDA {
      const L s = point.separation;
      const L bias = max(s * L(softness.bias_rate), s * L(view.timing.inverse_h));
      const L scale = select(s > L(0.0f), L(1.0f), L(softness.mass_scale));
      const L mass = point.mass * scale;
      return Goal{min((scale - L(1.0f)) * point.impulse - point.mass * bias, mass * limit), mass};
    });
    rows.store(sides, view.velocities);
  }

  // The rows are linear, so the same Jacobians that turn velocities into speeds turn displacements
  // into separations. The next substep's `push` uses these too.
  PLUMB_INLINE static void update_separations(const SolverView& view, Rows& rows, int count,
                                              Substep substep) {
    const Sides shift = rows.load(view.shifts);
    const L linear = dot(rows.normal, Rows::linear_part(shift));
    for (int index = 0; index < count; ++index) {
      Point& point = rows.points()[index];
      L moved = linear + dot(point.b.lever, shift.b.angular);
      if constexpr (TwoBodies) {
        moved = moved - dot(point.a.lever, shift.a.angular);
      } else {
        moved = moved - point.a.speed * L(substep.elapsed);
      }
      point.separation = point.first_separation + moved;
    }
  }

  /// The gap that a point may still close. One that will bounce is left its speed for that.
  PLUMB_INLINE static L room_of(const Rows& rows, const Point& point) {
    const L room = max(point.separation, L(0.0f));
    if (!rows.bounces) [[likely]]
      return room;
    const auto in_flight =
        (rows.impact.restitution > L(0.0f)) & (room > L(0.0f)) & (point.impulse <= L(0.0f));
    return select(in_flight, max(room, L(1e6f)), room);
  }

  // Friction is solved here alone: in `push` it would act on push-out speed, and topple stacks.
  PLUMB_INLINE static void relax_points(const SolverView& view, const ContactBatch& batch,
                                        Substep substep, int count) {
    Rows& rows = Rows::of(batch);
    update_separations(view, rows, count, substep);
    if (rows.has_traits) [[unlikely]] {
      ContactTraits<L, TwoBodies>::resist_rolling(view, batch);
    }

    Sides sides = rows.load(view.velocities);
    solve_normals(rows, sides, count, substep, [&](const Point& point) PLUMB_INLINE_LAMBDA {
      const L bias = room_of(rows, point) * L(-view.timing.inverse_h);
      return Goal{point.mass * bias, point.mass};
    });

    L load(0.0f);
    L twist_load(0.0f);
    for (int index = 0; index < count; ++index) {
      Point& point = rows.points()[index];
      if (!substep.is_repeated) point.step_impulse = point.step_impulse + point.impulse;
      load = load + point.impulse;
      twist_load = twist_load + point.impulse * point.twist_arm;
    }
    if (count == 1) {
      ContactFriction<L, TwoBodies>::solve_at_point(rows, sides, load);
    } else {
      ContactFriction<L, TwoBodies>::solve(rows, sides, load, twist_load);
    }
    rows.store(sides, view.velocities);
  }
};

}  // namespace plumb::dynamics
