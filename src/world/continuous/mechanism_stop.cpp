#include "world/continuous/mechanism_stop.hpp"

#include <utility>

#include "base/sort.hpp"
#include "dynamics/kinematics.hpp"

namespace plumb {
namespace {

/// A rope or a spring does not say where its ends belong.
bool places_its_bodies(const Tables& tables, Slot joint) {
  const JointKind kind = tables.joints.joint[joint].kind;
  return !tables.joints.links[joint].inert() && kind != JointKind::Rope &&
         kind != JointKind::Spring;
}

void sort_by_joint_id(const Tables& tables, Buffer<Slot>& joints) {
  sort_items(joints, [&](Slot joint) { return tables.joints.joint[joint].id; });
}

/// From A's anchor to B's, in A's frame. The poses are of the centres of mass.
Vec3 joint_gap(const Tables& tables, Slot slot, const Pose& a, const Pose& b) {
  const Joint& joint = tables.joints.joint[slot];
  const auto& [body_a, body_b] = tables.joints.links[slot].body;
  return transform(relative_to(a, b), joint.anchor_b - tables.bodies.mass[body_b].local_center) -
         (joint.anchor_a - tables.bodies.mass[body_a].local_center);
}

Pose center_of(const Tables& tables, Slot body) {
  return {tables.bodies.pose[body].center, tables.bodies.pose[body].rotation};
}

}  // namespace

void MechanismStop::add_link(const Tables& tables, Slot joint, int side) {
  if (!tables.joints.links[joint].dynamic[side]) return;
  std::uint8_t& unplaced = unplaced_[tables.joints.links[joint].body[side]];
  if (unplaced != 0) links_.push_back({joint, side, {}});
  unplaced = 0;
}

void MechanismStop::link_from(const Tables& tables, Slot root) {
  joints_.clear();
  tables.joints.for_each_of_body(root, [&](Slot joint, Slot /*other*/) {
    if (places_its_bodies(tables, joint)) joints_.push_back(joint);
  });
  sort_by_joint_id(tables, joints_);
  for (const Slot joint : joints_) {
    add_link(tables, joint, tables.joints.links[joint].body[0] == root ? 1 : 0);
  }
}

std::span<const Slot> MechanismStop::select(const Tables& tables, Slot body) {
  unplaced_.resize(tables.bodies.moving_size(), 0);
  links_.clear();
  joints_.clear();
  bodies_.assign(1, body);
  unplaced_[body] = 1;
  for (std::size_t next = 0; next < bodies_.size(); ++next) {
    tables.joints.for_each_of_body(bodies_[next], [&](Slot joint, Slot other) {
      const JointLinks& links = tables.joints.links[joint];
      if (!links.dynamic[0] || !links.dynamic[1]) {
        if (places_its_bodies(tables, joint)) joints_.push_back(joint);
      } else if (std::exchange(unplaced_[other], std::uint8_t{1}) == 0) {
        bodies_.push_back(other);
      }
    });
  }
  std::span<Slot> others = std::span(bodies_).subspan(1);
  sort_items(others, [&](Slot member) { return tables.bodies.info[member].id; });

  sort_by_joint_id(tables, joints_);
  for (const Slot joint : joints_) {
    add_link(tables, joint, tables.joints.links[joint].dynamic[1] ? 1 : 0);
  }
  std::size_t next = 0;
  const auto walk_on = [&] {
    for (; next < links_.size(); ++next) {
      link_from(tables, tables.joints.links[links_[next].joint].body[links_[next].side]);
    }
  };
  walk_on();
  for (const Slot root : bodies_) {
    if (std::exchange(unplaced_[root], std::uint8_t{0}) == 0) continue;
    link_from(tables, root);
    walk_on();
  }
  return bodies_;
}

void MechanismStop::rewind(Tables& tables, const collision::StepPaths& paths,
                           const collision::Rewind& rewind) {
  for (Link& link : links_) {
    const auto& [a, b] = tables.joints.links[link.joint].body;
    // Only a slider, or a body that its owner has yet to move, leaves a gap that is meant.
    const bool closes = tables.joints.joint[link.joint].kind != JointKind::Slider &&
                        !tables.bodies.info[a].owner.moves_body &&
                        !tables.bodies.info[b].owner.moves_body;
    const Vec3 first = joint_gap(tables, link.joint, paths.start_of(a), paths.start_of(b));
    const Vec3 last = joint_gap(tables, link.joint, center_of(tables, a), center_of(tables, b));
    link.gap = closes && rewind.fraction > 0 ? Vec3{} : first + (last - first) * rewind.fraction;
  }
  const auto place = [&](Slot body, const Pose& center, const Vec3& shift) {
    const Vec3 free = collision::along_free_axes(tables.bodies.mass[body], shift);
    dynamics::place_center(tables.bodies, body, {center.position + free, center.rotation});
  };
  for (const Slot body : bodies_) {
    const Position& origin = paths.starts[body].center;
    const LocalPose pose = paths.path(body, origin).at(rewind.fraction);
    // The spin turns back with it. About another of its axes, it would hold more energy.
    Vec3& spin = tables.bodies.motion.edit(body).angular_velocity;
    spin = flushed(scaled(rotate(pose.rotation, unrotate(tables.bodies.pose[body].rotation, spin)),
                          tables.bodies.mass[body].rotation_freedom));
    place(body, {origin + pose.position, pose.rotation}, rewind.carry);
  }
  for (const Link& link : links_) {
    const auto& sides = tables.joints.links[link.joint].body;
    const Pose a = center_of(tables, sides[0]);
    const Pose b = center_of(tables, sides[1]);
    const Vec3 error = rotate(a.rotation, joint_gap(tables, link.joint, a, b) - link.gap);
    place(sides[link.side], link.side == 0 ? a : b, link.side == 0 ? error : -error);
  }
}

}  // namespace plumb
