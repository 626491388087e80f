#pragma once

// What changes to bodies, and the end of a step, do to joints.

#include "world/parts.hpp"

namespace plumb {

/// Before a body is removed. Wakes its partners.
inline void remove_joints_of(State& /*state*/, Scratch& /*scratch*/, Slot /*body*/) {}

/// After a body's type, mass or enabled flag has changed. Wakes its partners.
inline void refresh_joints_of(State& /*state*/, Scratch& /*scratch*/, Slot /*body*/) {}

/// Wakes the bodies that are jointed to this one, which may be of any type.
inline void wake_joint_partners(Tables& /*tables*/, Scratch& /*scratch*/, Slot /*body*/) {}

/// Removes the joints that the step overloaded, and adds their events.
inline void break_joints(State& /*state*/, Scratch& /*scratch*/) {}

}  // namespace plumb
