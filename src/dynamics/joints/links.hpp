#pragma once

// Keeps the joints' derived tables true. Nothing here wakes a body.

#include <span>
#include <vector>

#include "state/tables.hpp"

namespace plumb::dynamics {

/// Its bodies must exist. It has the overflow colour.
Slot link_joint(Tables& tables, const Joint& joint);
void unlink_joint(Tables& tables, Slot slot);

/// After the joint's record or one of its bodies has changed. It leaves the colour alone.
void derive_joint(Tables& tables, Slot slot);

/// Counts the joint as active or not, as its bodies are awake.
void update_joint_activity(Tables& tables, Slot slot);

void sort_by_id(const Joints& joints, std::span<Slot> slots);
/// The slots that are in use, in that order.
std::vector<Slot> joints_by_id(const Joints& joints);

std::uint8_t first_free_joint_color(const Joints& joints, Slot slot);
/// The joint must have the overflow colour.
void hold_joint_color(Joints& joints, Slot slot, std::uint8_t color);
void release_joint_color(Joints& joints, Slot slot);

}  // namespace plumb::dynamics
