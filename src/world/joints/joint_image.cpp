#include "world/joints/joint_image.hpp"

#include "base/hash.hpp"
#include "dynamics/joints/links.hpp"
#include "world/record_functions.hpp"

namespace plumb {
namespace {

// Above the seeds of the other tables, with room for an id below.
constexpr std::uint64_t record_seed = std::uint64_t{1} << 40U;
constexpr std::uint64_t load_seed = std::uint64_t{2} << 40U;
constexpr std::uint64_t counter_seed = std::uint64_t{3} << 40U;

static_assert(sizeof(JointLoad) == 96, "padding must not be hashed");

}  // namespace

JointsImage capture_joints(const Joints& joints) {
  JointsImage image;
  image.last_id = *joints.last_id;
  for (const Slot slot : dynamics::joints_by_id(joints)) {
    image.list.push_back({joints.joint[slot], joints.load[slot].angle});
    image.loads.push_back({joints.joint[slot].id, joints.color[slot], joints.load[slot]});
  }
  return image;
}

void build_joints(Tables& tables, const JointsImage& image) {
  Joints& joints = tables.joints;
  for (const auto& [joint, angle] : image.list) {
    const Slot slot = dynamics::link_joint(tables, joint);
    joints.load.edit(slot).angle = angle;
    if (!joint.collide) tables.filters.bar(body_pair_key(joint.a, joint.b));
    if (image.loads.empty())
      dynamics::hold_joint_color(joints, slot, dynamics::first_free_joint_color(joints, slot));
  }
  for (const JointLoadImage& source : image.loads) {
    const Slot slot = joints.find(source.id);
    dynamics::hold_joint_color(joints, slot, source.color);
    JointLoad load = source.load;
    load.angle = joints.load[slot].angle;
    joints.load.edit(slot) = load;
  }
  joints.last_id.edit() = image.last_id;
}

std::uint64_t hash_joint(const Tables& tables, Slot slot) {
  const Joint& joint = tables.joints.joint[slot];
  if (joint.id == JointId::None) return 0;
  Packed packed;
  pack(packed, joint);
  return packed.hash(record_seed + tables.joints.color[slot]);
}

std::uint64_t hash_joint_load(const Tables& tables, Slot slot) {
  const auto id = static_cast<std::uint32_t>(tables.joints.joint[slot].id);
  return id == 0 ? 0 : hash_bytes(&tables.joints.load[slot], sizeof(JointLoad), load_seed + id);
}

std::uint64_t hash_joint_counter(const Joints& joints) {
  const std::uint64_t last_id = *joints.last_id;
  return last_id == 0 ? 0 : hash_bytes(&last_id, sizeof(last_id), counter_seed);
}

}  // namespace plumb
