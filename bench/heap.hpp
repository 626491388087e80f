#pragma once

// Counts the program's use of the heap: every `operator new`, and whatever an engine with
// allocator hooks sends here.

#include <cstddef>

namespace plumb::bench::heap {

/// Throws `std::bad_alloc`. `alignment` is a power of two.
void* allocate(std::size_t bytes, std::size_t alignment);
void release(void* block) noexcept;

std::size_t allocation_count();
/// Starts to count the blocks of these sizes afresh.
void watch_sizes(std::size_t least, std::size_t most);
std::size_t watched_count();

/// Starts to watch for the peak, and returns the bytes now in use.
std::size_t reset_peak();
std::size_t peak_bytes();

}  // namespace plumb::bench::heap
