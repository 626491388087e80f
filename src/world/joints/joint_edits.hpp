#pragma once

// What changes to bodies, and the end of a step, do to joints.

#include "world/parts.hpp"

namespace plumb {

/// Wakes both of its bodies.
void erase_joint(WorldParts& world, Slot slot);

/// Wakes those of a joint's bodies that are dynamic.
void wake_jointed(WorldParts& world, Slot slot);

/// Before a body is removed. Wakes its partners.
void remove_joints_of(WorldParts& world, Slot body);

/// After a body's type, mass or enabled flag has changed. Wakes its partners.
void refresh_joints_of(WorldParts& world, Slot body);

/// Wakes the bodies that are jointed to this one, which may be of any type.
void wake_joint_partners(WorldParts& world, Slot body);

/// Removes the joints that the step overloaded, and adds their events.
void break_joints(WorldParts& world, std::span<const dynamics::JointConstraint> solved,
                  EventReport& events);

}  // namespace plumb
