#include "base/page_store.hpp"

#include <algorithm>
#include <cstring>

namespace plumb {
namespace {

constexpr std::uint32_t group_pages = PagedBytes::group_pages;

const SavedGroup* group_of(const SavedTable* table, std::uint32_t group) {
  return table != nullptr && group < table->groups.size() ? table->groups[group] : nullptr;
}

}  // namespace

void PageStore::release(SavedPage* page) {
  if (page != nullptr && --page->users == 0) pages_.give_back(page);
}

void PageStore::release(SavedGroup* group) {
  if (group == nullptr || --group->users > 0) return;
  for (SavedPage*& page : group->pages) release(std::exchange(page, nullptr));
  groups_.give_back(group);
}

void PageStore::release(SavedTable* saved) {
  if (saved == nullptr || --saved->users > 0) return;
  for (SavedGroup* group : saved->groups) release(group);
  saved->groups.clear();
  tables_.give_back(saved);
}

template <class Node>
void PageStore::Pool<Node>::trim() {
  if (16 * idle_ <= size_) return;
  const auto is_free = [](const Node& node) { return node.users == 0; };
  size_ -= block_size * blocks_.remove_if([&](const Block& block) {
    return std::ranges::all_of(block, is_free);
  });
  free_ = nullptr;
  idle_ = 0;
  for (Block& block : blocks_) {
    for (Node& node : block) {
      if (is_free(node)) offer(node = {});
    }
  }
}

void PageStore::trim() {
  tables_.trim();
  groups_.trim();
  pages_.trim();
}

void PageStore::own_base() {
  if (base_ != nullptr && base_->users == 1) return;
  SavedTable* own = tables_.take();
  if (base_ != nullptr) {
    own->size = base_->size;
    own->page_count = base_->page_count;
    own->groups.reserve(base_->groups.size());
    for (SavedGroup* group : base_->groups) {
      own->groups.push_back(group);
      if (group != nullptr) ++group->users;
    }
    release(base_);
  }
  base_ = own;
}

SavedPage& PageStore::own_page(std::uint32_t page) {
  own_base();
  if (page / group_pages >= base_->groups.size())
    base_->groups.resize(page / group_pages + 1, nullptr);
  SavedGroup*& group = base_->groups[page / group_pages];
  if (group == nullptr || group->users > 1) {
    SavedGroup* own = groups_.take();
    if (group != nullptr) std::ranges::copy(group->pages, own->pages);
    for (SavedPage* shared : own->pages) {
      if (shared != nullptr) ++shared->users;
    }
    release(std::exchange(group, own));
  }
  SavedPage*& saved = group->pages[page % group_pages];
  if (saved == nullptr || saved->users > 1) release(std::exchange(saved, pages_.take()));
  return *saved;
}

SavedTable* PageStore::save(PagedBytes& live) {
  live.take_written_pages(PageReader::Checkpoint, [&](std::uint32_t page) {
    const std::span<const std::byte> source = live.page(page);
    Buffer<std::byte>& bytes = own_page(page).bytes;
    if (bytes.empty()) bytes = Buffer<std::byte>(source.size());
    std::memcpy(bytes.data(), source.data(), source.size());
  });
  if (base_ == nullptr || base_->size != live.size() || base_->page_count != live.page_count()) {
    own_base();
    base_->size = live.size();
    base_->page_count = live.page_count();
  }
  ++base_->users;
  return base_;
}

void PageStore::list_changed_pages(const PagedBytes& live, const SavedTable& saved,
                                   Buffer<std::uint32_t>& pages) const {
  for (std::uint32_t number = 0; number * group_pages < saved.page_count; ++number) {
    const SavedGroup* wanted = saved.groups[number];
    const SavedGroup* held = group_of(base_, number);
    const std::uint32_t first = number * group_pages;
    const std::uint32_t end = std::min(first + group_pages, saved.page_count);
    const bool untouched =
        end <= live.page_count() && !live.group_written(number, PageReader::Checkpoint);
    if (wanted == held && untouched) continue;
    for (std::uint32_t page = first; page < end; ++page) {
      if (page >= live.page_count() || live.page_written(page, PageReader::Checkpoint) ||
          held == nullptr || held->pages[page - first] != wanted->pages[page - first]) {
        pages.push_back(page);
      }
    }
  }
}

void PageStore::restore(PagedBytes& live, SavedTable* saved) {
  changed_.clear();
  // Or a table that seldom changes would allocate late in a game.
  changed_.reserve(saved->page_count);
  list_changed_pages(live, *saved, changed_);
  live.set_extent(saved->size, saved->page_count);
  for (const std::uint32_t page : changed_) live.overwrite_page(page, saved->page(page));
  live.take_written_pages(PageReader::Checkpoint, [](std::uint32_t /*page*/) {});
  ++saved->users;
  release(std::exchange(base_, saved));
}

}  // namespace plumb
