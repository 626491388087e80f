#pragma once

#include "world/bodies/body_plan.hpp"

namespace plumb {

/// Says whether a new world would take these bodies and joints, in this order, without making one.
///
/// A world adds a thing in two halves: it makes a plan, which is all that can fail, and then
/// inserts it. This runs the same first half, so no rule is repeated. Of the second it keeps only
/// what a later plan reads: ids, poses and cooked assets. There is no collider, tree or pair.
///
/// The caller sets the floating-point mode.
class DryRun {
 public:
  /// The plan has the body's id, and each hull and mesh as it was cooked.
  Result<BodyPlan> add_body(const BodyDesc& desc);
  Status add_joint(const JointDesc& desc);

 private:
  Tables tables_;
};

}  // namespace plumb
