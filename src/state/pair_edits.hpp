#pragma once

// The changes to a pair that must keep its lists, sets and colour in step.

#include "state/tables.hpp"

namespace plumb {

/// Whether the two may touch: different bodies, one of them dynamic, on layers that meet.
bool may_collide(const Tables& tables, Slot collider, Slot other);

/// `no_slot` if there is none.
Slot find_pair(const Tables& tables, Slot collider, Slot other);

/// The new pair is not live.
Slot add_pair(Tables& tables, Slot collider, Slot other);
void remove_pair(Tables& tables, Slot slot);

/// Gives a pair that has points its colour.
void hold_color(Tables& tables, Slot slot, std::uint8_t color);

/// For a pair that had points: frees its colour, and notes the end of its touch.
void release_contact(Tables& tables, Slot slot);

/// Makes a pair not live, releasing its contact if it has one.
void forget_contact(Tables& tables, Slot slot);

}  // namespace plumb
