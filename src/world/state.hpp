#pragma once

#include "collision/broad/broad_phase.hpp"
#include "kinds/list.hpp"
#include "state/tables.hpp"

namespace plumb {

/// What a world is: canonical records, and the data derived from them.
struct State {
  Tables tables;
  collision::BroadPhase broad_phase;
  Kinds::OwnTables kinds;  ///< Not in `tables`, where collision and the solver could read them.

  /// Calls `visit(PagedBytes&)` on all that a checkpoint copies, always in the same order.
  template <class Visit>
  void for_each_table(const Visit& visit) {
    visit_tables(visit, tables, broad_phase);
    Kinds::for_each_table(visit, kinds);
  }
};

}  // namespace plumb
