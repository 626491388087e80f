#include "scene/runner/kinds/limbs.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <variant>

#include "plumb/limits.hpp"
#include "scene/misuse.hpp"
#include "scene/text.hpp"

namespace plumb::scene::runner {
namespace {

constexpr float half_turn = std::numbers::pi_v<float>;
constexpr float usual_cone = 0.8f;
constexpr JointLimits usual_twist{-0.5f, 0.5f};
constexpr JointLimits usual_bend{-half_turn / 2, half_turn / 2};
constexpr float least_half_height = 0.005f;
constexpr float clearance = 0.005f;

using Names = std::array<std::string_view, 3>;

/// Names are in order of preference. Sizes are shares of the way from the hips to the head.
struct Part {
  Names names;
  Names tips;
  float radius;
  float mass;        ///< A share of the whole.
  float cone_limit;  ///< 0 for a hinge.
  float twist;       ///< For a hinge, 1 if it bends forwards, or -1.
};

constexpr Names chest_names{"spine1", "chest", "spine"};
constexpr std::array trunk{
    Part{{"hips"}, chest_names, 0.2f, 0.2f, 1, 0},
    Part{chest_names, {"neck", "head"}, 0.21f, 0.3f, 0.5f, 0.4f},
    Part{{"head"}, {"headtopend"}, 0.16f, 0.07f, 0.7f, 0.8f},
};
constexpr std::array each_side{
    Part{{"upperarm", "arm"}, {"lowerarm", "forearm"}, 0.08f, 0.03f, 1.5f, 0.8f},
    Part{{"lowerarm", "forearm"}, {"hand"}, 0.07f, 0.025f, 0, 1},
    Part{{"upperleg", "upleg"}, {"lowerleg", "leg"}, 0.12f, 0.1f, 1.1f, 0.4f},
    Part{{"lowerleg", "leg"}, {"foot"}, 0.09f, 0.06f, 0, -1},
};
constexpr float most_bend = 2.4f;

// "mixamorig:LeftArm", "mixamorig1LeftArm" and "left_arm" all give "leftarm", and VRoid's
// "J_Bip_L_UpperArm" gives "leftupperarm".
std::string plain_name(std::string_view name) {
  if (const std::size_t colon = name.find_last_of(":|"); colon != std::string_view::npos) {
    name.remove_prefix(colon + 1);
  }
  std::string plain;
  for (const char letter : name) {
    if (letter == '_' || letter == '.' || letter == ' ' || letter == '-') continue;
    plain += letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
  }
  if (plain.starts_with("mixamorig")) plain.erase(0, plain.find_first_not_of("0123456789", 9));
  if (plain.starts_with("jbipc")) plain.erase(0, 5);
  if (plain.starts_with("jbipl")) plain.replace(0, 5, "left");
  if (plain.starts_with("jbipr")) plain.replace(0, 5, "right");
  return plain;
}

/// Fits eleven limbs to a skeleton with Mixamo's or VRM's names, in any rest pose and bone axes.
class HumanoidFitter {
 public:
  explicit HumanoidFitter(std::span<const Bone> bones) : bones_(bones) {
    for (const Bone& bone : bones) names_.push_back(plain_name(bone.name));
  }

  /// The limbs have no parents yet, and their points and directions are in the entity's pose.
  Result<std::vector<Limb>> fit() {
    for (const Part& part : trunk) add(part, "");
    for (const Part& part : each_side) add(part, "left");
    for (const Part& part : each_side) add(part, "right");
    if (!missing_.empty()) {
      return misuse("its skeleton has no bone like \"" + missing_ +
                    "\". Use Mixamo's or VRM's names, or list the ragdoll's bones.");
    }
    const Vec3 up = place(2) - place(0);
    const Vec3 left = place(5) - place(9);
    const Vec3& mirror = bones_[limbs_[0].bone].frame.mirror;
    const Vec3 forward = cross(left, up) * (mirror.x * mirror.y * mirror.z);
    if (!(length(forward) > 0)) return misuse("its head, hips and legs are not apart.");
    for (std::size_t index = 0; index < limbs_.size(); ++index) {
      Limb& limb = limbs_[index];
      limb.radius *= length(up);
      // A skeleton may end at the skull, the wrist or the ankle.
      if (limb.tip == Vec3{})
        limb.tip = index == 2 ? up * 0.36f : index == 0 ? up * 0.1f : limbs_[index - 1].tip;
      if (limb.joint == JointKind::Hinge) set_hinge(limb, limbs_[index - 1].tip, forward);
    }
    return limbs_;
  }

 private:
  std::uint32_t find(std::string_view prefix, const Names& names) const {
    for (const std::string_view name : names) {
      if (name.empty()) break;
      const auto found = std::ranges::find(names_, std::string(prefix).append(name));
      if (found != names_.end()) return static_cast<std::uint32_t>(found - names_.begin());
    }
    return no_index;
  }

  Position place(std::size_t limb) const { return bones_[limbs_[limb].bone].frame.pose.position; }

  void add(const Part& part, std::string_view prefix) {
    const std::uint32_t bone = find(prefix, part.names);
    if (bone == no_index) {
      if (missing_.empty()) missing_.append(prefix).append(part.names[0]);
      return;
    }
    limbs_.push_back({.bone = bone,
                      .radius = part.radius,
                      .mass = part.mass,
                      .joint = part.cone_limit > 0 ? JointKind::Ball : JointKind::Hinge,
                      .limits = {-part.twist, part.twist},
                      .cone_limit = part.cone_limit});
    if (const std::uint32_t tip = find(prefix, part.tips); tip != no_index) {
      limbs_.back().tip = bones_[tip].frame.pose.position - place(limbs_.size() - 1);
    }
  }

  // An elbow or a knee that is already bent shows its own axis, and has that much less to go.
  static void set_hinge(Limb& limb, const Vec3& upper_tip, const Vec3& forward) {
    const Vec3 upper = normalized(upper_tip);
    const Vec3 lower = normalized(limb.tip);
    const Vec3 bend = cross(upper, lower);
    Vec3 axis = length(bend) > 0.25f ? bend : cross(upper, normalized(forward)) * limb.limits.max;
    if (!(length(axis) > 0.1f)) axis = perpendicular(upper);
    limb.axis = normalized(axis);
    const float angle = angle_of(dot(bend, limb.axis), dot(upper, lower));
    limb.limits = {-angle, most_bend - angle};
  }

  std::span<const Bone> bones_;
  std::vector<std::string> names_;
  std::vector<Limb> limbs_;
  std::string missing_;
};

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
  const Position& start = bones[index].frame.pose.position;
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

Quat turning_y_to(const Vec3& direction) {
  if (direction.y < -0.9999f) return {1, 0, 0, 0};
  return normalized(Quat{direction.z, 0, -direction.x, 1 + direction.y});
}

Position nearest_on_axis(const ColliderDesc& capsule, const Position& point) {
  const float reach = std::get<Capsule>(capsule.shape).half_height;
  const Vec3 along = rotate(capsule.pose.rotation, Vec3{0, 1, 0});
  const float offset = dot(point - capsule.pose.position, along);
  return capsule.pose.position + along * std::clamp(offset, -reach, reach);
}

}  // namespace

Result<std::vector<Limb>> fit_limbs(const Ragdoll& ragdoll, std::span<const Bone> bones) {
  if (!(ragdoll.mass > 0) || !std::isfinite(ragdoll.mass)) {
    return misuse("a ragdoll's mass must be above 0, and finite.");
  }
  const bool is_humanoid = ragdoll.bones.empty();
  Result<std::vector<Limb>> fitted =
      is_humanoid ? HumanoidFitter(bones).fit() : fit_listed(ragdoll.bones, bones);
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

ColliderDesc capsule_of(const Limb& limb, float scale) {
  const float growth = scale / limb.scale;
  const float radius = limb.radius * growth;
  const Vec3 middle = limb.tip * (growth / 2);
  // The caps reach a little past the joints, so that a bent limb has no notch.
  return {.shape = Capsule{std::max(length(middle) - radius / 2, least_half_height), radius},
          .pose = as_pose({middle, turning_y_to(direction_of(limb.tip))}),
          .friction = 0.6f};
}

JointDesc joint_of(const Limb& limb, const Pose& parent, const Pose& own) {
  const Pose now = as_pose(relative_to(parent, own));
  JointDesc joint{.kind = limb.joint, .frame_a = now, .collide = false};
  if (limb.joint == JointKind::Fixed) return joint;

  // The turn from the rest pose is a twist about the axis, and then a swing of the axis.
  const Quat turn = conjugate(limb.rest) * now.rotation;
  const float sign = turn.w < 0 ? -1.0f : 1.0f;
  const float twist = 2 * angle_of(dot(vector_part(turn), limb.axis) * sign, turn.w * sign);
  joint.axis = limb.axis;
  joint.limits = {std::min(limb.limits.min, twist), std::max(limb.limits.max, twist)};
  if (limb.joint == JointKind::Hinge) {
    joint.frame_a.rotation = now.rotation * rotation_about(limb.axis, -twist);
  } else {
    const Vec3 swung = rotate(turn, limb.axis);
    const float swing = angle_of(length(cross(limb.axis, swung)), dot(limb.axis, swung));
    joint.frame_a.rotation = limb.rest;
    joint.cone_limit = std::max(limb.cone_limit, swing);
  }
  return joint;
}

// Going back and forth between two segments converges on their nearest points.
bool are_close(const ColliderDesc& a, const ColliderDesc& b) {
  Position on_a = a.pose.position;
  Position on_b{};
  for (int round = 0; round < 8; ++round) {
    on_b = nearest_on_axis(b, on_a);
    on_a = nearest_on_axis(a, on_b);
  }
  return length(on_a - on_b) <
         std::get<Capsule>(a.shape).radius + std::get<Capsule>(b.shape).radius + clearance;
}

}  // namespace plumb::scene::runner
