#pragma once

#include <cstdint>
#include <entt/container/dense_map.hpp>
#include <entt/entity/registry.hpp>
#include <vector>

#include "plumb/backend/backend.hpp"
#include "scene/hierarchy.hpp"

namespace plumb::scene {

/// Ties entities to the bodies of one world, and keeps their transforms in step with them. The
/// caller sets the floating-point mode.
class Links {
 public:
  Links(entt::registry& registry, PhysicsWorld& world)
      : registry_(&registry), world_(&world), frames_(registry) {}

  /// Makes the bodies and joints, and returns the entities in error.
  std::vector<EntityError> populate(bool two_d);
  /// Call after each step.
  void write_back();

  BodyId body_of(entt::entity entity) const;
  entt::entity entity_of(BodyId body) const;
  bool is_character(BodyId body) const;
  JointId joint_of(entt::entity entity) const;
  entt::entity entity_of(JointId joint) const;

 private:
  struct Link {
    entt::entity entity = entt::null;
    BodyId body = BodyId::None;
    Pose pose{};
    std::uint64_t moved_at = 0;        // The last write-back that had to deal with it.
    std::uint32_t carrier = no_index;  // The link of the nearest ancestor that can move.
    bool is_fixed = false;
    bool is_static = false;
    bool is_character = false;

    bool follows_parent() const { return is_fixed && !is_static; }
  };

  void tie(const Hierarchy& hierarchy, Joiner joiner, std::vector<EntityError>& errors);
  void find_carriers(const Hierarchy& hierarchy, const std::vector<std::uint32_t>& link_of_node);
  void ignore_followers_of_characters(std::vector<EntityError>& errors);
  void write(const Link& link);
  void follow_entity(const Link& link);

  entt::registry* registry_;
  PhysicsWorld* world_;
  FrameFinder frames_;
  std::vector<Link> links_;
  std::vector<std::uint32_t> carried_;  // The links that have a carrier, each after its own.
  entt::dense_map<BodyId, std::uint32_t> link_of_body_;
  entt::storage<BodyId> body_of_entity_;
  entt::dense_map<JointId, entt::entity> entity_of_joint_;
  entt::storage<JointId> joint_of_entity_;
  std::uint64_t write_backs_ = 0;
};

}  // namespace plumb::scene
