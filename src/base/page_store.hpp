#pragma once

// Saved copies of paged tables. A copy is a tree of three levels (table, groups, pages) whose nodes
// count their users and never change while they have more than one, so copies share what is equal.
//
// Each live table has a *base*: the copy that it equals, but for the pages marked as written.
// Saving brings the base up to date and shares it. Restoring copies the pages that are marked or
// that differ between the base and the copy, and makes the copy the base. Both cost what changed.

#include <algorithm>
#include <array>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <forward_list>
#include <span>
#include <utility>

#include "base/paged_table.hpp"

namespace plumb {

struct SavedPage {
  std::uint32_t users = 0;
  SavedPage* next_free = nullptr;
  Buffer<std::byte> bytes;
};

struct SavedGroup {
  std::uint32_t users = 0;
  SavedGroup* next_free = nullptr;
  SavedPage* pages[PagedBytes::group_pages] = {};
};

struct SavedTable {
  std::uint32_t users = 0;
  std::uint32_t size = 0;
  std::uint32_t page_count = 0;
  SavedTable* next_free = nullptr;
  Buffer<SavedGroup*> groups;

  std::span<const std::byte> page(std::uint32_t number) const {
    return groups[number / PagedBytes::group_pages]->pages[number % PagedBytes::group_pages]->bytes;
  }
};

/// The copies of one table. Nodes that fall out of use are kept for the next save, until `trim`.
class PageStore {
 public:
  /// The result must be given to `release`, or else lasts as long as the store. A save that
  /// is abandoned for want of memory leaves the store fit for the next. A release needs none.
  SavedTable* save(PagedBytes& live);
  void release(SavedTable* saved);
  /// Frees the nodes that have fallen out of use, once they are enough to be worth the search.
  void trim();

  /// Appends the pages that `restore` would overwrite.
  void list_changed_pages(const PagedBytes& live, const SavedTable& saved,
                          Buffer<std::uint32_t>& pages) const;
  void restore(PagedBytes& live, SavedTable* saved);

 private:
  template <class Node>
  class Pool {
   public:
    Node* take() {
      if (free_ == nullptr) {
        for (Node& fresh : blocks_.emplace_front()) offer(fresh);
        size_ += block_size;
      }
      Node* node = std::exchange(free_, free_->next_free);
      node->users = 1;
      idle_ -= idle_ > 0 ? 1 : 0;
      return node;
    }
    void give_back(Node* node) {
      offer(*node);
      ++idle_;
    }
    void trim();

   private:
    static constexpr std::size_t block_size = 1024 / sizeof(Node);
    /// Side by side, since a save walks over many nodes.
    using Block = std::array<Node, block_size>;

    void offer(Node& node) { node.next_free = std::exchange(free_, &node); }

    std::forward_list<Block> blocks_;
    Node* free_ = nullptr;
    std::size_t size_ = 0;
    std::size_t idle_ = 0;  ///< Given back since the last trim, and not taken again.
  };

  void own_base();
  SavedPage& own_page(std::uint32_t page);
  void release(SavedGroup* group);
  void release(SavedPage* page);

  SavedTable* base_ = nullptr;
  Pool<SavedTable> tables_;
  Pool<SavedGroup> groups_;
  Pool<SavedPage> pages_;
  Buffer<std::uint32_t> changed_;
};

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
