#pragma once

#include <algorithm>
#include <cassert>
#include <span>

#include "base/page_store.hpp"

namespace plumb {

/// One saved copy of each of some live tables.
struct SavedTables {
  std::span<const PagedBytes* const> live;
  std::span<SavedTable* const> copies;

  std::size_t number_of(const PagedBytes& table) const {
    return static_cast<std::size_t>(std::ranges::find(live, &table) - live.begin());
  }
};

/// Reads the records of a table, or those of its saved copy in place.
template <class Record, std::uint32_t PageRecords = page_records>
class TableView {
 public:
  /// With no `saved`, it reads the table itself.
  TableView(const PagedTable<Record, PageRecords>& table, const SavedTables* saved)
      : live_(table.data()),
        saved_(saved != nullptr ? saved->copies[saved->number_of(table)] : nullptr) {}

  const Record& operator[](Slot slot) const {
    if (saved_ == nullptr) return live_[slot];
    assert(slot < saved_->size);
    const std::byte* page = saved_->page(slot / PageRecords).data();
    return reinterpret_cast<const Record*>(page)[slot % PageRecords];
  }

 private:
  const Record* live_;
  const SavedTable* saved_;
};

}  // namespace plumb
