#include "world/bodies/body_call.hpp"
#include "world/bodies/table_edits.hpp"
#include "world/headroom.hpp"
#include "world/joints/joint_edits.hpp"

namespace plumb {

Result<BodyId> World::add_body(const BodyDesc& desc) {
  const FloatMode mode;
  const Result<BodyPlan> plan = plan_body(parts_->state.tables, desc);
  if (!plan) return plan.error();
  make_room_to_add(parts_->state, plan->parts.size());
  const Slot body = insert_body(parts_->state, plan.value());
  wake_island(*parts_, body);
  // A dynamic body wakes what it touches in the next step. The others may never be looked at.
  if (desc.type != BodyType::Dynamic) wake_neighbours(*parts_, body);
  return plan->info.id;
}

Result<BodyId> World::add_static_box(Vec3 half_extents, Position position,
                                     const StaticBoxOptions& options) {
  return add_body({
      .type = BodyType::Static,
      .shape = Box{half_extents},
      .position = position,
      .rotation = options.rotation,
      .friction = options.friction,
      .restitution = options.restitution,
      .layer = options.layer,
      .mask = options.mask,
      .user_data = options.user_data,
  });
}

Result<BodyId> World::add_trigger(const Shape& shape, Position position,
                                  const TriggerOptions& options) {
  return add_body({
      .type = BodyType::Static,
      .shape = shape,
      .position = position,
      .rotation = options.rotation,
      .layer = options.layer,
      .mask = options.mask,
      .user_data = options.user_data,
      .sensor = true,
  });
}

Status World::remove_body(BodyId id) {
  const BodyCall call(*parts_, id);
  if (call.refused()) return call.error();
  if (Kind* owner = call.owner()) owner->before_removal(*parts_, call.body);
  wake_neighbours(*parts_, call.body);
  remove_joints_of(*parts_, call.body);
  erase_body(parts_->state, call.body);
  return {};
}

}  // namespace plumb
