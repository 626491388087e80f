#pragma once

// Ways to hand out, gather and find slots. All are paged tables, so checkpoints hold them too.

#include <algorithm>
#include <bit>
#include <cstdint>

#include "base/paged_table.hpp"

namespace plumb {

class Team;

/// Hands out the slots of a family of tables. It claims whole pages, so two pools that share
/// a family never share a page: the static level is kept apart from what moves in this way.
class SlotPool {
 public:
  /// `family` has `size()` and `grow_to(count)`.
  template <class Family>
  Slot take(Family& family) {
    if (free_.empty()) {
      const Slot first = family.size();
      // In a large family it claims runs of them, which a checkpoint handles as one group.
      const Slot pages = std::clamp(first / page_records / 4, 1U, PagedBytes::group_pages);
      family.grow_to(first + pages * page_records);
      for (Slot slot = family.size(); slot-- > first;) free_.push_back(slot);
    }
    return free_.pop_back();
  }

  void give_back(Slot slot) { free_.push_back(slot); }
  /// Whether `take` would have to grow the family.
  bool empty() const { return free_.empty(); }
  /// The most pages by which taking this many would grow it.
  std::uint32_t pages_for(std::size_t count) const {
    if (count <= free_.size()) return 0;
    return static_cast<std::uint32_t>(count - free_.size()) / page_records +
           PagedBytes::group_pages;
  }

  template <class Visit>
  void for_each_table(const Visit& visit) {
    visit_tables(visit, free_);
  }

 private:
  PagedList<Slot> free_;
};

/// A set of slots, one bit each, which lists them in the order of memory.
class SlotSet {
 public:
  bool contains(Slot slot) const {
    return slot / 64 < words_.size() && (words_[slot / 64] & bit(slot)) != 0;
  }

  void insert(Slot slot) {
    words_.grow_to(slot / 64 + 1);
    words_.edit(slot / 64) |= bit(slot);
  }

  void erase(Slot slot) {
    if (contains(slot)) words_.edit(slot / 64) &= ~bit(slot);
  }

  std::uint32_t count() const {
    int total = 0;
    for (const std::uint64_t word : words_) total += std::popcount(word);
    return static_cast<std::uint32_t>(total);
  }

  void list(Buffer<Slot>& out) const { list_shared(*this, out); }

  /// The slots that are in `other` too.
  void list_shared(const SlotSet& other, Buffer<Slot>& out) const;
  void list_shared(const SlotSet& other, Buffer<Slot>& out, Team& team) const;

  template <class Visit>
  void for_each_table(const Visit& visit) {
    visit_tables(visit, words_);
  }

 private:
  static std::uint64_t bit(Slot slot) { return std::uint64_t{1} << (slot % 64); }

  PagedList<std::uint64_t> words_;
};

/// Finds a slot by a key. It cannot be iterated, since its order depends on its history.
template <class Key>
class BasicSlotMap {
 public:
  /// `no_slot` if the key is absent.
  Slot find(Key key) const;
  /// The key must be absent.
  void insert(Key key, Slot slot);
  /// The key may be present.
  void assign(Key key, Slot slot);
  /// The key must be present.
  void erase(Key key);
  std::uint32_t size() const { return *count_; }

  template <class Visit>
  void for_each_table(const Visit& visit) {
    visit_tables(visit, entries_, count_, salt_);
  }

 private:
  struct Entry {
    Key key = 0;
    Slot slot = no_slot;
  };

  std::uint32_t home_of(Key key) const;
  /// Where the key is, or else where it would go.
  std::uint32_t place_of(Key key) const;
  void double_capacity();

  PagedList<Entry> entries_;  ///< Linear probing; a power of two long, and at most half full.
  PagedCell<std::uint32_t> count_;
  /// Keys may come from a stranger's snapshot. One who knew their homes could crowd them into one
  /// run, and make filling the map take quadratic time.
  PagedCell<std::uint64_t> salt_;
};

using SlotMap = BasicSlotMap<std::uint64_t>;
/// Half the size, for ids.
using IdMap = BasicSlotMap<std::uint32_t>;

}  // namespace plumb
