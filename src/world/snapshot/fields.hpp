#pragma once

// The fields of each record, for the writer, the reader and the diff alike.
//
// A list calls `field(name, usual, value...)` for each field, with its value in each record given.
// A record is stored as a bit for each field that differs from its usual value, and then those
// fields. So the order and the usual values are part of the format, and never change: a new field
// goes at the end, with the value that old snapshots mean, and raises the format version. A usual
// value is a constant, or a reference to an earlier field of the same record. The generated lists
// have the places that records/ gives.

#include <bit>
#include <tuple>
#include <type_traits>

#include "world/joints/joint_fields.hpp"
#include "world/packed.hpp"
#include "world/snapshot/contents.hpp"

namespace plumb::snapshot {

static_assert(std::endian::native == std::endian::little, "floats are copied as they lie");
static_assert(sizeof(SnapshotHeader) == 40);
// <generated version>
static_assert(snapshot_format_version >= 4);  ///< The newest field's `since`.

// </generated>

/// Lets a usual value be written as `{}` or `0`.
template <class Value>
using Usual = std::type_identity_t<Value>;

/// Stored as the bytes that they are.
template <class Value>
concept FloatValue = std::is_floating_point_v<Value> || std::is_same_v<Value, Vec3> ||
                     std::is_same_v<Value, Quat> || std::is_same_v<Value, Position>;

/// Stored seven bits to a byte. An `int` is a count, which checks refuse if it is negative.
template <class Value>
concept WholeValue = std::is_integral_v<Value> || std::is_enum_v<Value>;

/// Each has `least_bytes`, which no valid record is shorter than, and `list`. A kind's record
/// has its own, with `body_of` and `noun` besides, by which a diff orders and names it.
template <class Record>
struct Fields : Record::Fields {};

template <>
struct Fields<MaterialChange> {
  static constexpr std::size_t least_bytes = 1;

  static void list(auto& field, const MaterialChange& material) {
    const auto& [density, friction, restitution, friction_rule, restitution_rule,
                 rolling_resistance, surface_velocity] = material;
    field("density", {}, density);
    field("friction", {}, friction);
    field("restitution", {}, restitution);
    field("friction_rule", {}, friction_rule);
    field("restitution_rule", {}, restitution_rule);
    field("rolling_resistance", {}, rolling_resistance);
    field("surface_velocity", {}, surface_velocity);
  }
};

/// Stored shapes have these too, so a new field raises their format version as well.
template <>
struct Fields<AssetRecord> {
  static constexpr std::size_t least_bytes = 1;

  static void list(auto& field, auto&... asset) {
    field("hash", 0, asset.hash...);
    field("points", {}, asset.points...);
    field("form", AssetForm::Cloud, asset.form...);
    field("kind", ShapeKind::Hull, asset.kind...);
    field("indices", {}, asset.indices...);
    field("rows", 0, asset.rows...);
    field("columns", 0, asset.columns...);
    field("heights", {}, asset.heights...);
    field("size", {}, asset.size...);
    field("base", 0, asset.base...);
    field("triangles", {}, asset.triangles...);
    field("bytes", {}, asset.bytes...);
    field("closed", false, asset.closed...);
    field("materials", {}, asset.materials...);
    field("material_indices", {}, asset.material_indices...);
    field("solid", {}, asset.solid...);
  }
};

template <>
struct Fields<BodyPlan::Part> {
  static constexpr std::size_t least_bytes = 3;

  static void list(auto& field, auto&... each) {
    // <generated collider>
    field("kind", ShapeKind::Sphere, each.shape.kind...);
    field("half_extents", {}, each.shape.half_extents...);
    field("radius", 0, each.shape.radius...);
    field("asset", no_slot, each.shape.asset...);
    field("density", 1, each.info.material.density...);
    field("friction", 0.5f, each.info.material.friction...);
    field("layer", Layer::Prop, each.info.layer...);
    field("mask", all_layers, each.info.mask...);
    field("restitution", 0, each.info.material.restitution...);
    field("friction_rule", CombineRule::Average, each.info.material.friction_rule...);
    field("restitution_rule", CombineRule::Average, each.info.material.restitution_rule...);
    field("position", {}, each.info.position...);
    field("rotation", {}, each.shape.pose.rotation...);
    field("sensor", false, each.info.sensor...);
    field("rolling_resistance", 0, each.info.material.rolling_resistance...);
    field("surface_velocity", {}, each.info.material.surface_velocity...);
    field("part", 0, each.info.part...);
    field("enabled", true, each.info.enabled...);
    field("user_data", 0, each.info.user_data...);
    // </generated>
  }
};

template <>
struct Fields<BodyImage> {
  static constexpr std::size_t least_bytes = 6;

  static void list(auto& field, auto&... each) {
    // <generated body>
    field("id", BodyId::None, each.plan.info.id...);
    field("type", BodyType::Dynamic, each.plan.info.type...);
    field("colliders", {}, each.plan.parts...);
    field("position", {}, each.plan.pose.position...);
    field("rotation", {}, each.plan.pose.rotation...);
    field("linear_velocity", {}, each.plan.velocity...);
    field("angular_velocity", {}, each.plan.angular_velocity...);
    field("awake", false, each.status.awake...);
    field("rest_time", 0, each.rest_time...);
    field("user_data", 0, each.plan.info.user_data...);
    field("ccd", false, each.plan.info.ccd...);
    field("mass", 0, each.plan.recipe.mass...);
    field("has_center_of_mass", false, each.plan.recipe.has_center_of_mass...);
    field("center_of_mass", {}, each.plan.recipe.center_of_mass...);
    field("inertia", {}, each.plan.recipe.inertia...);
    field("linear_damping", 0, each.plan.recipe.linear_damping...);
    field("angular_damping", 0, each.plan.recipe.angular_damping...);
    field("gravity_scale", 1, each.plan.recipe.gravity_scale...);
    field("lock_translation", {}, each.plan.recipe.lock_translation...);
    field("lock_rotation", {}, each.plan.recipe.lock_rotation...);
    field("can_sleep", true, each.plan.recipe.can_sleep...);
    field("loaded", false, each.status.loaded...);
    field("force", {}, each.load.force...);
    field("torque", {}, each.load.torque...);
    field("steering", Steering::ByVelocity, each.status.steering...);
    field("target_position", {}, each.target.position...);
    field("target_rotation", {}, each.target.rotation...);
    field("enabled", true, each.plan.info.enabled...);
    field("one_way", false, each.plan.info.one_way...);
    field("group", 0, each.plan.recipe.group...);
    field("next_part", {}, each.next_part...);
    // </generated>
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
    field("effort", 0, contact.effort...);
  }
};

/// The record that every later release opens.
struct DurableFields {
  static void list(auto& field, auto&... each) {
    // <generated world>
    field("tick", 0, each.image.globals.tick...);
    field("next_body_id", 1, each.image.globals.next_body_id...);
    field("gravity", {}, each.image.globals.gravity...);
    field("tick_rate", 60, each.image.globals.tick_rate...);
    field("substep_rate", 240, each.image.globals.substep_rate...);
    field("sleep", 1, each.image.globals.sleep...);
    // </generated>
    field("assets", {}, each.assets...);
    field("bodies", {}, each.image.bodies...);
    field("reported_touching", {}, each.touching...);
    field("unreported_ends", {}, each.image.unreported_ends...);
    field("last_joint_id", 0, each.image.joints.last_id...);
    field("joints", {}, each.image.joints.list...);
    field("ignored_pairs", {}, each.image.ignored_pairs...);
    field("trigger_overlaps", {}, each.image.trigger_overlaps...);
    Kinds::list_fields(field, each.image.kinds...);
    // <generated later settings>
    // </generated>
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
