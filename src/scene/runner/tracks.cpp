#include "scene/runner/tracks.hpp"

#include <ranges>

namespace plumb::scene {

TrackId Tracks::find(entt::entity entity) const {
  const auto found = by_entity_.find(entity);
  return found != by_entity_.end() ? found->second : no_index;
}

TrackId Tracks::find(BodyId body) const {
  const auto found = by_body_.find(body);
  return found != by_body_.end() ? found->second : no_index;
}

BodyId Tracks::body_of(entt::entity entity) const {
  const TrackId id = find(entity);
  return id != no_index ? tracks_[id].body : BodyId::None;
}

TrackId Tracks::add(entt::entity entity, const Transform& transform) {
  if (free_.empty()) {
    free_.push_back(size());
    tracks_.emplace_back();
    links_.emplace_back();
  }
  const TrackId id = free_.back();
  free_.pop_back();
  tracks_[id].entity = entity;
  tracks_[id].local = transform;
  tracks_[id].shown = transform;
  by_entity_.emplace(entity, id);
  return id;
}

void Tracks::remove(TrackId id) {
  while (links_[id].first_child != no_index) detach(links_[id].first_child);
  detach(id);
  set_watched(id, false);
  by_entity_.erase(tracks_[id].entity);
  tracks_[id] = {.is_listed = tracks_[id].is_listed};
  links_[id] = {};
  free_.push_back(id);
}

void Tracks::detach(TrackId id) {
  Link& link = links_[id];
  if (link.parent == no_index) return;
  if (link.next_sibling != no_index) {
    links_[link.next_sibling].previous_sibling = link.previous_sibling;
  }
  if (link.previous_sibling != no_index) {
    links_[link.previous_sibling].next_sibling = link.next_sibling;
  } else {
    links_[link.parent].first_child = link.next_sibling;
    tracks_[link.parent].has_children = link.next_sibling != no_index;
  }
  link.parent = link.next_sibling = link.previous_sibling = no_index;
}

bool Tracks::set_parent(TrackId id, TrackId parent) {
  if (links_[id].parent == parent) return true;
  detach(id);
  if (parent == no_index) return true;
  if (parent == id) return false;
  if (tracks_[id].has_children) {
    for (TrackId above = parent; above != no_index; above = links_[above].parent) {
      if (above == id) return false;
    }
  }
  Link& link = links_[id];
  link.parent = parent;
  link.next_sibling = links_[parent].first_child;
  if (link.next_sibling != no_index) links_[link.next_sibling].previous_sibling = id;
  links_[parent].first_child = id;
  tracks_[parent].has_children = true;
  return true;
}

void Tracks::set_watched(TrackId id, bool is_watched) {
  std::uint32_t& place = links_[id].watch_place;
  if (is_watched == (place != no_index)) return;
  if (is_watched) {
    place = static_cast<std::uint32_t>(watched_.size());
    watched_.push_back(id);
    return;
  }
  watched_[place] = watched_.back();
  links_[watched_.back()].watch_place = place;
  watched_.pop_back();
  place = no_index;
}

void Tracks::bind(TrackId id, BodyId body, Role role) {
  tracks_[id].body = body;
  tracks_[id].role = role;
  by_body_.insert_or_assign(body, id);
}

void Tracks::unbind(TrackId id) {
  Track& track = tracks_[id];
  if (has_own_body(track.role)) by_body_.erase(track.body);
  track.body = BodyId::None;
  track.role = Role::None;
  track.is_steered = false;
  Link& link = links_[id];
  link.owner = entt::null;
  link.collider = 0;
  link.passes = BodyId::None;
  link.center = {};
  link.recipe.reset();
  link.is_adopted = false;
}

Frame Tracks::frame_below(TrackId ancestor, Frame frame, TrackId id) const {
  chain_.clear();
  for (; id != ancestor && id != no_index; id = links_[id].parent) chain_.push_back(id);
  for (const TrackId link : std::views::reverse(chain_)) frame = frame * tracks_[link].local;
  return frame;
}

bool Tracks::has_root(TrackId id) const {
  while (links_[id].parent != no_index) id = links_[id].parent;
  return !links_[id].is_rootless;
}

std::vector<TrackId> Tracks::subtree(TrackId id) const {
  std::vector<TrackId> found{id};
  for (std::size_t next = 0; next < found.size(); ++next) {
    for_each_child(found[next], [&](TrackId child) { found.push_back(child); });
  }
  return found;
}

}  // namespace plumb::scene
