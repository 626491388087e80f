// The allocator of plumb.wasm, and what it does when memory runs out. See base/heap_guard.hpp for
// the plan, and guards.cpp for the functions that each call from the host passes through.

#include <emscripten/emmalloc.h>

#include <cstdint>
#include <new>
#include <utility>

#include "base/heap_guard.hpp"
#include "capi/call.hpp"

using namespace plumb;

extern "C" [[noreturn]] void plumb_guard_abandon();

namespace {

/// Starts each block, and links those that one call has allocated and not freed.
struct Header {
  Header* older;
  Header* newer;
};

Header* newest = nullptr;

void* try_to_allocate(std::size_t size, std::size_t alignment) {
  if (size > SIZE_MAX - alignment) return nullptr;
  const bool changing = heap_guard.stake == Stake::World;
  if (changing) heap_guard.suited_world = nullptr;
  void* block = emmalloc_memalign(alignment, alignment + size);
  if (block == nullptr && changing) {
    heap_guard.release_reserve();
    block = emmalloc_memalign(alignment, alignment + size);
  }
  if (block == nullptr) return nullptr;
  Header* const header = new (block) Header{newest, nullptr};
  if (newest != nullptr) newest->newer = header;
  newest = header;
  return static_cast<std::byte*>(block) + alignment;
}

void* allocate(std::size_t size, std::size_t alignment) {
  void* const memory = try_to_allocate(size, alignment);
  if (memory == nullptr) plumb_guard_abandon();
  return memory;
}

void release(void* memory, std::size_t alignment) {
  if (memory == nullptr) return;
  auto* const header = reinterpret_cast<Header*>(static_cast<std::byte*>(memory) - alignment);
  if (header->older != nullptr) header->older->newer = header->newer;
  if (header->newer != nullptr) header->newer->older = header->older;
  if (header == newest) newest = header->older;
  emmalloc_free(header);
}

[[gnu::constructor]] void guard_heap() { heap_guard.abandon = plumb_guard_abandon; }

}  // namespace

// The library's forms for arrays and with sizes call these.
void* operator new(std::size_t size) { return allocate(size, sizeof(Header)); }
void operator delete(void* memory) noexcept { release(memory, sizeof(Header)); }
void* operator new(std::size_t size, std::align_val_t alignment) {
  return allocate(size, static_cast<std::size_t>(alignment));
}
void operator delete(void* memory, std::align_val_t alignment) noexcept {
  release(memory, static_cast<std::size_t>(alignment));
}

// Built without exceptions, the library's own forms of these go straight to `malloc`, and their
// blocks would have no header. `std::stable_sort` takes its buffer from them.
void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
  return try_to_allocate(size, sizeof(Header));
}
void* operator new(std::size_t size, std::align_val_t alignment,
                   const std::nothrow_t& /*tag*/) noexcept {
  return try_to_allocate(size, static_cast<std::size_t>(alignment));
}

/// What the library calls for a list or a text too long for the address space.
void std::__libcpp_verbose_abort(const char* /*format*/, ...) { plumb_guard_abandon(); }

/// What the library would tell its host, answered here so that the module imports nothing.
extern "C" void emscripten_notify_memory_growth(std::size_t /*memory*/) {}

extern "C" void plumb_guard_begin() {
  heap_guard.stake = Stake::Nothing;
  newest = nullptr;
}

extern "C" PlumbStatus plumb_guard_recover(PlumbError* error) {
  if (heap_guard.stake == Stake::Nothing) {
    while (newest != nullptr) emmalloc_free(std::exchange(newest, newest->older));
  }
  const bool lost = heap_guard.stake == Stake::World;
  if (lost) *heap_guard.world_tag = PlumbWorld::lost_tag;
  return capi::report_shortage(lost, error);
}
