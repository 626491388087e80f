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

/// A level net of 20 × 20 knots half a metre apart, held along its rim, with joints of every kind
/// that takes a point. It is too dense to be solved directly. Returns its joints.
std::vector<JointDesc> weave_net(World& world, const Vec3& corner);

/// Chains of like links and of several lengths, with their joints made either way round. Some hang
/// and some are loose.
void add_even_chains(World& world, const Vec3& corner);

}  // namespace plumb::testing
