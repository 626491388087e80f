#pragma once

#include <span>
#include <vector>

#include "base/team.hpp"

namespace plumb {

/// Gathers what the workers of a loop find, in the order in which one thread would have found it.
/// So the leader need neither scan for it nor sort it.
template <class Item>
class Collector {
 public:
  /// As `Team::for_each`, but `work(begin, end, worker, found)` appends to the buffer `found`. The
  /// list is the caller's until the next loop.
  template <class Work>
  Buffer<Item>& collect(Team& team, std::size_t count, std::uint32_t grain, const Work& work) {
    const auto end = static_cast<std::uint32_t>(count);
    items_.clear();
    items_.reserve(count / 8 + 64);
    if (!team.shares(count, grain)) {
      work(0U, end, 0U, items_);
      return items_;
    }
    const std::uint32_t piece_size = team.piece_size(end, grain);
    team.equip(baskets_);
    // Any worker may find them all.
    for (Basket& basket : baskets_) basket.found.reserve_exactly(items_.capacity());
    runs_.reserve(team.most_pieces());
    runs_.resize((end + piece_size - 1) / piece_size);
    team.for_each(end, piece_size, [&](std::uint32_t from, std::uint32_t to, std::uint32_t worker) {
      Buffer<Item>& found = baskets_[worker].found;
      const std::size_t first = found.size();
      work(from, to, worker, found);
      runs_[from / piece_size] = {&found, first, found.size() - first};
    });
    merge();
    return items_;
  }

  Buffer<Item>& items() { return items_; }
  const Buffer<Item>& items() const { return items_; }

 private:
  struct alignas(cache_line) Basket {
    Buffer<Item> found;
  };

  /// What one piece added to a basket.
  struct Run {
    const Buffer<Item>* found;
    std::size_t first;
    std::size_t count;
  };

  void merge() {
    for (const Run& run : runs_) items_.append({run.found->data() + run.first, run.count});
    for (Basket& basket : baskets_) basket.found.clear();
  }

  Buffer<Item> items_;
  Buffer<Run> runs_;
  std::vector<Basket> baskets_;
};

}  // namespace plumb
