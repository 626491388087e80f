#pragma once

// Keeps a batch's rows true while its bodies turn within the step.
//
// Rows are built from arms and inertias as they lie when the step begins. For most bodies that is
// close enough. But a force whose arm lags is damping with the wrong sign: a top leans further with
// each round, and a weighted ball rocks ever higher. And an impulse that is worked out with an old
// inertia can leave more energy than came in. So an island that asks for it (see effort.hpp) builds
// its rows again whenever its poses have moved on. The normal stays as it is.
//
// The points ride on one of the two shapes, their *owner*, and slide over the other. Both sides act
// at that one place, which keeps the angular momentum.
// - A corner or an edge is part of the body, and turns with it.
// - A round shape touches under its core, so the point moves as the core does.
// - A cylinder touches where its circle reaches farthest along the normal.

#include "dynamics/kernels/contact_prepare.hpp"

namespace plumb::dynamics {

template <class L, bool TwoBodies>
struct ContactRenew {
  using Rows = ContactRows<L, TwoBodies>;
  using Prepare = ContactPrepare<L, TwoBodies>;
  using Sides = typename Rows::Sides;
  using Vector = Vector3<L>;
  using Mask = decltype(L() < L());

  /// A point rolls round a cylinder if the normal is at least this far from the axis, as a sine,
  /// and the point's spoke is this close to facing the same way, as a cosine.
  static constexpr float least_rim_sine = 0.02f;
  static constexpr float rim_alignment = 0.99f;

  /// The `Riding` of each lane.
  struct Riders {
    Mask slides, turns, on_a, on_cylinder;
    Slot collider[L::width];

    PLUMB_INLINE Riders(const SolverView& view, const ContactBatch& batch) {
      float flags[4][L::width];
      for (int lane = 0; lane < L::width; ++lane) {
        const Constraint& constraint = batch.constraints[lane < batch.count ? lane : 0];
        const Pair& pair = view.pairs[constraint.pair];
        collider[lane] = constraint.rides_on_a ? pair.collider_a : pair.collider_b;
        flags[0][lane] = constraint.riding >= Riding::Slides ? 1 : 0;
        flags[1][lane] = constraint.riding >= Riding::Turns ? 1 : 0;
        flags[2][lane] = constraint.rides_on_a ? 1 : 0;
        flags[3][lane] = constraint.riding == Riding::OnCylinder ? 1 : 0;
      }
      slides = L::load(flags[0]) > L(0.0f);
      turns = L::load(flags[1]) > L(0.0f);
      on_a = L::load(flags[2]) > L(0.0f);
      on_cylinder = L::load(flags[3]) > L(0.0f);
    }
  };

  /// The shape that the points ride on.
  struct Owner {
    Quaternion<L> old_rotation;  ///< When the manifold was found.
    Quaternion<L> turn;          ///< Since then.
    Vector outwards;
    L radius;
  };

  PLUMB_INLINE static Quaternion<L> either(const Mask& mask, const Quaternion<L>& a,
                                           const Quaternion<L>& b) {
    const Vector part = select(mask, vector_part(a), vector_part(b));
    return {part.x, part.y, part.z, select(mask, a.w, b.w)};
  }

  PLUMB_INLINE static Owner owner_of(const SolverView& view, const typename Rows::Slots& slots,
                                     const Rows& rows, const Mask& on_a) {
    const Quad<L> material = gather<L>(view.responses, slots.pair, &PairResponse::friction);
    const Quaternion<L> old_rotation =
        either(on_a, gather_rotation<L>(view.manifolds, slots.pair, &PairManifold::rotation_a),
               gather_rotation<L>(view.manifolds, slots.pair, &PairManifold::rotation_b));
    Quaternion<L> rotation = gather_rotation<L>(view.frames, rows.index_b, &SolverFrame::rotation);
    if constexpr (TwoBodies) {
      rotation = either(on_a, gather_rotation<L>(view.frames, rows.index_a, &SolverFrame::rotation),
                        rotation);
    }
    return {old_rotation, rotation * conjugate(old_rotation),
            select(on_a, rows.normal, -rows.normal), select(on_a, material.xyz.z, material.w)};
  }

  /// How much farther a point of a cylinder has moved than the material under it. It is nothing for
  /// one on a cap, or on a part of the rim that does not face the other shape.
  [[gnu::noinline]] static Vector round_the_rim(const SolverView& view, const Riders& riders,
                                                const Owner& owner, const Vector& core) {
    const Vector place = gather<L>(view.shapes, riders.collider, &ColliderShape::pose).xyz;
    const Vector old_axis = Rows::axis_of(view, riders.collider, owner.old_rotation);
    const auto across = [](const Vector& v, const Vector& axis)
                            PLUMB_INLINE_LAMBDA { return v - axis * dot(v, axis); };
    const Vector spoke = across(core - rotate(owner.old_rotation, place), old_axis);
    const Vector old_way = across(owner.outwards, old_axis);
    const Vector way = across(owner.outwards, rotate(owner.turn, old_axis));
    const L old_sine = length(old_way);
    const L sine = length(way);
    const L radius = length(spoke);
    const Mask rolls = riders.on_cylinder & (min(old_sine, sine) > L(least_rim_sine)) &
                       (dot(spoke, old_way) > radius * old_sine * L(rim_alignment));
    const Vector moved =
        (way * inverse_or_zero(sine) - old_way * inverse_or_zero(old_sine)) * radius;
    return select(rolls, moved - rotation_shift(owner.turn, spoke), Vector{});
  }

  /// How far the owner's turn has carried the point over `core`, since the manifold was found.
  PLUMB_INLINE static Vector carried(const SolverView& view, const Riders& riders,
                                     const Owner& owner, const Vector& core) {
    Vector moved = rotation_shift(owner.turn, core);
    if (any(riders.on_cylinder)) moved += round_the_rim(view, riders, owner, core);
    return select(riders.turns, moved, Vector{});
  }

  // Friction holds the velocity with which the last substep moved, which is that of its middle. An
  // arm from its end would see a spinning tip slip, and shake the top.
  PLUMB_INLINE static Owner at_middle(const Owner& owner, const Vector& spin, float h) {
    const Vector back = spin * L(-0.25f * h);
    const Quaternion<L> turn = Quaternion<L>{back.x, back.y, back.z, 1.0f} * owner.turn;
    return {owner.old_rotation, normalized(turn), owner.outwards, owner.radius};
  }

  /// What the rows' impulses do to the bodies' spins.
  PLUMB_INLINE static Sides spins_given(Rows& rows, int count) {
    Sides sides{};
    for (int index = 0; index < count; ++index) {
      Rows::turn(rows.points()[index], sides, rows.points()[index].impulse);
    }
    for (const auto& row : rows.friction_rows) Rows::turn(row, sides, row.impulse);
    rows.twist(sides, rows.twist_impulse);
    return sides;
  }

  PLUMB_INLINE static Symmetric3<L> inertia(const SolverView& view, const std::uint32_t* index) {
    return {gather<L>(view.frames, index, &SolverFrame::diagonal).xyz,
            gather<L>(view.frames, index, &SolverFrame::mixed).xyz};
  }

  // A separation is its first value plus the levers times the turns so far. The first value takes
  // up what a new lever would change about the past, which leaves the trapezoid rule.
  PLUMB_INLINE static void aim_point(typename Rows::Point& point, const Rows& rows,
                                     const typename Prepare::Frame& frame, const Vector& anchor,
                                     const Mask& turns, const Sides& middle) {
    const typename Rows::Row old{point.a, point.b, point.impulse};
    if constexpr (TwoBodies) {
      Prepare::aim(point, frame, anchor, rows.normal);
      point.first_separation =
          point.first_separation + dot(point.a.lever - old.a.lever, middle.a.angular);
    } else {
      point.b.lever = select(turns, cross(anchor, rows.normal), old.b.lever);
      point.b.response = frame.inertia_b * point.b.lever;
    }
    point.first_separation =
        point.first_separation - dot(point.b.lever - old.b.lever, middle.b.angular);
    point.mass =
        select(point.mass > L(0.0f),
               inverse_or_zero(rows.normal_response + Prepare::coupling(point, point)), L(0.0f));
  }

  PLUMB_INLINE static void aim_friction(Rows& rows, const typename Prepare::Frame& frame,
                                        const Vector (&anchors)[4], int count) {
    if constexpr (TwoBodies) {
      Prepare::prepare_friction(rows, frame, anchors, count,
                                rows.inverse_mass_b + rows.inverse_mass_a);
    } else {
      const L surface[3] = {rows.friction_rows[0].a.speed, rows.friction_rows[1].a.speed,
                            rows.twist_a.speed};
      Prepare::prepare_friction(rows, frame, anchors, count, rows.inverse_mass_b);
      rows.friction_rows[0].a.speed = surface[0];
      rows.friction_rows[1].a.speed = surface[1];
      rows.twist_a.speed = surface[2];
    }
  }

  /// Before the first substep, and after each one's poses.
  PLUMB_INLINE static void run(const SolverView& view, const ContactBatch& batch, Substep substep) {
    Rows& rows = Rows::of(batch);
    const typename Rows::Slots slots(view, batch);
    const int count = batch.point_count;
    const bool has_moved = substep.elapsed > 0;
    const Riders riders(view, batch);
    const Owner owner = owner_of(view, slots, rows, riders.on_a);
    const Sides before = spins_given(rows, count);

    typename Prepare::Frame frame{};
    Vector old_offset{};
    frame.inertia_b = inertia(view, rows.index_b);
    if constexpr (TwoBodies) {
      frame.inertia_a = inertia(view, rows.index_a);
      old_offset = gather<L>(view.manifolds, slots.pair, &PairManifold::offset).xyz;
      const Vector offset =
          gather_offset<L>(view.poses, slots.body_a, slots.body_b, &BodyPose::center) +
          (gather<L>(view.frames, rows.index_b, &SolverFrame::shift).xyz -
           gather<L>(view.frames, rows.index_a, &SolverFrame::shift).xyz);
      frame.offset = select(riders.slides, offset, old_offset);
    }
    Sides velocity{};
    Sides middle{};  // How far the bodies had turned at the middle of the last substep.
    if (has_moved) {
      velocity = rows.load(view.velocities);
      middle = rows.load(view.shifts);
      middle.a.angular -= velocity.a.angular * L(0.5f * view.timing.h);
      middle.b.angular -= velocity.b.angular * L(0.5f * view.timing.h);
    } else {
      velocity = {Motion<L>::load(view.motions, slots.body_a),
                  Motion<L>::load(view.motions, slots.body_b)};
    }
    const Owner earlier = at_middle(
        owner, select(riders.on_a, velocity.a.angular, velocity.b.angular), view.timing.h);

    Vector anchors[4];
    for (int index = 0; index < count; ++index) {
      const auto [anchor, separation] =
          gather<L>(view.manifolds, slots.pair, &PairManifold::points, 4 * index);
      const L gap = select(separation < L(ContactPoint::absent), separation, L(0.0f));
      const Vector core = select(riders.on_a, anchor + old_offset, anchor) -
                          owner.outwards * (owner.radius + gap * L(0.5f));
      const Vector place = select(riders.on_a, anchor + (old_offset - frame.offset), anchor);
      aim_point(rows.points()[index], rows, frame, place + carried(view, riders, owner, core),
                riders.turns, middle);
      anchors[index] = place + carried(view, riders, earlier, core);
    }
    aim_friction(rows, frame, anchors, count);

    // A warm start repeats what the rows have done to each body, so it must learn of their change.
    // Before the first substep it is in the velocities already.
    const Sides after = spins_given(rows, count);
    SolverVelocity* const warm_starts = has_moved ? view.warm_start_changes : view.velocities;
    Sides sides = rows.load(warm_starts);
    sides.a.angular += after.a.angular - before.a.angular;
    sides.b.angular += after.b.angular - before.b.angular;
    rows.store(sides, warm_starts);
  }
};

}  // namespace plumb::dynamics
