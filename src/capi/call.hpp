#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>

#include "capi/handles.hpp"

namespace plumb::capi {

/// One call from C. Each check returns whether it passed, and otherwise writes the caller's error.
/// Only what C can get wrong and C++ cannot is checked here: the rest is the core's to refuse.
class Call {
 public:
  explicit Call(PlumbError* error) : error_(error) {}

  PlumbStatus status() const { return status_; }

  /// Returns false.
  bool fail(PlumbStatus code, const char* name, const std::string& complaint);
  bool fail(const Error& error);

  template <class Value>
  bool accept(const Result<Value>& result) {
    return result.ok() || fail(result.error());
  }

  template <class Value>
  bool given(const Value* pointer, const char* name) {
    return pointer != nullptr || refuse_null(name);
  }

  bool is_live(const PlumbWorld* world, const char* name = "world");
  bool is_live(const PlumbCheckpoint* checkpoint);
  bool knows_flags(std::uint32_t flags, std::uint32_t known, const char* name);
  bool at_most(std::uint32_t value, std::uint32_t most, const char* name);

  /// Whether a struct of the caller's, of `size` bytes, is one that this library can serve. Every
  /// struct is still at its first size. When one grows, accept each size that it has had, and let
  /// `read` and `write` copy that much.
  bool knows_size(std::uint32_t size, std::size_t ours, const char* name);

  /// Copies a struct that starts with its size.
  template <class Struct>
  bool read(const Struct* from, Struct& to, const char* name) {
    if (!given(from, name) || !knows_size(from->size, sizeof(Struct), name)) return false;
    to = *from;
    return true;
  }

  template <class Struct>
  void write(Struct value, Struct* to, std::uint32_t size, const char* name) {
    value.size = size;
    if (given(to, name) && knows_size(size, sizeof(Struct), name)) *to = value;
  }

  /// The same, where the caller has set the size in the struct.
  template <class Struct>
  void write(const Struct& value, Struct* to, const char* name) {
    if (given(to, name)) write(value, to, to->size, name);
  }

  /// Copies as much of a list as fits.
  template <class List, class Item>
  void write_list(const List& list, Item* items, std::uint32_t item_size, std::uint32_t capacity,
                  std::uint32_t* count, const char* name) {
    if (!given(count, "count") || !knows_size(item_size, sizeof(Item), name)) return;
    if (capacity > 0 && !given(items, name)) return;
    *count = static_cast<std::uint32_t>(list.size());
    for (std::uint32_t index = 0; index < std::min(*count, capacity); ++index) {
      items[index] = to_c(list[index]);
    }
  }

  /// `execution` may be null, for the defaults. The result is null if it is refused.
  std::unique_ptr<Callbacks> read_execution(const PlumbExecution* execution);

  template <class Handle>
  void destroy(Handle** handle, const char* name) {
    if (!given(handle, name) || *handle == nullptr || !is_live(*handle)) return;
    // Volatile, or the compiler would drop a write to memory that is about to be freed.
    static_cast<volatile std::uint64_t&>((*handle)->tag) = 0;
    delete *handle;
    *handle = nullptr;
  }

 private:
  bool refuse_null(const char* name);
  bool has_tag(const void* handle, std::uint64_t tag, const char* name);

  PlumbError* error_;
  PlumbStatus status_ = PLUMB_OK;
};

/// The whole of a call that reads one value from a world. `get` may return it in a `Result`.
template <class Out, class Get>
PlumbStatus read_value(const PlumbWorld* world, Out* out, const char* name, PlumbError* error,
                       const Get& get) {
  Call call(error);
  if (call.is_live(world) && call.given(out, name)) {
    const Result result = get(world->core);
    if (call.accept(result)) *out = to_c(result.value());
  }
  return call.status();
}

}  // namespace plumb::capi
