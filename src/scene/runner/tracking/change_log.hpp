#pragma once

// What the registry has signalled, and when.
//
// A checkpoint holds no components, so a restore may meet a registry that has moved on. Each batch
// of changes is therefore an edition, and each entity is stamped with the last that changed it. A
// restore looks again at those stamped since the save, and at no others: to look at a body is to
// bake it again, and below an uneven scale its shape depends on how it is turned.

#include <algorithm>

#include "scene/hierarchy.hpp"

namespace plumb::scene::runner {

/// In a registry's context, it promises a signal for every write to a transform or a parent, and
/// that no living entity loses its transform. The runner then need not compare them all.
struct SignalsEveryWrite {};

class ChangeLog {
 public:
  // Anyone may add to these.
  ChangeList transforms{};
  ChangeList bodies{};  ///< A component that makes or joins a body.
  ChangeList places{};  ///< A parent, a script, or the entity itself.

  std::uint64_t edition() const { return edition_; }
  /// Begins an edition, with the entities of these lists.
  std::uint64_t stamp(std::span<ChangeList* const> lists) {
    ++edition_;
    for (const ChangeList* list : lists) {
      for (const entt::entity entity : list->entities) {
        if (stamps_.size() <= index_of(entity)) stamps_.resize(index_of(entity) + 1);
        stamps_[index_of(entity)] = edition_;
      }
    }
    return edition_;
  }
  bool was_edited(entt::entity entity, std::uint64_t since) const {
    return index_of(entity) < stamps_.size() && stamps_[index_of(entity)] > since;
  }

 private:
  std::uint64_t edition_ = 0;
  std::vector<std::uint64_t> stamps_;
};

template <class... Components>
void listen_to(entt::registry& registry, ChangeList& list, bool on) {
  (ChangeList::listen<Components>(registry, list, on), ...);
}

template <class... Components>
void list_all_with(const entt::registry& registry, ChangeList& list) {
  (std::ranges::copy(registry.view<Components>(), std::back_inserter(list.entities)), ...);
}

}  // namespace plumb::scene::runner
