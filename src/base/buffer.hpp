#pragma once

#include <cassert>
#include <cstddef>
#include <cstring>
#include <new>
#include <span>
#include <type_traits>
#include <utility>

namespace plumb {

inline constexpr std::size_t cache_line = 64;

/// A new block that starts on a cache line, with the first `kept` bytes of `old`, which it frees.
void* moved_block(void* old, std::size_t kept, std::size_t bytes);

/// A vector of plain records that starts on a cache line, never gives memory back and does not
/// initialise what it grows by.
template <class T>
class Buffer {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
  Buffer() = default;
  /// With room for exactly this many.
  explicit Buffer(std::size_t count) {
    reallocate(count);
    size_ = count;
  }
  Buffer(Buffer&& other) noexcept { swap(other); }
  Buffer& operator=(Buffer&& other) noexcept {
    swap(other);
    return *this;
  }
  ~Buffer() { ::operator delete(static_cast<void*>(data_), std::align_val_t{cache_line}); }

  std::size_t size() const { return size_; }
  std::size_t capacity() const { return capacity_; }
  bool empty() const { return size_ == 0; }
  T* data() { return data_; }
  const T* data() const { return data_; }
  T* begin() { return data_; }
  T* end() { return data_ + size_; }
  const T* begin() const { return data_; }
  const T* end() const { return data_ + size_; }

  T& operator[](std::size_t index) {
    assert(index < size_);
    return data_[index];
  }
  const T& operator[](std::size_t index) const {
    assert(index < size_);
    return data_[index];
  }

  void reserve(std::size_t count) {
    if (count > capacity_) grow(count);
  }
  /// With no room to spare.
  void reserve_exactly(std::size_t count) {
    if (count > capacity_) reallocate(count);
  }
  void resize(std::size_t count) {
    reserve(count);
    size_ = count;
  }
  /// Like `resize`, with `value` in each new place.
  void resize(std::size_t count, const T& value) {
    reserve(count);
    for (std::size_t index = size_; index < count; ++index) data_[index] = value;
    size_ = count;
  }
  void assign(std::size_t count, const T& value) {
    clear();
    resize(count, value);
  }
  void clear() { size_ = 0; }
  void push_back(T value) {
    reserve(size_ + 1);
    data_[size_++] = value;
  }
  void append(std::span<const T> items) {
    if (items.empty()) return;
    reserve(size_ + items.size());
    std::memcpy(static_cast<void*>(end()), items.data(), items.size_bytes());
    size_ += items.size();
  }
  T pop_back() {
    assert(size_ > 0);
    return data_[--size_];
  }

 private:
  void swap(Buffer& other) noexcept {
    std::swap(data_, other.data_);
    std::swap(size_, other.size_);
    std::swap(capacity_, other.capacity_);
  }

  /// With room to spare, so that a count that wavers settles at once. A large one wavers less.
  [[gnu::noinline]] void grow(std::size_t count) {
    constexpr std::size_t large = (std::size_t{8} << 20U) / sizeof(T);
    // So that two large blocks are not held at once for nothing.
    if (size_ == 0 && count >= large) *this = Buffer();
    reallocate(count + count / (count < large ? 2 : 8) + 8);
  }

  void reallocate(std::size_t capacity) {
    data_ = static_cast<T*>(
        moved_block(static_cast<void*>(data_), size_ * sizeof(T), capacity * sizeof(T)));
    capacity_ = capacity;
  }

  T* data_ = nullptr;
  std::size_t size_ = 0;
  std::size_t capacity_ = 0;
};

}  // namespace plumb
