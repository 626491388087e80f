#pragma once

#include "base/slots.hpp"
#include "state/body_pair_set.hpp"

namespace plumb {

struct Triggers {
  BodyPairSet overlaps;  ///< As last reported, so a body of one may be gone.

  // The bodies that calls have changed or removed since. These are derived: to look again at
  // a body that has not changed finds nothing new.
  SlotSet changed;
  PagedList<BodyId> departed;

  template <class Visit>
  void for_each_table(const Visit& visit) {
    visit_tables(visit, overlaps, changed, departed);
  }
};

}  // namespace plumb
