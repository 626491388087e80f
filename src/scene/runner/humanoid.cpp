// Fits eleven limbs to a skeleton with Mixamo's or VRM's names, in any rest pose and bone axes.

#include <algorithm>
#include <array>
#include <string>

#include "scene/hierarchy.hpp"
#include "scene/runner/rig.hpp"

namespace plumb::scene {
namespace {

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

class Fitter {
 public:
  explicit Fitter(std::span<const Bone> bones) : bones_(bones) {
    for (const Bone& bone : bones) names_.push_back(plain_name(bone.name));
  }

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

  Vec3 place(std::size_t limb) const { return bones_[limbs_[limb].bone].frame.pose.position; }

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

}  // namespace

Result<std::vector<Limb>> fit_humanoid(std::span<const Bone> bones) { return Fitter(bones).fit(); }

}  // namespace plumb::scene
