#pragma once

// The hash is a sum of one XXH3 value for each canonical record, seeded by its table and its id.
// A sum ignores the order of slots, and lets each page keep its share until it is written.

#include <cstdint>
#include <mutex>

#include "world/state.hpp"

namespace plumb {

class StateHasher {
 public:
  /// Changes no record: it only takes note of which pages it has now seen.
  std::uint64_t hash(State& state);

 private:
  /// Records that change at about the same rate, and are hashed together.
  struct Section {
    Buffer<std::uint64_t> page_sums;
    std::uint64_t sum = 0;
  };

  using RecordHash = std::uint64_t (*)(const Tables& tables, Slot slot);

  void refresh(Section& section, const Tables& tables, RecordHash record_hash,
               std::initializer_list<PagedBytes*> sources);

  std::mutex mutex_;  ///< Hashing is `const` to the caller, so threads may ask at once.
  Section body_makeup_;
  Section body_motion_;
  Section colliders_;
  Section pairs_;
  Section joints_;
  Section joint_loads_;
  Buffer<std::uint32_t> written_pages_;
};

}  // namespace plumb
