#include "bench/heap.hpp"

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <new>

namespace plumb::bench::heap {
namespace {

struct Counters {
  std::atomic<std::size_t> allocations;
  std::atomic<std::size_t> in_use;
  std::atomic<std::size_t> peak;
  std::atomic<std::size_t> watched, least_watched, most_watched;
};

// `operator new` takes no context, so this has to be shared.
Counters& counters() {
  static constinit Counters shared{};
  return shared;
}

/// Lies just before each block.
struct Header {
  void* allocation;
  std::size_t bytes;
};

}  // namespace

void* allocate(std::size_t bytes, std::size_t alignment) {
  const std::size_t padding = std::max(alignment, sizeof(Header));
  const std::size_t total = (bytes / padding + 2) * padding;
  void* allocation = total > bytes ? std::aligned_alloc(padding, total) : nullptr;
  if (allocation == nullptr) throw std::bad_alloc();
  void* block = static_cast<std::byte*>(allocation) + padding;
  static_cast<Header*>(block)[-1] = {allocation, bytes};

  ++counters().allocations;
  if (bytes <= counters().most_watched && bytes >= counters().least_watched) ++counters().watched;
  const std::size_t in_use = counters().in_use += bytes;
  std::size_t peak = counters().peak;
  while (peak < in_use && !counters().peak.compare_exchange_weak(peak, in_use)) {
  }
  return block;
}

void release(void* block) noexcept {
  if (block == nullptr) return;
  const Header header = static_cast<Header*>(block)[-1];
  counters().in_use -= header.bytes;
  std::free(header.allocation);
}

void watch_sizes(std::size_t least, std::size_t most) {
  counters().least_watched = least;
  counters().most_watched = most;
  counters().watched = 0;
}

std::size_t watched_count() { return counters().watched; }
std::size_t allocation_count() { return counters().allocations; }
std::size_t reset_peak() { return counters().peak = counters().in_use.load(); }
std::size_t peak_bytes() { return counters().peak; }

}  // namespace plumb::bench::heap

// The standard library's array forms call these, and a sanitizer's keep to themselves. Its nothrow
// form would not, so that is here too.

namespace heap = plumb::bench::heap;

void* operator new(std::size_t bytes) {
  return heap::allocate(bytes, __STDCPP_DEFAULT_NEW_ALIGNMENT__);
}
void* operator new(std::size_t bytes, std::align_val_t alignment) {
  return heap::allocate(bytes, static_cast<std::size_t>(alignment));
}
void* operator new(std::size_t bytes, const std::nothrow_t& /*tag*/) noexcept {
  try {
    return operator new(bytes);
  } catch (const std::bad_alloc&) {
    return nullptr;
  }
}
void operator delete(void* block, const std::nothrow_t& /*tag*/) noexcept { heap::release(block); }
void operator delete(void* block) noexcept { heap::release(block); }
void operator delete(void* block, std::size_t /*bytes*/) noexcept { heap::release(block); }
void operator delete(void* block, std::align_val_t /*alignment*/) noexcept { heap::release(block); }
void operator delete(void* block, std::size_t /*bytes*/, std::align_val_t /*alignment*/) noexcept {
  heap::release(block);
}
