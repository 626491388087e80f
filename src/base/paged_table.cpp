#include "base/paged_table.hpp"

namespace plumb {

void PagedBytes::add_pages(std::uint32_t count) {
  const std::uint32_t first = page_count();
  bytes_.resize(std::size_t{count} * page_bytes_, std::byte{0});
  page_marks_.resize(count, 0);
  group_marks_.resize((count + group_pages - 1) / group_pages, 0);
  for (std::uint32_t page = first; page < count; ++page) mark(page);
}

}  // namespace plumb
