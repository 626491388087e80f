#include "base/radix_sort.hpp"

#include <utility>

namespace plumb {
namespace {

/// Fewer are sorted sooner by insertion than the counts of one pass are summed.
constexpr std::size_t least_for_passes = 48;

void sort_by_insertion(std::span<RadixSorter::Entry> entries) {
  for (std::size_t next = 1; next < entries.size(); ++next) {
    const RadixSorter::Entry entry = entries[next];
    std::size_t place = next;
    for (; place > 0 && entry.key < entries[place - 1].key; --place) {
      entries[place] = entries[place - 1];
    }
    entries[place] = entry;
  }
}

}  // namespace

std::span<RadixSorter::Entry> RadixSorter::sort_entries() {
  spare_.reserve_exactly(entries_.capacity());
  spare_.resize(entries_.size());
  std::span<Entry> from = entries_;
  std::span<Entry> to = spare_;
  if (from.size() < least_for_passes) {
    sort_by_insertion(from);
    return from;
  }
  std::uint64_t differing = 0;
  for (const Entry& entry : from) differing |= entry.key ^ from[0].key;
  for (unsigned shift = 0; shift < 64; shift += 8) {
    if (((differing >> shift) & 0xFFU) == 0) continue;
    std::uint32_t places[256] = {};
    for (const Entry& entry : from) ++places[(entry.key >> shift) & 0xFFU];
    std::uint32_t next = 0;
    for (std::uint32_t& place : places) next += std::exchange(place, next);
    for (const Entry& entry : from) to[places[(entry.key >> shift) & 0xFFU]++] = entry;
    std::swap(from, to);
  }
  return from;
}

}  // namespace plumb
