#pragma once

// Between a caller's description of a joint and its record.

#include "plumb/result.hpp"
#include "state/tables.hpp"
#include "world/validation.hpp"

namespace plumb {

/// All but the ids.
void check_joint(Check& check, const JointDesc& desc);

/// The description must be valid and have no `at`. Describing the result and recording that again
/// gives the same bits.
Joint record_joint(const JointDesc& desc);
JointDesc describe_joint(const Joint& joint);

/// Checks a new joint, and works out what follows from its bodies' poses.
Result<Joint> plan_joint(const Tables& tables, const JointDesc& desc);

/// "joint 7"
std::string joint_name(JointId id);

}  // namespace plumb
