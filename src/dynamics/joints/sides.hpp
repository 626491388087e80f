#pragma once

// The two bodies of a batch of joints, one joint to a lane.
//
// Unlike a contact's, a joint's rows are built anew whenever the bodies have moved. The warm start
// between substeps is per body, and repeats what the old rows did. So a joint notes what its new
// rows would have done differently, and makes up for that when it next pushes.

#include "dynamics/joints/tuning.hpp"
#include "dynamics/kernels/motion.hpp"
#include "math/symmetric.hpp"

namespace plumb {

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
};

template <class L>
struct JointSides {
  using Vector = Vector3<L>;

  JointSide<L> side[2];
  Vector first_offset;  ///< From A's centre of mass to B's, at the start of the step.

  struct Placing {
    Quaternion<L> rotation[2];
    Vector gap;  ///< From A's anchor to B's.
    /// Anchors move on circles, and rows see only tangents. A held row that takes this for its
    /// error makes up for the difference, so that a joint does not open as it whirls.
    Vector foreseen_gap;
  };

  void prepare(const SolverView& view, const JointBatch& batch, const Slot* joint) {
    Vector center[2];
    for (int number = 0; number < 2; ++number) {
      JointSide<L>& own = side[number];
      Slot body[L::width];
      for (int lane = 0; lane < L::width; ++lane) {
        own.index[lane] = batch.in_lane(lane).index[number];
        body[lane] = view.joint_links[joint[lane]].body[number];
      }
      own.inverse_mass = gather<L>(view.inertias, own.index, &SolverInertia::inverse_mass).xyz;
      own.local_arm = gather<L>(view.joint_setups, joint, &JointSetup::arm_a, 4 * number).xyz;
      center[number] = gather<L>(view.poses, body, &BodyPose::center).xyz;
    }
    first_offset = center[1] - center[0];
  }

  /// Catches up with the bodies.
  Placing place(const SolverView& view) {
    Placing placing;
    Vector moved[2];
    Vector inward[2];
    for (int number = 0; number < 2; ++number) {
      JointSide<L>& own = side[number];
      placing.rotation[number] = gather_rotation<L>(view.frames, own.index, &SolverFrame::rotation);
      own.arm = rotate(placing.rotation[number], own.local_arm);
      const auto [shift, spin_x] = gather<L>(view.frames, own.index, &SolverFrame::shift);
      const auto [diagonal, spin_y] = gather<L>(view.frames, own.index, &SolverFrame::diagonal);
      const auto [mixed, spin_z] = gather<L>(view.frames, own.index, &SolverFrame::mixed);
      const Vector spin{spin_x, spin_y, spin_z};
      own.inverse_inertia = {diagonal, mixed};
      moved[number] = shift + own.arm;
      inward[number] = cross(spin, cross(spin, own.arm));
    }
    placing.gap = first_offset + (moved[1] - moved[0]);
    placing.foreseen_gap = placing.gap + (inward[1] - inward[0]) * L(view.timing.joint_foresight);
    return placing;
  }
};

/// The share of a violation that a joint sees.
template <class L>
PLUMB_INLINE L seen_error(L error) {
  return clamp(error, L(-tuning::max_joint_error), L(tuning::max_joint_error));
}

/// Stores `impulse × rate` and `more` in sixteen bytes of each joint's load. What is not finite
/// becomes 0.
template <class L>
void store_forces(const SolverView& view, const Slot* joint, Vec3 JointLoad::* member,
                  const Vector3<L>& impulse, float rate, const L& more = L(0.0f)) {
  const Vector3<L> most = splat(L(JointLoad::max_force));
  scatter(view.joint_loads, joint, member, clamp(flushed(impulse * L(rate)), -most, most),
          clamp(flushed(more), -most.x, most.x));
}

}  // namespace plumb
