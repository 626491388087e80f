#pragma once

// Bodies that move have the lowest slots, so that the tables and scratch which only they need do
// not grow with the level. When they need more slots than lie below a large level, some of its
// bodies go to the end to make room. Slots are derived, so that changes no result.

#include "state/tables.hpp"

namespace plumb {

/// It may give static bodies other slots.
Slot take_body_slot(Tables& tables, BodyType type);

/// Comes before a body takes a type that moves. It may give this and static bodies other slots.
void make_movable(Tables& tables, Slot body);

}  // namespace plumb
