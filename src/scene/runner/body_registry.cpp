#include "plumb/scene/body_registry.hpp"

#include <algorithm>
#include <tuple>

#include "scene/runner/state.hpp"

namespace plumb::scene {
namespace {

using namespace runner;

BodyId body_in(ColliderHandle handle) {
  return BodyId{static_cast<std::uint32_t>(static_cast<std::uint64_t>(handle))};
}

std::uint32_t index_in(ColliderHandle handle) {
  return static_cast<std::uint32_t>(static_cast<std::uint64_t>(handle) >> 32U);
}

std::optional<BodyEntry> entry_of(const Tracks& tracks, TrackId id) {
  if (id == no_index || tracks.at(id).body == BodyId::None) return std::nullopt;
  const BodyId body = tracks.at(id).body;
  return BodyEntry{tracks.at(id).entity, body, collider_handle(body, tracks.details(id).collider)};
}

// Returns whether it had a body to give up.
bool release(Tracks& tracks, TrackId owner) {
  const Role role = owner != no_index ? tracks.at(owner).role : Role::None;
  if (!has_own_body(role) || role == Role::Limb) return false;
  for (const TrackId id : tracks.subtree(owner)) {
    Track& each = tracks.at(id);
    if (each.role == Role::Member && each.body == tracks.at(owner).body) each.body = BodyId::None;
  }
  tracks.unbind(owner);
  tracks.details(owner).is_released = true;
  return true;
}

Status adopt(RunnerState& state, entt::entity object, BodyId body, ColliderHandle collider) {
  Tracks& tracks = state.simulation().tracks;
  if (entry_of(tracks, tracks.find(object))) return misuse("it has a body already. Remove that.");
  if (tracks.find(body) != no_index) return misuse("the body is another entity's. Remove that.");
  if (collider != ColliderHandle::None && body_in(collider) != body) {
    return misuse("the collider is not one of the body's.");
  }
  const Result<BodyType> type = state.world()->body_type(body);
  if (!type) return type.error();
  const Result<BodyState> now = state.world()->body_state(body);
  if (!now) return now.error();
  const World* core = state.world()->core_world();
  const bool is_character = core != nullptr && core->is_character(body);
  const TrackId id = state.simulation().tracker.track(object);
  tracks.bind(id, body, is_character ? Role::Character : role_of(type.value()));
  tracks.details(id).collider = index_in(collider);
  tracks.details(id).is_adopted = true;
  state.simulation().writer.follow_body(id, {now->position, now->rotation});
  return {};
}

}  // namespace

Status BodyRegistry::add(entt::entity object, BodyId body, ColliderHandle collider) {
  RunnerState& state = *runner_;
  if (!state.world()) return not_started();
  if (!state.registry().valid(object)) return no_entity(object);
  const FloatMode float_mode;
  state.simulation().reader.find_write(state.simulation().tracks.find(object));
  state.simulation().take_changes();
  const Status adopted = adopt(state, object, body, collider);
  return adopted ? adopted : blame(state.registry(), object, adopted.error()).error;
}

std::optional<BodyEntry> BodyRegistry::get(entt::entity object) const {
  return entry_of(runner_->simulation().tracks, runner_->simulation().tracks.find(object));
}

std::optional<BodyEntry> BodyRegistry::get_by_collider_handle(ColliderHandle handle) const {
  const Tracks& tracks = runner_->simulation().tracks;
  const TrackId owner = tracks.find(body_in(handle));
  if (owner == no_index) return std::nullopt;
  const Recipe* recipe = tracks.details(owner).recipe.get();
  if (recipe != nullptr && index_in(handle) >= recipe->collider_count) return std::nullopt;
  if (recipe == nullptr || recipe->sources.empty()) return entry_of(tracks, owner);
  return get(recipe->sources[index_in(handle)]);
}

bool BodyRegistry::remove(entt::entity object) {
  Tracks& tracks = runner_->simulation().tracks;
  return release(tracks, tracks.find(object));
}

std::vector<BodyEntry> BodyRegistry::entries() const {
  const Tracks& tracks = runner_->simulation().tracks;
  std::vector<BodyEntry> all;
  for (TrackId id = 0; id < tracks.size(); ++id) {
    if (const std::optional<BodyEntry> entry = entry_of(tracks, id)) all.push_back(*entry);
  }
  std::ranges::sort(all, {}, [](const BodyEntry& entry) {
    return std::tuple{entry.body, entry.collider, entry.object};
  });
  return all;
}

void BodyRegistry::clear() {
  Tracks& tracks = runner_->simulation().tracks;
  for (TrackId id = 0; id < tracks.size(); ++id) release(tracks, id);
}

}  // namespace plumb::scene
