#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/slots.hpp"
#include "state/body_pair.hpp"

namespace plumb {

/// Pairs of bodies, by id. No call but `keys` costs more for a larger set.
class BodyPairSet {
 public:
  bool empty() const { return slot_by_key_.size() == 0; }
  bool contains(BodyPairKey key) const { return slot_by_key_.find(key) != no_slot; }
  bool has_partners(BodyId id) const { return first_link(id) != no_slot; }

  /// Calls `visit(other)` for each pair of the body, in no order. It may erase that pair.
  template <class Visit>
  void for_each_partner(BodyId id, const Visit& visit) const {
    for (Slot link = first_link(id); link != no_slot;) {
      const Slot next = links_[link].next;
      visit(links_[link ^ 1U].body);
      link = next;
    }
  }

  /// The key must be absent.
  void insert(BodyPairKey key);
  /// The key must be present.
  void erase(BodyPairKey key);
  void change(std::span<const BodyPairKey> added, std::span<const BodyPairKey> removed);

  /// Ascending.
  std::vector<BodyPairKey> keys() const;
  /// The sum of a hash of each key.
  std::uint64_t digest() const { return *digest_; }

  template <class Visit>
  void for_each_table(const Visit& visit) {
    visit_tables(visit, links_, free_slots_, slot_by_key_, first_links_, digest_);
  }

 private:
  /// A body's pairs form a list. A link is 2 × the pair's slot, plus 1 for the higher id.
  struct Link {
    BodyId body = BodyId::None;  ///< `None` in a free slot.
    Slot next = no_slot;
    Slot previous = no_slot;
    std::uint32_t unused = 0;
  };

  Slot first_link(BodyId id) const { return first_links_.find(static_cast<std::uint32_t>(id)); }
  void link(Slot added, BodyId id);
  void unlink(Slot removed);

  PagedList<Link> links_;
  PagedList<Slot> free_slots_;
  SlotMap slot_by_key_;
  IdMap first_links_;
  PagedCell<std::uint64_t> digest_;
};

}  // namespace plumb
