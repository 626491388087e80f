#include "base/buckets.hpp"

#include <utility>

namespace plumb {

void Buckets::prepare(const Team& team) {
  count_ = std::min(4 * team.size(), most_buckets);
  tallies_.assign(team.size(), {});
  numbers_.resize(slots_.size());
  dealt_.resize(slots_.size());
}

void Buckets::deal(Team& team) {
  std::uint32_t next = 0;
  for (std::uint32_t bucket = 0; bucket < count_; ++bucket) {
    for (Tally& tally : tallies_) next += std::exchange(tally[bucket], next);
    starts_[bucket + 1] = next;
  }
  for_each_region(team, [&](std::span<const Slot> region, const Number* numbers, Tally& tally) {
    for (const Slot slot : region) dealt_[tally[*numbers++]++] = slot;
  });
  slots_ = dealt_;
}

}  // namespace plumb
