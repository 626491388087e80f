#include "state/body_pair_set.hpp"

#include <algorithm>
#include <bit>

#include "base/hash.hpp"
#include "base/sort.hpp"

namespace plumb {

bool BodyPairSet::contains(BodyPairKey key) const {
  return std::binary_search(entries_.begin(), entries_.end(), key);
}

std::span<const std::uint64_t> BodyPairSet::entries_of(BodyId id) const {
  const std::uint64_t least = static_cast<std::uint64_t>(id) << 32U;
  const std::uint64_t* first = std::lower_bound(entries_.begin(), entries_.end(), least);
  const std::uint64_t* last = first;
  while (last != entries_.end() && first_body(*last) == id) ++last;
  return {first, last};
}

void BodyPairSet::change(std::span<const BodyPairKey> added, std::span<const BodyPairKey> removed) {
  if (added.empty() && removed.empty()) return;
  toggled_.clear();
  const auto toggle = [&](BodyPairKey key) {
    toggled_.push_back(key);
    toggled_.push_back(std::rotl(key, 32));
    return hash_bytes(&key, sizeof(key), 0);
  };
  for (const BodyPairKey key : added) digest_.edit() += toggle(key);
  for (const BodyPairKey key : removed) digest_.edit() -= toggle(key);
  sort_items(toggled_);

  // The pages before the first change are left unwritten.
  const std::uint64_t* first = std::lower_bound(entries_.begin(), entries_.end(), toggled_[0]);
  tail_.resize(static_cast<std::size_t>(entries_.end() - first) + toggled_.size());
  const std::uint64_t* last = std::set_symmetric_difference(first, entries_.end(), toggled_.begin(),
                                                            toggled_.end(), tail_.begin());
  while (entries_.end() != first) entries_.pop_back();
  for (const std::uint64_t* entry = tail_.begin(); entry != last; ++entry) {
    entries_.push_back(*entry);
  }
}

std::vector<BodyPairKey> BodyPairSet::keys() const {
  std::vector<BodyPairKey> keys;
  for (const std::uint64_t entry : entries_) {
    if (first_body(entry) < second_body(entry)) keys.push_back(entry);
  }
  return keys;
}

}  // namespace plumb
