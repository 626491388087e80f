#pragma once

// Finding a body's parts by number, and keeping its list. See state/part_lists.hpp.

#include <span>

#include "state/tables.hpp"

namespace plumb {

/// In order. A plain body has none.
template <class Visit>
void for_each_run(const Tables& tables, BodyId body, const Visit& visit) {
  const Slot list = tables.parts.find(body);
  if (list == no_slot) return;
  for (Slot run = tables.parts.lists[list].first_run; run != no_slot;) {
    const Slot next = tables.parts.runs[run].next;
    visit(run);
    run = next;
  }
}

/// From `first`, for as long as the parts' numbers are below `end`.
template <class Visit>
void for_each_collider_below(const Tables& tables, Slot first, std::uint32_t end,
                             const Visit& visit) {
  for (Slot collider = first; collider != no_slot && tables.colliders.info[collider].part < end;) {
    const Slot next = tables.colliders.shape[collider].next;
    visit(collider);
    collider = next;
  }
}

/// Where a part is in its body's chain, or would go.
struct PartPlace {
  Slot before = no_slot;  ///< The last collider with a lower number.
  Slot first = no_slot;   ///< The part's first piece, if there is such a part.
  Slot run_before = no_slot;
  Slot run = no_slot;  ///< If there is one for its number.
};

PartPlace locate_part(const Tables& tables, Slot body, std::uint32_t number);

ColliderInfo next_part_of(const Tables& tables, Slot body);

/// For a body that has none. `runs` has the totals of each.
void make_part_list(Tables& tables, Slot body, const ColliderInfo& next_part,
                    std::span<const PartTotals> runs);
/// Does nothing if it has none.
void drop_part_list(Tables& tables, Slot body);

// A change to parts or to what the body gives them comes between these two.

/// Gives a plain body a list for the while. Returns its slot.
Slot open_part_list(Tables& tables, Slot body);
void close_part_list(Tables& tables, Slot body);

}  // namespace plumb
