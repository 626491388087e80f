#pragma once

#include <cstdint>
#include <span>

#include "base/buffer.hpp"

namespace plumb {

/// Orders the items of a list by 64-bit keys, without moving them. It makes one pass for each byte
/// in which the keys differ, which for ids is several times faster than comparing them.
class RadixSorter {
 public:
  struct Entry {
    std::uint64_t key;
    std::uint32_t index;  ///< In the list.
  };

  /// Equal keys keep their order. Valid until the next sort.
  template <class KeyOf>
  std::span<Entry> sort(std::size_t count, const KeyOf& key_of) {
    entries_.resize(count);
    for (std::uint32_t index = 0; index < count; ++index) entries_[index] = {key_of(index), index};
    return sort_entries();
  }

  /// The entries at the start that have the first one's key.
  static std::span<Entry> first_run(std::span<Entry> entries) {
    std::size_t count = 1;
    while (count < entries.size() && entries[count].key == entries[0].key) ++count;
    return entries.first(count);
  }

 private:
  std::span<Entry> sort_entries();

  Buffer<Entry> entries_;
  Buffer<Entry> spare_;
};

}  // namespace plumb
