#pragma once

#include "dynamics/joints/algebra.hpp"
#include "dynamics/joints/support.hpp"

namespace plumb::dynamics {

/// How a body and all that hangs on it resist a change of its motion, about one point. A velocity
/// u and a spin ω take the impulse `linear` u + `coupling` ω, and `coupling`ᵀ u + `angular` ω about
/// it.
template <class L>
struct SpatialInertia {
  Symmetric3<L> linear;
  Matrix3<L> coupling;
  Symmetric3<L> angular;

  PLUMB_INLINE Motion<L> operator*(const Motion<L>& motion) const {
    return {linear * motion.linear + coupling * motion.angular,
            transposed_times(coupling, motion.linear) + angular * motion.angular};
  }

  /// Adds `a` × `b`ᵀ, for two that are parallel.
  PLUMB_INLINE void add_product(const Motion<L>& a, const Motion<L>& b) {
    linear = linear + outer(a.linear, b.linear);
    coupling.x += a.linear * b.angular.x;
    coupling.y += a.linear * b.angular.y;
    coupling.z += a.linear * b.angular.z;
    angular = angular + outer(a.angular, b.angular);
  }
};

/// A body of a mechanism. One that is not dynamic has only its index, its pose and its velocities.
template <class L>
struct Link {
  using Vector = Vector3<L>;

  std::uint32_t index[L::width];  ///< In the view.
  Support<L>* first_support;
  Support<L>* end_support;
  int joint_count;

  Quaternion<L> rotation;
  Vector shift;
  L mass;
  Symmetric3<L> local_inertia;
  Symmetric3<L> inertia;

  Motion<L> free;      ///< Its velocity with no help from joints in this pass.
  Motion<L> change;    ///< What the last solve adds to that.
  Motion<L> velocity;  ///< Their sum.
  Motion<L> given;     ///< What joints have added in this pass.
  Motion<L> pushed;    ///< What they added in the push. The next warm start repeats both.

  // See wobble.hpp.
  L added_mass;
  L added_inertia;
  L turn_strain;
  L turn_stiffness;
  L slide_stiffness;
  L agility;  ///< Half the trace of its inverse inertia.
  L reach;
  Motion<L> earlier;  ///< The velocity that what is added has.

  // See tree_solve.hpp. These are about the anchor of its joint towards the root.
  SpatialInertia<L> articulated;
  Motion<L> load;

  L crowding;  ///< In a net, each joint takes it to yield this many times what it does.

  PLUMB_INLINE Support<L>* begin() const { return first_support; }
  PLUMB_INLINE Support<L>* end() const { return end_support; }

  /// The impulse with which added mass and inertia hold on to their velocity.
  PLUMB_INLINE Motion<L> lag() const {
    return {(earlier.linear - free.linear) * added_mass,
            (earlier.angular - free.angular) * added_inertia};
  }
};

}  // namespace plumb::dynamics
