#pragma once

// All state lives in these: flat arrays of plain records that remember which pages were written.
// Whoever keeps something per page, a cached hash or a saved copy, redoes only those pages, and
// finds them through a second level of marks without looking at the rest.

#include <algorithm>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>

#include "base/buffer.hpp"

namespace plumb {

class Team;

/// An index into a table. Slots are never hashed or stored, and no result depends on one.
using Slot = std::uint32_t;
inline constexpr Slot no_slot = 0xFFFFFFFF;

/// Tables of one kind of thing have equal pages, so that page n means the same things in each.
inline constexpr std::uint32_t page_records = 32;

/// Those who ask which pages were written. Each has its own bit of a page's mark.
enum class PageReader : std::uint8_t { Hash = 1, Checkpoint = 2 };

class PagedBytes {
 public:
  static constexpr std::uint32_t group_pages = 32;

  std::uint32_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  std::uint32_t page_count() const { return static_cast<std::uint32_t>(page_marks_.size()); }

  /// Calls `visit(page)` for each page written since `reader` last asked. A mark goes only
  /// after its visit, which may be abandoned for want of memory.
  template <class Visit>
  void take_written_pages(PageReader reader, const Visit& visit) {
    for (std::uint32_t group = 0; group < group_marks_.size(); ++group) {
      if (!group_written(group, reader)) continue;
      const std::uint32_t first = group * group_pages;
      for (std::uint32_t page = first; page < first + group_pages && page < page_count(); ++page) {
        if (!page_written(page, reader)) continue;
        visit(page);
        clear_mark(page_marks_[page], reader);
      }
      clear_mark(group_marks_[group], reader);
    }
  }

  bool page_written(std::uint32_t page, PageReader reader) const {
    return (page_marks_[page] & static_cast<Mark>(reader)) != 0;
  }
  bool group_written(std::uint32_t group, PageReader reader) const {
    return (group_marks_[group] & static_cast<Mark>(reader)) != 0;
  }

  std::span<const std::byte> page(std::uint32_t number) const {
    return {bytes_.data() + std::size_t{number} * page_bytes_, page_bytes_};
  }
  void overwrite_page(std::uint32_t number, std::span<const std::byte> bytes);

  std::size_t bytes_in_use() const { return bytes_.size(); }
  /// How many more it can take without allocating.
  std::size_t spare_bytes() const { return bytes_.capacity() - bytes_.size(); }

  /// It may move the records.
  void reserve_bytes(std::size_t bytes) { bytes_.reserve_exactly(bytes); }

  /// If this many more pages would make a large table move, the team moves it now.
  void make_room(Team& team, std::uint32_t pages);

  void mark_all() {
    for (std::uint32_t page = 0; page < page_count(); ++page) mark(page);
  }

  /// Drops pages from the end, or adds pages of zeros.
  void set_extent(std::uint32_t size, std::uint32_t pages);

 protected:
  explicit PagedBytes(std::uint32_t page_bytes) : page_bytes_(page_bytes) {}

  /// Threads may mark at once. Looking first keeps the marks' cache lines shared between them.
  void mark(std::uint32_t page) {
    if (__atomic_load_n(&page_marks_[page], __ATOMIC_RELAXED) == written) return;
    __atomic_store_n(&page_marks_[page], written, __ATOMIC_RELAXED);
    __atomic_store_n(&group_marks_[page / group_pages], written, __ATOMIC_RELAXED);
  }

  Buffer<std::byte> bytes_;
  std::uint32_t size_ = 0;

 private:
  // Not a byte, which the compiler would have to assume overwrites every pointer in sight.
  using Mark = std::uint16_t;
  static constexpr Mark written = 0xFFFF;

  static void clear_mark(Mark& mark, PageReader reader) {
    mark = static_cast<Mark>(mark & ~static_cast<Mark>(reader));
  }

  std::uint32_t page_bytes_;
  Buffer<Mark> page_marks_;
  Buffer<Mark> group_marks_;
};

/// Growing a table moves its records, so no reference may be held across that.
template <class Record, std::uint32_t PageRecords = page_records>
class PagedTable : public PagedBytes {
  static_assert(std::is_trivially_copyable_v<Record>);

 public:
  PagedTable() : PagedBytes(sizeof(Record) * PageRecords) {}

  const Record* data() const { return reinterpret_cast<const Record*>(bytes_.data()); }
  const Record* begin() const { return data(); }
  const Record* end() const { return data() + size_; }

  const Record& operator[](Slot slot) const {
    assert(slot < size_);
    return data()[slot];
  }

  Record& edit(Slot slot) {
    touch(slot);
    return unmarked_data()[slot];
  }

  /// For kernels, whose caller must `touch` each record that they write.
  Record* unmarked_data() { return reinterpret_cast<Record*>(bytes_.data()); }

  void touch(Slot slot) {
    assert(slot < size_);
    mark(slot / PageRecords);
  }

  void push_back(Record record) {
    if (size_ / PageRecords == page_count()) set_extent(size_, page_count() + 1);
    ++size_;
    edit(size_ - 1) = record;
  }

  Record pop_back() {
    const Record last = (*this)[size_ - 1];
    --size_;
    return last;
  }

  /// Never shrinks.
  void grow_to(std::uint32_t count, const Record& fill = Record{}) {
    if (size_ < count) extend(count, fill);
  }

  void clear() { size_ = 0; }

 private:
  [[gnu::noinline]] void extend(std::uint32_t count, Record fill) {
    const Slot first = size_;
    set_extent(count, std::max((count + PageRecords - 1) / PageRecords, page_count()));
    for (std::uint32_t page = first / PageRecords; page * PageRecords < count; ++page) mark(page);
    std::fill(unmarked_data() + first, unmarked_data() + count, fill);
  }
};

/// A table that may end before the others of its family. What lies beyond reads as `Record{}`.
template <class Record, std::uint32_t PageRecords = page_records>
class ShortTable : public PagedTable<Record, PageRecords> {
 public:
  const Record& operator[](Slot slot) const {
    return slot < this->size() ? this->data()[slot] : absent;
  }

  /// It grows to reach the slot, which threads must therefore leave to others.
  Record& edit(Slot slot) {
    if (slot >= this->size()) [[unlikely]]
      reach(slot);
    return PagedTable<Record, PageRecords>::edit(slot);
  }

  /// It grows only if it must.
  void set(Slot slot, Record record) {
    if (slot < this->size() || record != absent) edit(slot) = record;
  }

 private:
  static constexpr Record absent{};

  [[gnu::noinline]] void reach(Slot slot) { this->grow_to(slot + 1); }
};

/// Calls `visit(PagedBytes&)` on each of these tables, and on each table of those that hold
/// several.
template <class Visit, class... Holders>
void visit_tables(const Visit& visit, Holders&... holders) {
  const auto visit_one = [&]<class Holder>(Holder& holder) {
    if constexpr (std::is_base_of_v<PagedBytes, Holder>) {
      visit(holder);
    } else {
      holder.for_each_table(visit);
    }
  };
  (visit_one(holders), ...);
}

/// A table of small records, in pages that are still worth their upkeep.
template <class Record>
using PagedList = PagedTable<Record, 1024 / sizeof(Record)>;

/// A table of one record.
template <class Record>
class PagedCell : public PagedTable<Record, 1> {
 public:
  PagedCell() { this->grow_to(1); }

  const Record& operator*() const { return *this->data(); }
  const Record* operator->() const { return this->data(); }
  Record& edit() { return PagedTable<Record, 1>::edit(0); }
};

}  // namespace plumb
