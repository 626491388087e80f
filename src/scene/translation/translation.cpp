#include "scene/translation/translation.hpp"

#include <algorithm>
#include <ranges>
#include <string>
#include <tuple>
#include <utility>

#include "scene/translation/bake.hpp"
#include "scene/translation/copies.hpp"

namespace plumb::scene {
namespace {

BodyId id_of(const Node& node) {
  if (node.character != nullptr) return node.character->id;
  if (node.soft_body != nullptr) return node.soft_body->id;
  return node.rigid_body != nullptr ? node.rigid_body->id : BodyId::None;
}

BodyDesc describe_body(const RigidBody& source, BodyType type, const Frame& frame, bool two_d) {
  BodyDesc body{.pose = frame.pose};
  copy_fields(source, body);
  body.type = type;
  if (source.center_of_mass) body.center_of_mass = frame.stretch * *source.center_of_mass;
  if (source.lock_rotations) body.lock_rotation = {true, true, true};
  if (two_d && type == BodyType::Dynamic) {
    body.lock_translation.z = true;
    body.lock_rotation.x = true;
    body.lock_rotation.y = true;
  }
  return body;
}

}  // namespace

Fault fault_at(Origin origin, std::string message) {
  return {origin, {ErrorCode::BadArgument, std::move(message)}};
}

Translation::Translation(std::span<const Node> nodes, bool two_d)
    : nodes_(nodes), two_d_(two_d), places_(nodes.size()) {
  for (std::uint32_t index = 0; index < nodes.size(); ++index) place(index);
  std::ranges::sort(owners_, {}, [&](std::uint32_t owner) {
    const BodyId id = id_of(nodes[owner]);
    return std::tuple{id == BodyId::None, id, owner};
  });
}

void Translation::place(std::uint32_t index) {
  const Node& node = nodes_[index];
  const Place parent = node.parent == no_index ? Place{} : places_[node.parent];
  const bool is_below_rigid_body = parent.rigid_body != no_index;
  Place& own = places_[index];
  own.in_world = parent.in_world * node.transform;
  if (offers_rigid_body(node, is_below_rigid_body)) {
    const bool has_own = node.rigid_body != nullptr;
    own.rigid_body = has_own ? index : parent.rigid_body;
    own.in_rigid_body = has_own ? at_origin(own.in_world) : parent.in_rigid_body * node.transform;
  }

  if (owns_body(node, is_below_rigid_body)) {
    owners_.push_back(index);
    own.last_member = index;
  } else if (node.collider != nullptr) {
    Place& owner = places_[own.rigid_body];
    places_[owner.last_member].next_member = index;
    owner.last_member = index;
  }
}

Pose Translation::body_pose(std::uint32_t owner) const {
  const Pose& pose = world_frame(owner).pose;
  return nodes_[owner].character != nullptr ? Pose{pose.position, {}} : pose;
}

std::optional<Fault> Translation::describe(std::uint32_t owner, BodyPlan& plan) const {
  const Node& node = nodes_[owner];
  plan.colliders.clear();
  plan.origins.clear();
  plan.character.reset();
  plan.soft_body.reset();
  if (node.soft_body != nullptr) return describe_soft(owner, plan);
  if (node.character != nullptr) return describe_character(owner, plan);
  RigidBody source =
      node.rigid_body != nullptr ? *node.rigid_body : RigidBody{.type = BodyType::Fixed};
  source.surface_velocity = scaled(source.surface_velocity, world_frame(owner).mirror);
  const BodyType type = node.is_static ? BodyType::Fixed : source.type;
  plan.body = describe_body(source, type, world_frame(owner), two_d_);
  for (std::uint32_t member = owner; member != no_index; member = places_[member].next_member) {
    if (auto problem = problem_with(world_frame(member))) return fault_at({member}, *problem);
    if (nodes_[member].collider == nullptr) continue;
    const Frame frame =
        member == owner ? at_origin(world_frame(owner)) : places_[member].in_rigid_body;
    if (auto fault = add_colliders(member, frame, source, plan)) return fault;
  }
  // One that would just fall through everything is more likely a slip.
  if (plan.colliders.empty() && type == BodyType::Dynamic && !source.mass) {
    return fault_at(
        {owner},
        "a rigid body needs a shape. Give a collider to this entity, or to a child "
        "that is not static and has no rigid body of its own. Or give the body a mass.");
  }
  return settle_one_way(owner, source.one_way, plan);
}

std::optional<Fault> Translation::settle_one_way(std::uint32_t owner, bool usual,
                                                 BodyPlan& plan) const {
  std::optional<bool> agreed;
  for (std::size_t index = 0; index < plan.origins.size(); ++index) {
    const Origin& origin = plan.origins[index];
    const std::optional<bool> own = nodes_[origin.node].collider->shapes[origin.shape].one_way;
    if (plan.colliders[index].sensor) {
      if (!own.value_or(false)) continue;
      return fault_at(origin, "a sensor blocks nothing, so it cannot be one-way. Choose one.");
    }
    if (!agreed) agreed = own.value_or(usual);
    if (*agreed != own.value_or(usual)) {
      return fault_at(origin,
                      "a body is one-way as a whole, but only some of its shapes are. Give the "
                      "one-way shapes a body of their own.");
    }
  }
  plan.body.one_way = agreed.value_or(usual);
  if (plan.body.one_way && world_frame(owner).mirror.y < 0) {
    return fault_at({owner}, "a one-way body cannot be mirrored along y. Turn it over instead.");
  }
  return std::nullopt;
}

std::optional<Attachment> Translation::attachment(std::uint32_t node) const {
  std::vector<std::uint32_t> chain;
  // A collider that joined a rigid body may have static ones between itself and that body.
  bool has_joined = false;
  for (; node != no_index; node = nodes_[node].parent) {
    if (has_joined ? nodes_[node].rigid_body != nullptr : is_owner(node)) break;
    has_joined = has_joined || nodes_[node].collider != nullptr;
    chain.push_back(node);
  }
  if (node == no_index) return std::nullopt;
  Frame frame = at_origin(world_frame(node));
  if (nodes_[node].character != nullptr) frame.pose.rotation = world_frame(node).pose.rotation;
  for (const std::uint32_t link : std::views::reverse(chain))
    frame = frame * nodes_[link].transform;
  return Attachment{node, frame};
}

std::optional<Fault> Translation::add_colliders(std::uint32_t member, const Frame& frame,
                                                const RigidBody& defaults, BodyPlan& plan) const {
  const std::vector<ColliderShape>& shapes = nodes_[member].collider->shapes;
  if (shapes.empty()) {
    return fault_at({member}, "its collider has no shapes. Add one, or remove the collider.");
  }
  const Layer solid_layer = plan.body.type == BodyType::Fixed ? Layer::Level : Layer::Prop;
  for (std::uint32_t index = 0; index < shapes.size(); ++index) {
    const ColliderShape& source = shapes[index];
    const Origin origin{member, index};
    const Frame placed = frame * Transform{static_cast<Position>(source.position), source.rotation};
    if (auto problem = problem_with(placed)) return fault_at(origin, *problem);
    Result<ShapeDesc> shape = bake(source.shape, placed.stretch);
    if (!shape) return Fault{origin, shape.error()};
    const bool sensor = source.sensor.value_or(defaults.sensor);
    ColliderDesc& collider =
        plan.colliders.emplace_back(ColliderDesc{.shape = std::move(shape).value(),
                                                 .pose = placed.pose,
                                                 .layer = sensor ? Layer::Trigger : solid_layer});
    copy_fields(defaults, collider);
    copy_fields(source, collider);
    if (source.surface_velocity) {
      collider.surface_velocity =
          rotate(frame.pose.rotation, scaled(*source.surface_velocity, frame.mirror));
    }
    plan.origins.push_back(origin);
  }
  return std::nullopt;
}

}  // namespace plumb::scene
