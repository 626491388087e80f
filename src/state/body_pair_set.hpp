#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/paged_table.hpp"
#include "state/body_pair.hpp"

namespace plumb {

/// Pairs of bodies, by id. It is quick to ask, and a change costs the size of the set.
class BodyPairSet {
 public:
  bool empty() const { return entries_.empty(); }
  bool contains(BodyPairKey key) const;

  /// The body's pairs, each with the body in its high half. Valid until the next change.
  std::span<const std::uint64_t> entries_of(BodyId id) const;

  /// What is added must be absent, what is removed present, and neither given twice.
  void change(std::span<const BodyPairKey> added, std::span<const BodyPairKey> removed);

  /// Ascending.
  std::vector<BodyPairKey> keys() const;
  /// The sum of a hash of each key.
  std::uint64_t digest() const { return *digest_; }

  template <class Visit>
  void for_each_table(const Visit& visit) {
    visit_tables(visit, entries_, digest_);
  }

 private:
  PagedList<std::uint64_t> entries_;  ///< Ascending, with each pair both ways round.
  PagedCell<std::uint64_t> digest_;
  Buffer<std::uint64_t> toggled_;
  Buffer<std::uint64_t> tail_;
};

}  // namespace plumb
