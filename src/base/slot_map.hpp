#pragma once

#include <cstdint>

#include "base/paged_table.hpp"

namespace plumb {

/// Finds a slot by a key. It cannot be iterated, since its order depends on its history.
class SlotMap {
 public:
  /// `no_slot` if the key is absent.
  Slot find(std::uint64_t key) const;
  /// The key must be absent.
  void insert(std::uint64_t key, Slot slot);
  /// The key must be present.
  void erase(std::uint64_t key);
  std::uint32_t size() const { return *count_; }

  template <class Visit>
  void for_each_table(const Visit& visit) {
    visit_tables(visit, entries_, count_, salt_);
  }

 private:
  struct Entry {
    std::uint64_t key = 0;
    Slot slot = no_slot;
    std::uint32_t unused = 0;
  };

  std::uint32_t home_of(std::uint64_t key) const;
  /// Where the key is, or else where it would go.
  std::uint32_t place_of(std::uint64_t key) const;
  void double_capacity();

  PagedList<Entry> entries_;  ///< Linear probing; a power of two long, and at most half full.
  PagedCell<std::uint32_t> count_;
  /// Keys may come from a stranger's snapshot. One who knew their homes could crowd them into one
  /// run, and make filling the map take quadratic time.
  PagedCell<std::uint64_t> salt_;
};

}  // namespace plumb
