#pragma once

// What a body needs so that one of its parts can change without a walk through all the others.
//
// Most bodies are *plain*: they have one part, number 0, which is just what the body would give to
// another. Any other body has a list. That holds what the body gives, and cuts the chain of its
// colliders into *runs* by their numbers, each with its totals. The cuts follow from the numbers
// alone, so the sums have the same bits however the body came to be.

#include "geometry/mass.hpp"
#include "state/colliders.hpp"

namespace plumb {

inline constexpr std::uint32_t numbers_in_run = 32;

/// Of some parts of a body. Only a dynamic one weighs them.
struct PartTotals {
  Lump solids;
  Lump others;  ///< Sensors, and parts that are disabled.
  float reach = 0;
};

struct PartRun {
  PartTotals totals;
  std::uint32_t index = 0;  ///< Its parts' numbers, divided by `numbers_in_run`.
  Slot first_collider = no_slot;
  Slot next = no_slot;
};

struct PartList {
  /// What a new part starts as, its number included. It alone is canonical, and whoever changes it
  /// writes to the body's `info` too, for the hash's sake.
  ColliderInfo next_part;
  Slot first_run = no_slot;
};

/// Records in slots that are used again.
template <class Record>
class RecordPool {
 public:
  const Record& operator[](Slot slot) const { return records_[slot]; }
  Record& edit(Slot slot) { return records_.edit(slot); }

  Slot add(const Record& record) {
    const Slot slot = free_.empty() ? records_.size() : free_.pop_back();
    records_.grow_to(slot + 1);
    records_.edit(slot) = record;
    return slot;
  }
  void remove(Slot slot) { free_.push_back(slot); }

  template <class Visit>
  void for_each_table(const Visit& visit) {
    visit_tables(visit, records_, free_);
  }

 private:
  PagedTable<Record, 8> records_;
  PagedList<Slot> free_;
};

struct PartLists {
  RecordPool<PartList> lists;
  RecordPool<PartRun> runs;
  IdMap list_by_body;

  /// `no_slot` if the body is plain.
  Slot find(BodyId body) const {
    return list_by_body.size() == 0 ? no_slot : list_by_body.find(static_cast<std::uint32_t>(body));
  }

  template <class Visit>
  void for_each_table(const Visit& visit) {
    visit_tables(visit, lists, runs, list_by_body);
  }
};

}  // namespace plumb
