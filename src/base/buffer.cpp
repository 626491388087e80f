#include "base/buffer.hpp"

#include <cstring>

namespace plumb {

void* moved_block(void* old, std::size_t kept, std::size_t bytes) {
  void* block = ::operator new(bytes, std::align_val_t{cache_line});
  if (kept > 0) std::memcpy(block, old, kept);
  ::operator delete(old, std::align_val_t{cache_line});
  return block;
}

}  // namespace plumb
