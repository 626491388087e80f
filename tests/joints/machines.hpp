#pragma once

// Random contraptions with every kind of joint and every option. It does without GoogleTest.

#include "plumb/plumb.hpp"
#include "support/random.hpp"

namespace plumb::testing {

/// Between the two bodies as they lie.
JointDesc random_joint(Random& random, const World& world, BodyId a, BodyId b);

/// A floor, a turning kinematic body, a hub with more joints than there are colours, and `count`
/// more bodies that hang from these and from each other.
World make_machines(const WorldSettings& settings, int count);

/// Makes, changes or removes a joint or a body, as the tick decides, and steps.
std::vector<Event> play_machines(World& world);

}  // namespace plumb::testing
