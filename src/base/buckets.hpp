#pragma once

#include <array>
#include <span>

#include "base/paged_table.hpp"
#include "base/team.hpp"

namespace plumb {

/// Deals slots out by ranges of a key, so that a worker can take all those of one key and write to
/// what they share. Each bucket keeps their order. With one thread there is one, and nothing is
/// done.
class Buckets {
 public:
  /// `key_of(slot)` is below `key_count`. The slots must outlive the buckets.
  template <class KeyOf>
  void fill(Team& team, std::span<const Slot> slots, std::size_t key_count, const KeyOf& key_of) {
    slots_ = slots;
    count_ = 1;
    if (!team.shares(slots.size(), least_to_share)) return;
    prepare(team);
    const std::uint64_t scale = (std::uint64_t{count_} << 32U) / key_count;
    for_each_region(team, [&](std::span<const Slot> region, Number* numbers, Tally& tally) {
      for (const Slot slot : region) {
        const auto number = static_cast<Number>((key_of(slot) * scale) >> 32U);
        *numbers++ = number;
        ++tally[number];
      }
    });
    deal(team);
  }

  bool are_shared() const { return target_has_threads && count_ > 1; }

  /// Calls `work(slots)` for each bucket, or for several that are next to each other.
  template <class Work>
  void for_each(Team& team, const Work& work) const {
    if (!are_shared()) return work(slots_);
    team.for_each(count_, 1, [&](Slot begin, Slot end, std::uint32_t /*worker*/) {
      work(slots_.subspan(starts_[begin], starts_[end] - starts_[begin]));
    });
  }

 private:
  static constexpr std::uint32_t least_to_share = 1024;
  static constexpr std::uint32_t most_buckets = 64;

  // Not a byte, which the compiler would have to assume overwrites every pointer in sight.
  using Number = std::uint16_t;
  /// Of one worker's region of the list: how many go to each bucket, and then where the next does.
  using Tally = std::array<std::uint32_t, most_buckets>;

  template <class Visit>
  void for_each_region(Team& team, const Visit& visit) {
    team.for_each(tallies_.size(), 1, [&](Slot first, Slot last, std::uint32_t /*worker*/) {
      for (std::size_t region = first; region < last; ++region) {
        const std::size_t begin = slots_.size() * region / tallies_.size();
        const std::size_t end = slots_.size() * (region + 1) / tallies_.size();
        visit(slots_.subspan(begin, end - begin), numbers_.data() + begin, tallies_[region]);
      }
    });
  }

  void prepare(const Team& team);
  void deal(Team& team);

  std::span<const Slot> slots_;
  std::uint32_t count_ = 1;
  std::array<std::uint32_t, most_buckets + 1> starts_{};
  Buffer<Tally> tallies_;
  Buffer<Number> numbers_;  ///< Of each slot's bucket.
  Buffer<Slot> dealt_;
};

}  // namespace plumb
