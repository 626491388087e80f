#pragma once

// The fields of each record, for the writer, the reader and the diff alike.
//
// A list calls `field(name, usual, value...)` for each field, with its value in each record given.
// A record is stored as a bit for each field that differs from its usual value, and then those
// fields. So the order and the usual values are part of the format, and never change: a new field
// goes at the end, with the value that old snapshots mean, and raises the format version. A usual
// value is a constant, or a reference to an earlier field of the same record.

#include <array>
#include <bit>
#include <tuple>
#include <type_traits>

#include "world/joints/joint_fields.hpp"
#include "world/snapshot/contents.hpp"

namespace plumb::snapshot {

static_assert(std::endian::native == std::endian::little, "floats are copied as they lie");
static_assert(sizeof(SnapshotHeader) == 40);

/// Lets a usual value be written as `{}` or `0`.
template <class Value>
using Usual = std::type_identity_t<Value>;

/// Stored as the bytes that they are.
template <class Value>
concept FloatValue =
    std::is_floating_point_v<Value> || std::is_same_v<Value, Vec3> || std::is_same_v<Value, Quat>;

/// Stored seven bits to a byte.
template <class Value>
concept WholeValue = std::is_unsigned_v<Value> || std::is_enum_v<Value>;

/// Tells −0 from 0.
template <class Value>
bool same_bits(const Value& a, const Value& b) {
  using Bytes = std::array<std::byte, sizeof(Value)>;
  return std::bit_cast<Bytes>(a) == std::bit_cast<Bytes>(b);
}

/// Each has `least_bytes`, which no valid record is shorter than, and `list`. A kind's record
/// has its own, with `body_of` and `noun` besides, by which a diff orders and names it.
template <class Record>
struct Fields : Record::Fields {};

template <>
struct Fields<AssetRecord> {
  static constexpr std::size_t least_bytes = 1;

  static void list(auto& field, auto&... asset) {
    field("hash", 0, asset.hash...);
    field("points", {}, asset.points...);
    field("source", AssetRecord::Source::Cloud, asset.source...);
    field("kind", ShapeKind::Hull, asset.kind...);
    field("indices", {}, asset.indices...);
    field("rows", 0, asset.rows...);
    field("columns", 0, asset.columns...);
    field("heights", {}, asset.heights...);
    field("size", {}, asset.size...);
  }
};

template <>
struct Fields<BodyPlan::Part> {
  static constexpr std::size_t least_bytes = 3;

  static void list(auto& field, auto&... part) {
    field("kind", ShapeKind::Sphere, part.shape.kind...);
    field("half_extents", {}, part.shape.half_extents...);
    field("radius", 0, part.shape.radius...);
    field("asset", no_slot, part.shape.asset...);
    field("density", 1, part.info.density...);
    field("friction", 0.5f, part.info.friction...);
    field("layer", Layer::Prop, part.info.layer...);
    field("mask", all_layers, part.info.mask...);
    field("restitution", 0, part.info.restitution...);
    field("friction_rule", CombineRule::Average, part.info.friction_rule...);
    field("restitution_rule", CombineRule::Average, part.info.restitution_rule...);
    field("position", {}, part.info.position...);
    field("rotation", {}, part.shape.pose.rotation...);
    field("sensor", false, part.info.sensor...);
    field("rolling_resistance", 0, part.info.rolling_resistance...);
    field("surface_velocity", {}, part.info.surface_velocity...);
  }
};

template <>
struct Fields<BodyImage> {
  static constexpr std::size_t least_bytes = 6;

  static void list(auto& field, auto&... body) {
    field("id", BodyId::None, body.plan.info.id...);
    field("type", BodyType::Dynamic, body.plan.info.type...);
    field("colliders", {}, body.plan.parts...);
    field("position", {}, body.plan.pose.position...);
    field("rotation", {}, body.plan.pose.rotation...);
    field("linear_velocity", {}, body.plan.velocity...);
    field("angular_velocity", {}, body.plan.angular_velocity...);
    field("awake", false, body.status.awake...);
    field("rest_time", 0, body.rest_time...);
    field("user_data", 0, body.plan.info.user_data...);
    field("ccd", false, body.plan.info.ccd...);
    field("mass", 0, body.plan.recipe.mass...);
    field("has_center_of_mass", false, body.plan.recipe.has_center_of_mass...);
    field("center_of_mass", {}, body.plan.recipe.center_of_mass...);
    field("inertia", {}, body.plan.recipe.inertia...);
    field("linear_damping", 0, body.plan.recipe.linear_damping...);
    field("angular_damping", 0, body.plan.recipe.angular_damping...);
    field("gravity_scale", 1, body.plan.recipe.gravity_scale...);
    field("lock_translation", {}, body.plan.recipe.lock_translation...);
    field("lock_rotation", {}, body.plan.recipe.lock_rotation...);
    field("can_sleep", true, body.plan.recipe.can_sleep...);
    field("loaded", false, body.status.loaded...);
    field("force", {}, body.load.force...);
    field("torque", {}, body.load.torque...);
    field("steering", Steering::ByVelocity, body.status.steering...);
    field("target_position", {}, body.target.position...);
    field("target_rotation", {}, body.target.rotation...);
    field("enabled", true, body.plan.info.enabled...);
    field("one_way", false, body.plan.info.one_way...);
  }
};

/// Only the revision that wrote these reads them, so a new revision may change them freely.
template <>
struct Fields<ContactImage> {
  static constexpr std::size_t least_bytes = 7;

  static void list(auto& field, auto&... contact) {
    field("collider_a", 0, contact.key.first...);
    field("collider_b", 0, contact.key.second...);
    field("feature_cache", 0, contact.feature_cache...);
    field("offset", {}, contact.manifold.offset...);
    field("tolerance", 0, contact.manifold.tolerance...);
    field("rotation_a", {}, contact.manifold.rotation_a...);
    field("rotation_b", {}, contact.manifold.rotation_b...);
    field("point_count", 0, contact.point_count...);
    field("touching", false, contact.touching...);
    field("color", 0, contact.color...);
    field("normal", {}, contact.manifold.normal...);
    field("friction_force", {}, contact.response.friction_force...);
    field("twist_torque", 0, contact.response.twist_torque...);

    static constexpr const char* names[4][4] = {
        {"anchor[0]", "separation[0]", "force[0]", "impulse[0]"},
        {"anchor[1]", "separation[1]", "force[1]", "impulse[1]"},
        {"anchor[2]", "separation[2]", "force[2]", "impulse[2]"},
        {"anchor[3]", "separation[3]", "force[3]", "impulse[3]"}};
    // The points that a manifold lacks repeat its first anchor.
    const Vec3& first_anchor = std::get<0>(std::tie(contact...)).manifold.points[0].anchor;
    const Vec3 zero{};
    for (int index = 0; index < 4; ++index) {
      const auto& name = names[index];
      field(name[0], index == 0 ? zero : first_anchor, contact.manifold.points[index].anchor...);
      field(name[1], ContactPoint::absent, contact.manifold.points[index].separation...);
      field(name[2], 0, contact.response.normal_forces[index]...);
      field(name[3], 0, contact.response.step_impulses[index]...);
    }
    field("rolling_torque", {}, contact.rolling_torque...);
  }
};

/// The record that every later release opens.
struct DurableFields {
  static void list(auto& field, auto&... world) {
    field("tick", 0, world.image.globals.tick...);
    field("next_body_id", 1, world.image.globals.next_body_id...);
    field("gravity", {}, world.image.globals.gravity...);
    field("tick_rate", 60, world.image.globals.tick_rate...);
    field("substep_rate", 240, world.image.globals.substep_rate...);
    field("sleep", 1, world.image.globals.sleep_enabled...);
    field("assets", {}, world.assets...);
    field("bodies", {}, world.image.bodies...);
    field("reported_touching", {}, world.touching...);
    field("unreported_ends", {}, world.image.unreported_ends...);
    field("last_joint_id", 0, world.image.joints.last_id...);
    field("joints", {}, world.image.joints.list...);
    field("ignored_pairs", {}, world.image.ignored_pairs...);
    field("trigger_overlaps", {}, world.image.trigger_overlaps...);
    Kinds::list_fields(field, world.image.kinds...);
  }
};

/// The record that belongs to one simulation revision.
struct TaggedFields {
  static void list(auto& field, auto&... world) {
    field("contacts", {}, world.image.contacts...);
    field("joint_loads", {}, world.image.joints.loads...);
  }
};

}  // namespace plumb::snapshot
