#include <algorithm>

#include "base/sort.hpp"
#include "base/text.hpp"
#include "world/bodies/body_call.hpp"
#include "world/bodies/table_edits.hpp"
#include "world/headroom.hpp"
#include "world/joints/joint_edits.hpp"

namespace plumb {
namespace {

BodyId add_planned(WorldParts& world, const BodyPlan& plan) {
  const Slot body = insert_body(world.state, plan);
  wake_island(world, body);
  // A dynamic body wakes what it touches in the next step. The others may never be looked at.
  if (plan.info.type != BodyType::Dynamic) wake_neighbours(world, body);
  return plan.info.id;
}

Error in_list(const char* name, std::size_t index, const Error& error) {
  return {error.code, fill_in("{}[{}]: {}", {name, index, error.message})};
}

}  // namespace

Result<BodyId> World::add_body(const BodyDesc& desc) {
  const FloatMode mode;
  const Result<BodyPlan> plan = plan_body(parts_->state.tables, desc);
  if (!plan) return plan.error();
  make_room_to_add(parts_->state, plan->parts.size());
  return add_planned(*parts_, plan.value());
}

Result<std::vector<BodyId>> World::add_bodies(std::span<const BodyDesc> descs) {
  const FloatMode mode;
  State& state = parts_->state;
  IdChoice choice(state.tables);
  AssetCook cook(&state.tables.assets);
  std::vector<BodyPlan> plans;
  std::vector<BodyId> ids;
  plans.reserve(descs.size());
  ids.reserve(descs.size());
  std::size_t records = 0;
  std::size_t of_level = 0;
  for (const BodyDesc& desc : descs) {
    Result<BodyPlan> plan = plan_body(desc, choice, cook);
    if (!plan) return in_list("bodies", plans.size(), plan.error());
    records += std::max<std::size_t>(plan->parts.size(), 1);
    of_level += desc.type == BodyType::Static ? plan->parts.size() : 0;
    plans.push_back(std::move(plan).value());
  }
  make_room_to_add(state, records);
  state.broad_phase.start_adding(of_level);
  for (const BodyPlan& plan : plans) ids.push_back(add_planned(*parts_, plan));
  state.broad_phase.finish_adding(state.tables);
  return ids;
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

Status World::remove_bodies(std::span<const BodyId> ids) {
  for (std::size_t index = 0; index < ids.size(); ++index) {
    if (!has(ids[index])) return in_list("ids", index, no_such_body(ids[index]));
  }
  std::vector<BodyId> sorted(ids.begin(), ids.end());
  sort_items(sorted);
  if (const auto twice = std::ranges::adjacent_find(sorted); twice != sorted.end()) {
    return Error{ErrorCode::BadArgument, fill_in("ids has body {} twice", {*twice})};
  }
  const FloatMode mode;
  for (const BodyId id : ids) remove_body(id).value();
  return {};
}

}  // namespace plumb
