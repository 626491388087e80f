#include <algorithm>
#include <cstdint>
#include <vector>

#include "base/sort.hpp"
#include "geometry/axes.hpp"
#include "simd/float_mode.hpp"
#include "world/debug/outlines.hpp"
#include "world/parts.hpp"

namespace plumb {
namespace {

// In metres.
constexpr float mark_size = 0.025f;
constexpr float normal_length = 0.15f;
constexpr float axis_length = 0.3f;

/// The slots of the records that are `wanted`, by id.
template <class Record, class Wanted>
std::vector<Slot> slots_by_id(const PagedTable<Record>& table, const Wanted& wanted) {
  std::vector<std::uint64_t> keys;
  for (Slot slot = 0; slot < table.size(); ++slot) {
    const auto id = static_cast<std::uint64_t>(table[slot].id);
    if (id != 0 && wanted(table[slot])) keys.push_back((id << 32U) | slot);
  }
  sort_items(keys);
  std::vector<Slot> slots(keys.size());
  std::ranges::transform(keys, slots.begin(),
                         [](std::uint64_t key) { return static_cast<Slot>(key); });
  return slots;
}

void draw_mark(const Pen& pen, const Vec3& point, const Vec3& direction) {
  pen.draw(point - direction * mark_size, point + direction * mark_size);
}

void draw_colliders(const Tables& tables, Slot body, DebugKind kind,
                    std::vector<DebugLine>& lines) {
  const BodyPose& pose = tables.bodies.pose[body];
  tables.for_each_collider(body, [&](Slot collider) {
    const ColliderInfo& info = tables.colliders.info[collider];
    if (!info.enabled) return;
    const ColliderShape& shape = tables.colliders.shape[collider];
    const Pen pen{lines, collider_pose(shape, pose), info.sensor ? DebugKind::Trigger : kind,
                  info.body_id};
    if (const CookedMesh* mesh = tables.mesh(shape)) {
      draw_outline(pen, *mesh);
    } else {
      draw_outline(pen, tables.convex(shape));
    }
  });
}

/// Of two dynamic bodies, the later draws the contacts.
void draw_contacts(const World& world, BodyId body, std::vector<DebugLine>& lines) {
  const std::vector<BodyContact> contacts = world.contacts(body).value();
  for (const BodyContact& contact : contacts) {
    if (contact.other > body && world.body_type(contact.other).value() == BodyType::Dynamic) {
      continue;
    }
    const Vec3 tangent = perpendicular(contact.normal);
    const Pen pen{lines, {contact.point, {}}, DebugKind::Contact, body};
    pen.draw({}, contact.normal * -normal_length);
    draw_mark(pen, {}, tangent);
    draw_mark(pen, {}, cross(contact.normal, tangent));
  }
}

void draw_joint(const Bodies& bodies, const Joint& joint, std::vector<DebugLine>& lines) {
  const Slot a = bodies.find(joint.a);
  const Slot b = bodies.find(joint.b);
  if (!bodies.info[a].enabled || !bodies.info[b].enabled) return;

  const bool has_axis = joint.kind == JointKind::Hinge || joint.kind == JointKind::Slider ||
                        joint.kind == JointKind::Ball;
  const auto draw_end = [&](Slot body, const Vec3& anchor, const Quat& frame) {
    const Pose pose = bodies.origin_pose(body);
    const Pen pen{lines, pose, DebugKind::Joint, bodies.info[body].id};
    // The origin of a piece of the level may be anywhere.
    if (bodies.info[body].type != BodyType::Static) pen.draw({}, anchor);
    for (int axis = 0; axis < 3; ++axis) draw_mark(pen, anchor, unit_axis(axis));
    if (has_axis) pen.draw(anchor, anchor + rotate(frame, joint.axis) * axis_length);
    return transform(pose, anchor);
  };
  const Position on_a = draw_end(a, joint.anchor_a, joint.frame_a);
  const Position on_b = draw_end(b, joint.anchor_b, joint.frame_b);
  if (on_a != on_b) lines.push_back({on_a, on_b, DebugKind::Joint, joint.b});
}

}  // namespace

std::uint32_t debug_color(DebugKind kind) {
  switch (kind) {
    case DebugKind::Static: return 0x00FF00;
    case DebugKind::Moving: return 0xFFFF00;
    case DebugKind::Sleeping: return 0x999933;
    case DebugKind::Trigger: return 0x00FFFF;
    case DebugKind::Contact: return 0xFF3333;
    case DebugKind::Joint: return 0xFF66FF;
  }
  return 0xFFFFFF;
}

void World::debug_lines(std::vector<DebugLine>& lines, const DebugOptions& options) const {
  const FloatMode mode;
  const Tables& tables = parts_->state.tables;
  lines.clear();
  const std::vector<Slot> bodies = slots_by_id(tables.bodies.info, [&](const BodyInfo& info) {
    return info.enabled && (options.static_colliders || info.type != BodyType::Static);
  });

  for (const Slot body : bodies) {
    const BodyInfo& info = tables.bodies.info[body];
    if (info.type == BodyType::Static) {
      draw_colliders(tables, body, DebugKind::Static, lines);
    } else if (options.moving_colliders) {
      const bool sleeps = is_sleeping(info.id).value();
      draw_colliders(tables, body, sleeps ? DebugKind::Sleeping : DebugKind::Moving, lines);
    }
  }
  for (const Slot body : bodies) {
    const BodyInfo& info = tables.bodies.info[body];
    if (options.contacts && info.type == BodyType::Dynamic) draw_contacts(*this, info.id, lines);
  }
  const auto wanted = [&](const Joint& /*joint*/) { return options.joints; };
  for (const Slot joint : slots_by_id(tables.joints.joint, wanted)) {
    draw_joint(tables.bodies, tables.joints.joint[joint], lines);
  }
}

}  // namespace plumb
