#pragma once

// The two bodies of a batch of joints, one joint to a lane.
//
// Unlike a contact's, a joint's rows are built anew whenever the bodies have moved. The warm start
// between substeps is per body, and repeats what the old rows did. So a joint notes what its new
// rows would have done differently, and makes up for that when it next pushes.

#include "dynamics/joints/geometry.hpp"
#include "dynamics/kernels/motion.hpp"
#include "math/symmetric.hpp"

namespace plumb::dynamics {

/// The slots of a batch's joints.
template <class L>
struct JointSlots {
  Slot joint[L::width];

  PLUMB_INLINE explicit JointSlots(const JointBatch& batch) {
    for (int lane = 0; lane < L::width; ++lane) joint[lane] = batch.in_lane(lane).joint;
  }
};

template <class L>
struct JointSide {
  using Vector = Vector3<L>;

  std::uint32_t index[L::width];
  Vector inverse_mass;
  Vector local_arm;

  // As the body now lies.
  Vector arm;
  Symmetric3<L> inverse_inertia;

  struct Anchor {
    Quaternion<L> rotation;
    Vector moved;   ///< From where the centre of mass began the step.
    Vector inward;  ///< Its acceleration on its circle.
  };

  PLUMB_INLINE Anchor place(const SolverView& view) {
    const Quaternion<L> rotation = gather_rotation<L>(view.frames, index, &SolverFrame::rotation);
    const Vector turned = rotate(rotation, local_arm);
    const auto [shift, spin_x] = gather<L>(view.frames, index, &SolverFrame::shift);
    const auto [diagonal, spin_y] = gather<L>(view.frames, index, &SolverFrame::diagonal);
    const auto [mixed, spin_z] = gather<L>(view.frames, index, &SolverFrame::mixed);
    const Vector spin{spin_x, spin_y, spin_z};
    arm = turned;
    inverse_inertia = {diagonal, mixed};
    return {rotation, shift + turned, cross(spin, cross(spin, turned))};
  }
};

template <class L>
struct JointSides {
  using Vector = Vector3<L>;

  JointSide<L> side[2];
  Vector first_offset;  ///< From A's centre of mass to B's, at the start of the step.

  L crowding;  ///< From 1. The held rows take their bodies to yield this much more than they do.

  struct Placing {
    Quaternion<L> rotation[2];
    Vector gap;  ///< From A's anchor to B's.
    /// Anchors move on circles, and rows see only tangents. A held row that takes this for its
    /// error makes up for the difference, so that a joint does not open as it whirls.
    Vector foreseen_gap;
  };

  void prepare(const SolverView& view, const JointBatch& batch, const Slot* joint) {
    crowding = 1.0f;
    Slot body[2][L::width];
    for (int number = 0; number < 2; ++number) {
      JointSide<L>& own = side[number];
      for (int lane = 0; lane < L::width; ++lane) {
        own.index[lane] = batch.in_lane(lane).index[number];
        body[number][lane] = view.joint_links[joint[lane]].body[number];
      }
      own.inverse_mass = gather<L>(view.inertias, own.index, &SolverInertia::inverse_mass).xyz;
      own.local_arm = gather<L>(view.joint_setups, joint, &JointSetup::arm_a, 4 * number).xyz;
      const L crowd = gather<L>(view.strains, own.index, &SolverStrain::largest).xyz.z;
      crowding = max(crowd * L(1 / tuning::max_joint_crowd), crowding);
    }
    first_offset = gather_offset<L>(view.poses, body[0], body[1], &BodyPose::center);
  }

  /// Catches up with the bodies.
  Placing place(const SolverView& view) {
    const auto a = side[0].place(view);
    const auto b = side[1].place(view);
    const Vector gap = first_offset + (b.moved - a.moved);
    return {{a.rotation, b.rotation},
            gap,
            gap + (b.inward - a.inward) * L(view.timing.joint_foresight)};
  }
};

/// The speed that a held row is left with, as a spring. `unheld` is what it would be without the
/// row's impulse. The cap is on the result, so it does not weaken a joint that bears a load.
template <class L>
PLUMB_INLINE L speed_left(const Softness& softness, L error, L unheld, L gain = L(1.0f)) {
  const L most = gain * most_closing_speed(error);
  return clamp(unheld * L(1 - softness.mass_scale) - error * L(softness.bias_rate), -most, most);
}

/// Writes sixteen bytes of each joint's load. What is not finite becomes 0.
template <class L>
[[gnu::noinline]] void store_load(const SolverView& view, const Slot* joint,
                                  Vec3 JointLoad::* member, const Vector3<L>& vector,
                                  const L& more) {
  const Vector3<L> most = splat(L(JointLoad::max_force));
  scatter(view.joint_loads, joint, member, clamp(flushed(vector), -most, most),
          clamp(flushed(more), -most.x, most.x));
}

/// Keeps a substep's impulses as the forces that the next step starts from. A step that is too
/// short to tell a force changes them only in part.
template <class L>
[[gnu::noinline]] void store_impulses(const SolverView& view, const Slot* joint,
                                      Vec3 JointLoad::* member, const Vector3<L>& impulse,
                                      const L& more = L(0.0f)) {
  const L rate(view.timing.impulse_to_force);
  const L kept(1 - view.timing.impulse_to_force / view.timing.inverse_h);
  const Quad<L> old = gather<L>(view.joint_loads, joint, member);
  store_load(view, joint, member, impulse * rate + old.xyz * kept, more * rate + old.w * kept);
}

/// Stores the step's mean force and torque, and tells which joints are `busy`: those in the mask,
/// and those that still bounce under a heavy load, and would sleep with a force that is not true.
template <class L>
void report_step(const SolverView& view, const JointBatch& batch, const Slot* joint,
                 const JointSides<L>& sides, const Motion<L>& impulse, const L& angle,
                 unsigned busy) {
  const L rate(1 / view.timing.dt);
  const L before = length(gather<L>(view.joint_loads, joint, &JointLoad::force).xyz);
  const L now = length(impulse.linear) * rate;
  const L inverse_mass = max_component(sides.side[0].inverse_mass + sides.side[1].inverse_mass);
  busy |= bits((now * inverse_mass * sides.crowding > L(tuning::heavy_joint_load)) &
               (abs(now - before) * rate > now * L(tuning::steady_joint_load)));
  for (unsigned lane = 0; lane < batch.count; ++lane) {
    batch.joints[lane].busy = ((busy >> lane) & 1U) != 0;
  }
  store_load(view, joint, &JointLoad::force, impulse.linear * rate, L(0.0f));
  store_load(view, joint, &JointLoad::torque, impulse.angular * rate, angle);
}

}  // namespace plumb::dynamics
