#include "base/paged_table.hpp"

#include <cstring>

#include "base/team.hpp"

namespace plumb {

void PagedBytes::overwrite_page(std::uint32_t number, std::span<const std::byte> bytes) {
  assert(bytes.size() == page_bytes_);
  std::memcpy(&bytes_[std::size_t{number} * page_bytes_], bytes.data(), page_bytes_);
  mark(number);
}

void PagedBytes::make_room(Team& team, std::uint32_t pages) {
  const std::size_t wanted = std::size_t{pages} * page_bytes_;
  const std::uint32_t grain = (std::uint32_t{1} << 16U) / page_bytes_ + 1;
  if (spare_bytes() >= wanted || !team.shares(page_count(), grain)) return;
  Buffer<std::byte> roomier;
  roomier.reserve(bytes_.size() + wanted);
  roomier.resize(bytes_.size());
  team.for_each(page_count(), grain, [&](Slot begin, Slot end, std::uint32_t /*worker*/) {
    const std::size_t first = std::size_t{begin} * page_bytes_;
    std::memcpy(&roomier[first], &bytes_[first], std::size_t{end - begin} * page_bytes_);
  });
  bytes_ = std::move(roomier);
}

void PagedBytes::set_extent(std::uint32_t size, std::uint32_t pages) {
  size_ = size;
  const std::uint32_t first = page_count();
  if (pages == first) return;
  bytes_.resize(std::size_t{pages} * page_bytes_, std::byte{0});
  page_marks_.resize(pages, 0);
  group_marks_.resize((pages + group_pages - 1) / group_pages, 0);
  for (std::uint32_t added = first; added < pages; ++added) mark(added);
}

}  // namespace plumb
