#pragma once

#include "scene/runner/kinds/kind.hpp"

namespace plumb::scene::runner {

class SoftBodies final : public ComponentKind {
 public:
  using ComponentKind::ComponentKind;

  bool claim(Draft& draft) const override { return draft.plan.soft_body.has_value(); }

  Result<BodyId> add_body(const BodyPlan& plan) override {
    if (settings->backend == nullptr || !settings->backend->supports_soft_body()) {
      return Error{ErrorCode::Unsupported, "this backend has no support for a soft body"};
    }
    SoftBodyDesc soft_body = *plan.soft_body;
    soft_body.id = plan.body.id;
    return world->add_soft_body(soft_body);
  }

  bool change_body(const BodyPlan& old, const Draft& now) override {
    SoftBodyDesc moved = *old.soft_body;
    moved.pose = now.plan.soft_body->pose;
    return moved == *now.plan.soft_body;
  }
};

}  // namespace plumb::scene::runner
