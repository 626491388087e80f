#pragma once

// The joints' canonical state: its share of an image, of a snapshot and of the hash.

#include <span>
#include <vector>

#include "plumb/result.hpp"
#include "state/tables.hpp"

namespace plumb {

struct BodyImage;

struct JointImage {
  Joint joint;
  float angle = 0;

  JointId key() const { return joint.id; }
};

/// What belongs to one simulation revision.
struct JointLoadImage {
  JointId id = JointId::None;
  std::uint8_t color = 0;
  JointLoad load;  ///< Its `angle` does not count.

  JointId key() const { return id; }
};

struct JointsImage {
  std::uint64_t last_id = 0;
  std::vector<JointImage> list;
  std::vector<JointLoadImage> loads;  ///< One for each joint, or none: then they are found afresh.
};

/// Both lists ascend by id.
JointsImage capture_joints(const Joints& joints);

/// After the bodies, and before any pair is made.
void build_joints(Tables& tables, const JointsImage& image);

/// The rules that every world keeps. `bodies` ascend by id. `exact` says that there must be loads.
Status check_joints(const JointsImage& image, std::span<const BodyImage> bodies, bool exact);

std::uint64_t hash_joint(const Tables& tables, Slot slot);
std::uint64_t hash_joint_load(const Tables& tables, Slot slot);
std::uint64_t hash_joint_counter(const Joints& joints);

}  // namespace plumb
