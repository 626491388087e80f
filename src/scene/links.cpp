#include "scene/links.hpp"

#include <string>
#include <utility>

namespace plumb::scene {
namespace {

Result<BodyId> add_body(PhysicsWorld& world, const BodyPlan& plan) {
  if (plan.character) return world.add_character(*plan.character);
  const char* lacking = nullptr;
  const auto need = [&](bool is_used, Feature feature, const char* name) {
    if (is_used && !world.supports(feature)) lacking = name;
  };
  need(plan.body.one_way, Feature::OneWay, "one-way bodies");
  need(!plan.body.enabled, Feature::Disabled, "disabled bodies");
  for (const ColliderDesc& collider : plan.colliders) {
    need(collider.sensor, Feature::Sensor, "sensors");
    need(collider.rolling_resistance != 0, Feature::RollingResistance, "rolling resistance");
    need(collider.surface_velocity != Vec3{}, Feature::SurfaceVelocity, "surface velocity");
  }
  if (lacking == nullptr) return world.add_body(plan.body, plan.colliders);
  return Error{ErrorCode::Unsupported, std::string("this backend has no ") + lacking};
}

}  // namespace

std::vector<EntityError> Links::populate(bool two_d) {
  Hierarchy hierarchy = read_hierarchy(*registry_);
  std::vector<EntityError> errors = std::move(hierarchy.orphans);
  const Translation translation(hierarchy.nodes, two_d);
  std::vector<std::uint32_t> link_of_node(hierarchy.nodes.size(), no_index);
  std::vector<BodyId> body_of_node(hierarchy.nodes.size(), BodyId::None);
  BodyPlan plan;
  for (const std::uint32_t owner : translation.owners()) {
    if (const std::optional<Fault> fault = translation.describe(owner, plan)) {
      errors.push_back(blame(*registry_, hierarchy.entities[fault->origin.node], fault->error));
      continue;
    }
    const entt::entity entity = hierarchy.entities[owner];
    const Result<BodyId> body = add_body(*world_, plan);
    if (!body) {
      errors.push_back(blame(*registry_, entity, body.error()));
      continue;
    }
    body_of_node[owner] = body.value();
    link_of_node[owner] = static_cast<std::uint32_t>(links_.size());
    link_of_body_.emplace(body.value(), link_of_node[owner]);
    links_.push_back({.entity = entity,
                      .body = body.value(),
                      .pose = plan.body.pose,
                      .is_fixed = plan.body.type == BodyType::Fixed,
                      .is_static = hierarchy.nodes[owner].is_static,
                      .is_character = plan.character.has_value()});
    body_of_entity_.emplace(entity, body.value());
    for (const Origin& origin : plan.origins) {
      const entt::entity member = hierarchy.entities[origin.node];
      if (!body_of_entity_.contains(member)) body_of_entity_.emplace(member, body.value());
    }
  }
  find_carriers(hierarchy, link_of_node);
  ignore_followers_of_characters(errors);
  tie(hierarchy, Joiner(translation, body_of_node, *world_), errors);
  return errors;
}

void Links::tie(const Hierarchy& hierarchy, Joiner joiner, std::vector<EntityError>& errors) {
  for (const auto& [entity, ends] : hierarchy.joints) {
    const Result<JointId> joint = joiner.add(registry_->get<Joint>(entity), ends);
    if (!joint) {
      errors.push_back(blame(*registry_, entity, joint.error()));
      continue;
    }
    entity_of_joint_.emplace(joint.value(), entity);
    joint_of_entity_.emplace(entity, joint.value());
  }
  for (const auto& [entity, ends] : hierarchy.ignored_pairs) {
    const Status ignored = joiner.ignore(ends);
    if (!ignored) errors.push_back(blame(*registry_, entity, ignored.error()));
  }
}

void Links::find_carriers(const Hierarchy& hierarchy,
                          const std::vector<std::uint32_t>& link_of_node) {
  // For each node, the link that carries its children.
  std::vector<std::uint32_t> carriers(hierarchy.nodes.size(), no_index);
  for (std::uint32_t node = 0; node < hierarchy.nodes.size(); ++node) {
    const std::uint32_t parent = hierarchy.nodes[node].parent;
    if (parent != no_index) carriers[node] = carriers[parent];
    const std::uint32_t index = link_of_node[node];
    if (index == no_index) continue;
    links_[index].carrier = carriers[node];
    if (carriers[node] != no_index) carried_.push_back(index);
    if (!links_[index].is_fixed) carriers[node] = index;
  }
}

// Or a character would stand on what it carries, and set off its own sensors.
void Links::ignore_followers_of_characters(std::vector<EntityError>& errors) {
  for (const std::uint32_t index : carried_) {
    const Link& link = links_[index];
    const Link& carrier = links_[link.carrier];
    if (!carrier.is_character || !link.follows_parent()) continue;
    const Status ignored = world_->set_pair_ignored(carrier.body, link.body, true);
    if (!ignored) errors.push_back(blame(*registry_, link.entity, ignored.error()));
  }
}

void Links::write_back() {
  ++write_backs_;
  const MovedBodies moved = world_->moved_bodies();
  for (std::size_t index = 0; index < moved.ids.size(); ++index) {
    const auto found = link_of_body_.find(moved.ids[index]);
    if (found == link_of_body_.end()) continue;
    Link& link = links_[found->second];
    link.pose = moved.poses[index];
    link.moved_at = write_backs_;
    if (link.carrier == no_index) write(link);
  }
  // A body that stays where it is while its parent leaves has moved in the parent's frame.
  for (const std::uint32_t index : carried_) {
    Link& link = links_[index];
    // The game may have turned a character that stands still.
    const Link& carrier = links_[link.carrier];
    if (carrier.moved_at == write_backs_ || carrier.is_character) link.moved_at = write_backs_;
    if (link.moved_at != write_backs_) continue;
    if (link.follows_parent()) {
      follow_entity(link);
    } else {
      write(link);
    }
  }
}

void Links::write(const Link& link) {
  if (!registry_->valid(link.entity)) return;
  Pose pose = link.pose;
  if (const entt::entity parent = parent_of(*registry_, link.entity); parent != entt::null) {
    const std::optional<Frame> frame = frames_.frame_of(parent);
    if (!frame) return;
    pose = pose_within(*frame, pose);
  }
  auto& transform = registry_->get_or_emplace<Transform>(link.entity);
  transform.position = pose.position;
  if (!link.is_character) transform.rotation = pose.rotation;
}

void Links::follow_entity(const Link& link) {
  const std::optional<Frame> frame = frames_.frame_of(link.entity);
  // It fails only for a body that the game removed, or one carried off the edge of the world.
  if (frame) static_cast<void>(world_->set_pose(link.body, frame->pose));
}

BodyId Links::body_of(entt::entity entity) const {
  return body_of_entity_.contains(entity) ? body_of_entity_.get(entity) : BodyId::None;
}

entt::entity Links::entity_of(BodyId body) const {
  const auto found = link_of_body_.find(body);
  return found != link_of_body_.end() ? links_[found->second].entity : entt::null;
}

bool Links::is_character(BodyId body) const {
  const auto found = link_of_body_.find(body);
  return found != link_of_body_.end() && links_[found->second].is_character;
}

JointId Links::joint_of(entt::entity entity) const {
  return joint_of_entity_.contains(entity) ? joint_of_entity_.get(entity) : JointId::None;
}

entt::entity Links::entity_of(JointId joint) const {
  const auto found = entity_of_joint_.find(joint);
  return found != entity_of_joint_.end() ? found->second : entt::null;
}

}  // namespace plumb::scene
