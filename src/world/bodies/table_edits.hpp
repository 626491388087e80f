#pragma once

// What the calls on bodies do to the tables. A body's canonical records have derived data that must
// follow them: AABBs, leaves in the trees, pairs, colours and the awake sets. These functions keep
// the two in step.
//
// They check nothing and wake nothing. A call first checks its arguments or makes a `BodyPlan`,
// which may fail, and only then comes here, which cannot. That is why bad input changes nothing.

#include "world/bodies/body_plan.hpp"
#include "world/state.hpp"

namespace plumb {

/// The new body is asleep, and has woken nothing.
Slot insert_body(State& state, const BodyPlan& plan);
/// Its joints must be gone.
void erase_body(State& state, Slot body);
/// Makes a body anew in its own slot, with no pairs. It is asleep, and has woken nothing.
void replace_body(State& state, Slot body, const BodyPlan& plan);

/// Puts a collider in its body's chain, after `before` or else first. The broad phase and the
/// body's list know nothing of it yet.
Slot link_collider(Tables& tables, Slot body, Slot before, const BodyPlan::Part& part);
void unlink_collider(Tables& tables, Slot body, Slot before, Slot collider);

/// Moves a body without a step. Its manifolds are renewed when it is next awake.
void teleport_body(State& state, Slot body, const Pose& pose);

/// Counts one more reason, or one fewer, for two bodies not to meet. It wakes neither.
void bar_pair(State& state, Slot body, Slot other);
void unbar_pair(State& state, Slot body, Slot other);

/// Removes the body's pairs that may no longer collide, and has it search for those that now may.
void filter_again(State& state, Slot body);
void filter_collider_again(State& state, Slot collider);

}  // namespace plumb
