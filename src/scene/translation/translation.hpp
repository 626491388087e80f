#pragma once

// From components to descriptors. It knows no registry, so a scene file is checked by the very
// code that runs it.

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "plumb/result.hpp"
#include "plumb/scene/components.hpp"
#include "scene/translation/frame.hpp"

namespace plumb::scene {

inline constexpr std::uint32_t no_index = UINT32_MAX;

/// An entity's components. In a list of nodes, parents come before their children.
struct Node {
  std::uint32_t parent = no_index;
  Transform transform{};
  const RigidBody* rigid_body = nullptr;
  const Collider* collider = nullptr;
  const Character* character = nullptr;
  const SoftBody* soft_body = nullptr;
  bool is_static = false;
  bool is_promoted = false;  ///< Its rigid body only stands in for a character's: nothing joins it.
};

/// Whether the node has a body of its own, rather than none or a share in an ancestor's.
inline bool owns_body(const Node& node, bool is_below_rigid_body) {
  return node.rigid_body != nullptr || node.character != nullptr || node.soft_body != nullptr ||
         (node.collider != nullptr && (node.is_static || !is_below_rigid_body));
}

/// Whether the node's children are below a rigid body that their colliders can join.
inline bool offers_rigid_body(const Node& node, bool is_below_rigid_body) {
  return node.character == nullptr && node.soft_body == nullptr && !node.is_promoted &&
         (is_below_rigid_body || node.rigid_body != nullptr);
}

/// A node, or one shape of its collider.
struct Origin {
  std::uint32_t node = no_index;
  std::uint32_t shape = no_index;
};

struct Fault {
  Origin origin{};
  Error error{};
};

Fault fault_at(Origin origin, std::string message);

struct BodyPlan {
  BodyDesc body{};
  std::vector<ColliderDesc> colliders{};
  std::vector<Origin> origins{};  ///< One for each collider.
  /// If set, there are no colliders, and `body` gives only the type, pose and id.
  std::optional<CharacterDesc> character{};
  std::optional<SoftBodyDesc> soft_body{};  ///< Likewise.
};

/// Where a node is on the body that it stands for.
struct Attachment {
  std::uint32_t owner = no_index;
  Frame in_body{};
};

/// The caller sets the floating-point mode, and keeps the nodes alive.
class Translation {
 public:
  Translation(std::span<const Node> nodes, bool two_d);

  /// The nodes that own a body, in the order in which to make them: first those that name an id,
  /// so that no other body is given it.
  std::span<const std::uint32_t> owners() const { return owners_; }
  const Frame& world_frame(std::uint32_t node) const { return places_[node].in_world; }
  bool is_owner(std::uint32_t node) const { return places_[node].last_member != no_index; }
  /// Where the owner's body starts. A character's is upright, however its entity is turned.
  Pose body_pose(std::uint32_t owner) const;

  /// Overwrites `plan`, whose storage is reused from body to body.
  std::optional<Fault> describe(std::uint32_t owner, BodyPlan& plan) const;
  /// Empty if neither the node nor any ancestor has a body.
  std::optional<Attachment> attachment(std::uint32_t node) const;

 private:
  struct Place {
    Frame in_world{};
    Frame in_rigid_body{};  // Kept apart, so that a compound is the same wherever it stands.
    std::uint32_t rigid_body = no_index;   // The nearest node with one to join, or this one.
    std::uint32_t next_member = no_index;  // A list from an owner through all that joined it.
    std::uint32_t last_member = no_index;
  };

  void place(std::uint32_t index);
  std::optional<Fault> describe_character(std::uint32_t owner, BodyPlan& plan) const;
  std::optional<Fault> describe_soft(std::uint32_t owner, BodyPlan& plan) const;
  std::optional<Fault> settle_one_way(std::uint32_t owner, bool usual, BodyPlan& plan) const;
  std::optional<Fault> add_colliders(std::uint32_t member, const Frame& frame,
                                     const RigidBody& defaults, BodyPlan& plan) const;

  std::span<const Node> nodes_;
  bool two_d_;
  std::vector<Place> places_;
  std::vector<std::uint32_t> owners_;
};

}  // namespace plumb::scene
