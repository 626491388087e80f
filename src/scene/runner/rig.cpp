#include "scene/runner/rig.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "plumb/limits.hpp"
#include "scene/hierarchy.hpp"
#include "scene/text.hpp"

namespace plumb::scene {
namespace {

constexpr float half_turn = std::numbers::pi_v<float>;
constexpr float usual_cone = 0.8f;
constexpr JointLimits usual_twist{-0.5f, 0.5f};
constexpr JointLimits usual_bend{-half_turn / 2, half_turn / 2};

Error bad_bone(std::string_view name, const char* problem) {
  return misuse("the ragdoll's bone " + in_quotes(name) + " " + problem);
}

// These are false for NaN.
bool is_size(float value) { return value > 0 && value <= limits::max_coordinate; }
bool is_angle(float value) { return abs(value) <= half_turn; }

const char* mistake_in(const RagdollBone& bone) {
  if (bone.radius && !is_size(*bone.radius)) return "needs a radius above 0.";
  if (bone.joint > JointKind::Hinge) return "needs a ball, a hinge or a fixed joint.";
  if (bone.limits && bone.joint == JointKind::Fixed) return "is fixed, so it takes no limits.";
  if (bone.limits && !(is_angle(bone.limits->min) && is_angle(bone.limits->max) &&
                       bone.limits->min <= bone.limits->max)) {
    return "needs limits [min, max] in radians, within half a turn.";
  }
  if (bone.cone_limit &&
      (bone.joint != JointKind::Ball || !is_angle(*bone.cone_limit) || *bone.cone_limit < 0)) {
    return "can have a cone limit only on a ball joint, from 0 to half a turn.";
  }
  if (bone.axis && (bone.joint != JointKind::Hinge || !is_size(length(*bone.axis)))) {
    return "can have an axis only on a hinge, and not a zero one.";
  }
  return nullptr;
}

// To the mean of its children, or for a last bone, on by half the way from its parent.
Vec3 tip_of(std::span<const Bone> bones, std::uint32_t index) {
  const Vec3& start = bones[index].frame.pose.position;
  Vec3 sum{};
  float count = 0;
  for (const Bone& bone : bones) {
    if (bone.parent != index) continue;
    sum += bone.frame.pose.position - start;
    ++count;
  }
  if (count > 0) return sum * (1 / count);
  const std::uint32_t parent = bones[index].parent;
  return parent != no_index ? (start - bones[parent].frame.pose.position) * 0.5f : Vec3{};
}

Result<std::vector<Limb>> fit_listed(std::span<const RagdollBone> listed,
                                     std::span<const Bone> bones) {
  std::vector<Limb> limbs;
  for (const RagdollBone& each : listed) {
    if (const char* problem = mistake_in(each)) return bad_bone(each.bone, problem);
    const auto found = std::ranges::find(bones, each.bone, &Bone::name);
    if (found == bones.end() || each.bone.empty()) {
      return bad_bone(each.bone, "is not the name of any of its descendants.");
    }
    const auto index = static_cast<std::uint32_t>(found - bones.begin());
    if (std::ranges::count(limbs, index, &Limb::bone) > 0)
      return bad_bone(each.bone, "is listed twice.");
    const bool is_hinge = each.joint == JointKind::Hinge;
    Limb limb{.bone = index,
              .tip = tip_of(bones, index),
              .radius = each.radius.value_or(0),
              .joint = each.joint,
              .limits = each.limits.value_or(is_hinge ? usual_bend : usual_twist),
              .cone_limit = each.cone_limit.value_or(usual_cone)};
    const Frame& frame = found->frame;
    const Vec3 axis = mirrored_spin(normalized(each.axis.value_or(Vec3{1, 0, 0})), frame.mirror);
    limb.axis = rotate(frame.pose.rotation, axis);
    limbs.push_back(limb);
  }
  return limbs;
}

// Bones are in order, so that limbs then come after their parents too.
void find_parents(std::vector<Limb>& limbs, std::span<const Bone> bones) {
  std::ranges::sort(limbs, {}, &Limb::bone);
  for (std::size_t index = 1; index < limbs.size(); ++index) {
    auto parent = limbs.end();
    for (std::uint32_t bone = bones[limbs[index].bone].parent;
         bone != no_index && parent == limbs.end(); bone = bones[bone].parent) {
      parent = std::ranges::find(limbs, bone, &Limb::bone);
    }
    limbs[index].parent =
        parent != limbs.end() ? static_cast<std::uint32_t>(parent - limbs.begin()) : 0;
  }
}

// A listed bone with one limb below it reaches that limb, over any bones that are not listed.
void size_listed(std::vector<Limb>& limbs, std::span<const Bone> bones) {
  for (std::uint32_t index = 0; index < limbs.size(); ++index) {
    Limb& limb = limbs[index];
    if (std::ranges::count(limbs, index, &Limb::parent) == 1) {
      const Limb& next = *std::ranges::find(limbs, index, &Limb::parent);
      limb.tip = bones[next.bone].frame.pose.position - bones[limb.bone].frame.pose.position;
    }
    if (limb.radius == 0) limb.radius = std::max(length(limb.tip) / 4, 0.05f);
    limb.mass = limb.radius * limb.radius * std::max(length(limb.tip), 2 * limb.radius);
  }
}

}  // namespace

Result<std::vector<Limb>> fit_limbs(const Ragdoll& ragdoll, std::span<const Bone> bones) {
  if (!(ragdoll.mass > 0) || !std::isfinite(ragdoll.mass)) {
    return misuse("a ragdoll's mass must be above 0, and finite.");
  }
  const bool is_humanoid = ragdoll.bones.empty();
  Result<std::vector<Limb>> fitted =
      is_humanoid ? fit_humanoid(bones) : fit_listed(ragdoll.bones, bones);
  if (!fitted) return fitted;
  std::vector<Limb>& limbs = fitted.value();
  find_parents(limbs, bones);
  if (!is_humanoid) size_listed(limbs, bones);

  float whole = 0;
  for (const Limb& limb : limbs) whole += limb.mass;
  for (Limb& limb : limbs) {
    const Frame& frame = bones[limb.bone].frame;
    if (const auto problem = problem_with(frame))
      return bad_bone(bones[limb.bone].name, ("is at fault: " + *problem).c_str());
    const Quat& rotation = frame.pose.rotation;
    limb.mass *= ragdoll.mass / whole;
    limb.scale = scale_of(frame);
    limb.tip = unrotate(rotation, limb.tip);
    limb.axis =
        limb.joint == JointKind::Hinge ? unrotate(rotation, limb.axis) : direction_of(limb.tip);
    if (limb.parent == no_index) continue;
    limb.rest = conjugate(bones[limbs[limb.parent].bone].frame.pose.rotation) * rotation;
  }
  return fitted;
}

}  // namespace plumb::scene
