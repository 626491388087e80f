#include "backend/jolt/world.hpp"

#include "backend/jolt/bodies.hpp"
#include "world/debug/outlines.hpp"

namespace plumb::scene::jolt {
namespace {

DebugKind debug_kind_of(const Record& record) {
  if (record.type() == BodyType::Static) return DebugKind::Static;
  return record.body->IsActive() || record.kind == Kind::Character ? DebugKind::Moving
                                                                   : DebugKind::Sleeping;
}

void draw_fabric(const Record& record, std::vector<DebugLine>& lines) {
  std::vector<Vec3> points;
  read_points(record, points);
  std::set<std::pair<std::uint32_t, std::uint32_t>> edges;
  for (const JPH::SoftBodySharedSettings::Face& face : fabric_of(record).GetFaces()) {
    for (int corner = 0; corner < 3; ++corner) {
      edges.insert(std::minmax(face.mVertex[corner], face.mVertex[(corner + 1) % 3]));
    }
  }
  const Pen pen{lines, {}, debug_kind_of(record), record.id};
  for (const auto& [from, to] : edges) pen.draw(points[from], points[to]);
}

void draw_parts(const Record& record, std::vector<DebugLine>& lines) {
  for (const BodyPlan::Part& part : record.plan.parts) {
    if (!part.info.enabled) continue;
    const ColliderShape& shape = part.shape;
    const Pen pen{lines, pose_of(record) * LocalPose{part.info.position, shape.pose.rotation},
                  part.info.sensor ? DebugKind::Trigger : debug_kind_of(record), record.id};
    if (shape.kind == ShapeKind::Mesh) {
      draw_outline(pen, part.asset->mesh);
    } else {
      draw_outline(pen, part.convex());
    }
  }
}

}  // namespace

// Jolt does not show its contacts, so none are drawn.
Status JoltWorld::debug_lines(std::vector<DebugLine>& lines, const DebugOptions& options) const {
  lines.clear();
  for (const auto& [id, record] : simulation_.records) {
    const bool is_wanted =
        record.type() == BodyType::Static ? options.static_colliders : options.moving_colliders;
    if (is_wanted && record.enabled())
      (record.kind == Kind::Soft ? draw_fabric : draw_parts)(record, lines);
  }
  for (const auto& [id, joint] : joints_.all()) {
    if (!options.joints || !joint.get()->GetEnabled()) continue;
    const plumb::JointDesc& desc = joint.desc();
    const auto draw_end = [&](BodyId body, const Vec3& anchor) {
      const Record& record = *simulation_.find(body);
      const Pen pen{lines, pose_of(record), DebugKind::Joint, body};
      if (record.type() != BodyType::Static) pen.draw({}, anchor);
      return transform(pen.frame, anchor);
    };
    const Vec3 on_a = draw_end(desc.a, desc.anchor_a);
    const Vec3 on_b = draw_end(desc.b, desc.anchor_b);
    Pen{lines, {}, DebugKind::Joint, desc.b}.draw(on_a, on_b);
  }
  return {};
}

}  // namespace plumb::scene::jolt
