#include "scene/runner/node_list.hpp"

#include <ranges>

#include "scene/runner/state.hpp"

namespace plumb::scene {
namespace {

// What a promoted entity counts as, so that it owns a body wherever it is.
constexpr RigidBody mover{.type = BodyType::Kinematic};

}  // namespace

NodeList::~NodeList() {
  for (const TrackId id : tracks) state_->sim.tracks.link(id).node = no_index;
}

std::uint32_t NodeList::node_of(TrackId id) {
  Tracks& all = state_->sim.tracks;
  const entt::registry& registry = *state_->registry;
  chain_.clear();
  for (; id != no_index && all.link(id).node == no_index; id = all.link(id).parent) {
    if (all.link(id).is_rootless) return no_index;
    chain_.push_back(id);
  }
  std::uint32_t node = id != no_index ? all.link(id).node : no_index;
  for (const TrackId each : std::views::reverse(chain_)) {
    const entt::entity entity = all[each].entity;
    Link& link = all.link(each);
    Node& added = nodes.emplace_back(Node{.parent = node,
                                          .transform = all[each].local,
                                          .rigid_body = registry.try_get<RigidBody>(entity),
                                          .collider = registry.try_get<Collider>(entity),
                                          .character = registry.try_get<Character>(entity),
                                          .soft_body = registry.try_get<SoftBody>(entity),
                                          .is_static = link.is_static});
    if (link.is_promoted && added.rigid_body == nullptr) {
      added.rigid_body = &mover;
      added.is_promoted = true;
    }
    link.node = node = static_cast<std::uint32_t>(tracks.size());
    tracks.push_back(each);
  }
  return node;
}

}  // namespace plumb::scene
