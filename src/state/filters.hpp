#pragma once

#include "base/slots.hpp"
#include "state/body_pair_set.hpp"

namespace plumb {

/// The pairs of bodies that do not meet, whatever their layers.
class Filters {
 public:
  BodyPairSet ignored;  ///< The caller's wishes. Each counts as a reason.

  bool bars(BodyPairKey key) const { return reasons_.size() > 0 && reasons_.find(key) != no_slot; }

  /// Counts one more reason: a joint, or the caller's wish.
  void bar(BodyPairKey key) { count(key, 1); }
  void unbar(BodyPairKey key) { count(key, -1); }

  template <class Visit>
  void for_each_table(const Visit& visit) {
    visit_tables(visit, ignored, reasons_);
  }

 private:
  void count(BodyPairKey key, int change) {
    const Slot found = reasons_.find(key);
    if (found != no_slot) reasons_.erase(key);
    const int total = (found == no_slot ? 0 : static_cast<int>(found)) + change;
    if (total > 0) reasons_.insert(key, static_cast<Slot>(total));
  }

  SlotMap reasons_;  ///< Derived. Its values are counts.
};

}  // namespace plumb
