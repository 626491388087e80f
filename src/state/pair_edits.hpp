#pragma once

// The changes to a pair that must keep its lists, sets and colour in step.

#include "state/tables.hpp"

namespace plumb {

/// Whether the two are enabled parts of different bodies, on layers that meet, with no group or
/// filter between them.
bool may_meet(const Tables& tables, Slot collider, Slot other);

/// Whether the two may touch: they may meet, both are solid and enabled, and one is dynamic.
/// A body does not touch its carrier.
bool may_collide(const Tables& tables, Slot collider, Slot other);

/// `no_slot` if there is none.
Slot find_pair(const Tables& tables, Slot collider, Slot other);

/// The new pair is not live. Both colliders must be tracked, as all are until their first step.
Slot add_pair(Tables& tables, Slot collider, Slot other);
/// Gives a leading pair one more slot for a patch, which is not live.
Slot add_patch(Tables& tables, Slot leader);
/// Removes a leading pair and its patches.
void remove_pair(Tables& tables, Slot slot);

/// A pair's friction or restitution, from those of its two colliders.
float combined(float a, CombineRule rule_a, float b, CombineRule rule_b);
/// Brings what a pair has from its colliders' materials up to date.
void blend_materials(Tables& tables, Slot slot);

/// Gives a pair that has points its colour.
void hold_color(Tables& tables, Slot slot, std::uint8_t color);

/// For a pair that had points: frees its colour, and notes the end of its touch.
void release_contact(Tables& tables, Slot slot);

/// For a pair that has no colour.
void clear_points(Pair& pair);

/// Makes a pair and its patches not live, releasing their contacts.
void forget_contact(Tables& tables, Slot slot);

}  // namespace plumb
