#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

#include "base/paged_table.hpp"

namespace plumb {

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
  void list_shared(const SlotSet& other, Buffer<Slot>& out) const {
    out.clear();
    const std::uint32_t word_count = std::min(words_.size(), other.words_.size());
    for (std::uint32_t index = 0; index < word_count; ++index) {
      std::uint64_t word = words_[index] & other.words_[index];
      if (word == 0) continue;
      out.reserve(out.size() + 64);
      Slot* next = out.end();
      for (; word != 0; word &= word - 1) {
        *next++ = index * 64 + static_cast<Slot>(std::countr_zero(word));
      }
      out.resize(static_cast<std::size_t>(next - out.begin()));
    }
  }

  template <class Visit>
  void for_each_table(const Visit& visit) {
    visit_tables(visit, words_);
  }

 private:
  static std::uint64_t bit(Slot slot) { return std::uint64_t{1} << (slot % 64); }

  PagedList<std::uint64_t> words_;
};

}  // namespace plumb
