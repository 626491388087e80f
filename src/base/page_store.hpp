#pragma once

// Saved copies of paged tables. A copy is a tree of three levels (table, groups, pages) whose nodes
// count their users and never change while they have more than one, so copies share what is equal.
//
// Each live table has a *base*: the copy that it equals, but for the pages marked as written.
// Saving brings the base up to date and shares it. Restoring copies the pages that are marked or
// that differ between the base and the copy, and makes the copy the base. Both cost what changed.

#include <cstddef>
#include <cstdint>
#include <deque>
#include <span>
#include <vector>

#include "base/paged_table.hpp"

namespace plumb {

struct SavedPage {
  std::uint32_t users = 0;
  Buffer<std::byte> bytes;
};

struct SavedGroup {
  std::uint32_t users = 0;
  SavedPage* pages[PagedBytes::group_pages] = {};
};

struct SavedTable {
  std::uint32_t users = 0;
  std::uint32_t size = 0;
  std::uint32_t page_count = 0;
  std::vector<SavedGroup*> groups;

  std::span<const std::byte> page(std::uint32_t number) const {
    return groups[number / PagedBytes::group_pages]->pages[number % PagedBytes::group_pages]->bytes;
  }
};

/// The copies of one table. Nodes that fall out of use are kept for the next save.
class PageStore {
 public:
  /// The result must be given to `release`, or else lasts as long as the store.
  SavedTable* save(PagedBytes& live);
  void release(SavedTable* saved);

  /// Appends the pages that `restore` would overwrite.
  void list_changed_pages(const PagedBytes& live, const SavedTable& saved,
                          Buffer<std::uint32_t>& pages) const;
  void restore(PagedBytes& live, SavedTable* saved);

 private:
  template <class Node>
  class Pool {
   public:
    Node* take() {
      Node* node = free_.empty() ? &nodes_.emplace_back() : free_.pop_back();
      node->users = 1;
      return node;
    }
    void give_back(Node* node) { free_.push_back(node); }

   private:
    std::deque<Node> nodes_;
    Buffer<Node*> free_;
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

}  // namespace plumb
