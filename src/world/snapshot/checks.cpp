// The rules that every world keeps, and that a step relies on. Each range holds all that calls and
// steps can reach, which is more than a call accepts.

#include <algorithm>
#include <functional>

#include "plumb/limits.hpp"
#include "world/record_functions.hpp"
#include "world/shapes/geometry.hpp"
#include "world/snapshot/checks.hpp"
#include "world/snapshot/fields.hpp"
#include "world/validation.hpp"

namespace plumb::snapshot {
namespace {

template <class Items, class Key = std::identity>
bool strictly_ascending(const Items& items, Key key = {}) {
  return std::ranges::adjacent_find(items, std::ranges::greater_equal{}, key) == items.end();
}

/// Calls `visit(name, keys)` for each list of pairs of bodies that a kind keeps.
void for_each_pair_list(const Kinds::Images& kinds, const auto& visit) {
  auto field = [&]<class Value>(const char* name, const Usual<Value>& /*usual*/,
                                const Value& value) {
    if constexpr (std::is_same_v<Value, std::vector<BodyPairKey>>) visit(name, value);
  };
  Kinds::list_fields(field, kinds);
}

void check_world(Check& check, const SnapshotContents& contents) {
  const WorldImage& image = contents.image;
  const Globals& globals = image.globals;
  const auto id_of = [](const BodyImage& body) { return body.plan.info.id; };
  const auto is_pair = [&](BodyPairKey key) {
    const BodyPairKey second = key & 0xFFFFFFFF;
    return key >> 32U > 0 && key >> 32U < second && second < globals.next_body_id;
  };
  check_summand(check, "gravity", globals.gravity, limits::max_acceleration);
  check_fields(check, globals);
  check.number("next_body_id", static_cast<double>(globals.next_body_id), 1, 0x1p32)
      .number("the count of bodies", static_cast<double>(image.bodies.size()), 0,
              limits::max_bodies)
      .that(strictly_ascending(contents.assets, &AssetRecord::hash), "assets",
            "must ascend by hash")
      .that(strictly_ascending(image.bodies, id_of), "bodies", "must ascend by id")
      .that(strictly_ascending(image.contacts, &ContactImage::key), "contacts",
            "must ascend by key")
      .that(strictly_ascending(contents.touching), "reported_touching", "must ascend")
      .that(strictly_ascending(image.ignored_pairs), "ignored_pairs", "must ascend")
      .that(strictly_ascending(image.trigger_overlaps), "trigger_overlaps", "must ascend");
  for_each_pair_list(image.kinds, [&](std::string_view name, std::span<const BodyPairKey> keys) {
    check.that(strictly_ascending(keys), name, "must ascend");
  });
  check.that(std::ranges::is_sorted(image.unreported_ends), "unreported_ends", "must ascend");
  const auto check_pairs = [&](std::string_view name, std::span<const BodyPairKey> keys) {
    check.that(std::ranges::all_of(keys, is_pair), name,
               "must hold pairs of ids that were given out");
  };
  check_pairs("reported_touching", contents.touching);
  check_pairs("unreported_ends", image.unreported_ends);
  check_pairs("ignored_pairs", image.ignored_pairs);
  check_pairs("trigger_overlaps", image.trigger_overlaps);
  for_each_pair_list(image.kinds, check_pairs);
  for (const BodyPairKey key : image.ignored_pairs) {
    for (const BodyId id : {first_body(key), second_body(key)}) {
      check.that(std::ranges::binary_search(image.bodies, id, {}, id_of), "ignored_pairs",
                 "must hold bodies that exist");
    }
  }
}

void check_collider(Check& check, const BodyPlan::Part& part, std::size_t asset_count) {
  const ColliderShape& shape = part.shape;
  const ColliderInfo& info = part.info;
  check_geometry(check, {shape.kind, shape.half_extents, shape.radius});
  const bool has_asset = shape.kind == ShapeKind::Hull || shape.kind == ShapeKind::Mesh;
  check.that(has_asset ? shape.asset < asset_count : shape.asset == no_slot, "asset",
             "must be one of the snapshot's, and only on a hull or a mesh");
  check_fields(check, info);
  check_unit(check, "a collider's rotation", shape.pose.rotation);
  check_summand(check, "friction", info.material.friction, 0, FLT_MAX);
  check_summand(check, "restitution", info.material.restitution, 0, FLT_MAX);
}

void check_next_part(Check& check, const BodyImage& body) {
  const std::vector<BodyPlan::Part>& parts = body.plan.parts;
  const std::uint32_t least = parts.empty() ? 0 : parts.back().info.part + 1U;
  check.number("a collider's number", least, 0, limits::max_compound_parts)
      .that(body.next_part || !parts.empty(), "a body with no colliders", "needs a next_part");
  if (!body.next_part) return;
  const ColliderInfo& next = body.next_part->info;
  check_collider(check, *body.next_part, 0);
  check.that(next == given_by_body(next) && next.part >= least, "next_part",
             "must follow the last part, and have only what a body gives");
}

void check_makeup(Check& check, const BodyPlan& plan, const SnapshotContents& contents) {
  check_fields(check, plan.info);
  check_fields(check, plan.recipe);
  check
      .number("id", static_cast<std::uint32_t>(plan.info.id), 1,
              static_cast<double>(contents.image.globals.next_body_id - 1))
      .number("the count of colliders", static_cast<double>(plan.parts.size()), 0,
              limits::max_compound_parts);
  for (const BodyPlan::Part& part : plan.parts) check_collider(check, part, contents.assets.size());
}

bool obeys(const AxisLocks& locks, const Vec3& velocity) {
  return (!locks.x || velocity.x == 0) && (!locks.y || velocity.y == 0) &&
         (!locks.z || velocity.z == 0);
}

void check_motion(Check& check, const BodyImage& body) {
  const BodyPlan& plan = body.plan;
  const BodyStatus& status = body.status;
  const BodyType type = plan.info.type;
  check.position("position", plan.pose.position).position("target_position", body.target.position);
  check_unit(check, "rotation", plan.pose.rotation);
  check_unit(check, "target_rotation", body.target.rotation);
  check_summand(check, "linear_velocity", plan.velocity, limits::max_speed * cap_rounding);
  check_summand(check, "angular_velocity", plan.angular_velocity, limits::max_spin * cap_rounding);
  check_summand(check, "force", body.load.force, 2 * limits::max_force * cap_rounding);
  check_summand(check, "torque", body.load.torque, 2 * limits::max_force * cap_rounding);
  check_summand(check, "rest_time", body.rest_time, 0, limits::max_step);

  const bool still = plan.velocity == Vec3{} && plan.angular_velocity == Vec3{};
  const bool keeps_velocity = !plan.info.enabled && type != BodyType::Static;
  const bool locks_hold = obeys(plan.recipe.lock_translation, plan.velocity) &&
                          obeys(plan.recipe.lock_rotation, plan.angular_velocity);
  check.that(!status.awake || type != BodyType::Static, "a static body", "cannot be awake")
      .that(!status.awake || plan.info.enabled, "a disabled body", "cannot be awake")
      .that(status.awake || ((still || keeps_velocity) && body.rest_time == 0),
            "a body that is not awake", "cannot have a velocity or a rest time")
      .that(locks_hold || type != BodyType::Dynamic, "a locked axis", "cannot have a velocity")
      .that(status.loaded ? status.awake && type == BodyType::Dynamic
                          : body.load.force == Vec3{} && body.load.torque == Vec3{},
            "a force or torque", "needs a body that is dynamic, awake and marked as loaded")
      .that(status.steering <= Steering::Arrived, "steering", "is not a way to steer")
      .that(
          status.steering == Steering::ByVelocity || (status.awake && type == BodyType::Kinematic),
          "steering", "needs a body that is kinematic and awake")
      .that(status.steering == Steering::ToTarget || body.target == Pose{}, "a target",
            "needs a body that is steering to it");
}

}  // namespace

Status check_contents(const SnapshotContents& contents) {
  const WorldImage& image = contents.image;
  Check check;
  check_world(check, contents);
  if (check.failed()) return fault_in("world", check);

  for (const BodyImage& body : image.bodies) {
    check_makeup(check, body.plan, contents);
    check_next_part(check, body);
    check_motion(check, body);
    if (check.failed()) return fault_in(body_name(body.plan.info.id), check);
  }

  if (Status kinds = Kinds::check(image.kinds, image.bodies); !kinds) return kinds;
  if (Status contacts = check_contacts(image); !contacts) return contacts;
  if (contents.exact() && contents.touching != touching_bodies(image.contacts)) {
    return invalid_snapshot("world: reported_touching does not match the contacts");
  }
  return check_joints(image.joints, image.bodies, contents.exact());
}

}  // namespace plumb::snapshot
