#pragma once

#include <algorithm>

#include "base/paged_table.hpp"

namespace plumb {

/// Hands out the slots of a family of tables. It claims whole pages, so two pools that share
/// a family never share a page: the static level is kept apart from what moves in this way.
class SlotPool {
 public:
  /// `family` has `size()` and `grow_to(count)`.
  template <class Family>
  Slot take(Family& family) {
    if (free_.empty()) {
      const Slot first = family.size();
      // In a large family it claims runs of them, which a checkpoint handles as one group.
      const Slot pages = std::clamp(first / page_records / 4, 1U, PagedBytes::group_pages);
      family.grow_to(first + pages * page_records);
      for (Slot slot = family.size(); slot-- > first;) free_.push_back(slot);
    }
    return free_.pop_back();
  }

  void give_back(Slot slot) { free_.push_back(slot); }

  template <class Visit>
  void for_each_table(const Visit& visit) {
    visit_tables(visit, free_);
  }

 private:
  PagedList<Slot> free_;
};

}  // namespace plumb
