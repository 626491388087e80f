#include "base/paged_table.hpp"

#include <cstring>

namespace plumb {

void PagedBytes::overwrite_page(std::uint32_t number, std::span<const std::byte> bytes) {
  assert(bytes.size() == page_bytes_);
  std::memcpy(&bytes_[std::size_t{number} * page_bytes_], bytes.data(), page_bytes_);
  mark(number);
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
