#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>

#include "base/heap_guard.hpp"
#include "capi/handles.hpp"

namespace plumb::capi {

/// Writes the error of a call that ran out of memory, and allocates nothing to do so.
PlumbStatus report_shortage(bool world_is_lost, PlumbError* error);

/// One call from C. Each check returns whether it passed, and otherwise writes the caller's error.
/// Only what C can get wrong and C++ cannot is checked here: the rest is the core's to refuse.
/// It lives on the caller's stack, so calls that run together share nothing.
class Call {
 public:
  explicit Call(PlumbError* error) : error_(error) {}

  PlumbStatus status() const { return status_; }

  /// Returns false.
  bool fail(PlumbStatus code, const char* name, std::string_view complaint);
  bool fail(const Error& error);

  template <class Value>
  bool accept(const Result<Value>& result) {
    return result.ok() || fail(result.error());
  }

  template <class Value>
  bool given(const Value* pointer, const char* name) {
    return pointer != nullptr || refuse_null(name);
  }

  /// A list is bounded before it is read, so that a wild count reads nothing.
  bool has_list(const void* items, const char* name, std::uint32_t count, const char* count_name,
                std::uint32_t most) {
    return at_most(count, most, count_name) && (count == 0 || given(items, name));
  }

  bool has_tag(const void* handle, std::uint64_t tag, const char* name);
  bool is_live(const PlumbWorld* world, const char* name = "world");
  bool is_live(const PlumbCheckpoint* checkpoint);
  bool is_live(const PlumbCookedShape* cooked);
  bool is_live(const PlumbShapeCopy* copy) {
    return has_tag(copy, PlumbShapeCopy::live_tag, "copy");
  }

  // Where the heap is guarded, a call that may change a world starts with one of these.

  /// The world is at stake from now on, unless `stake` says otherwise.
  bool is_live(PlumbWorld* world, Stake stake = Stake::World);
  /// For a call that changes nothing until the core has called `make_room_to_add`. Not even scratch
  /// may grow before that, since what the call has allocated may be freed.
  bool can_plan(PlumbWorld* world);
  /// For a call that adds one thing, and allocates little before it does.
  bool can_add(PlumbWorld* world);

  bool knows_flags(std::uint32_t flags, std::uint32_t known, const char* name);
  /// The same for the flags of the struct `name`, which has every bit up to `last`.
  bool knows_flags_of(const char* name, std::uint32_t flags, std::uint32_t last);
  bool at_most(std::uint32_t value, std::uint32_t most, const char* name);

  /// A wrong size shows a struct that was never set up, or one from another release's header.
  template <class Struct>
  bool knows_size(std::uint32_t size, const char* name) {
    return size == sizeof(Struct) || refuse_size(size, sizeof(Struct), name);
  }

  /// For a struct that starts with its size.
  template <class Struct>
  bool has_size(const Struct* object, const char* name) {
    return given(object, name) && knows_size<Struct>(object->size, name);
  }

  template <class Struct>
  bool read(const Struct* from, Struct& to, const char* name) {
    if (!has_size(from, name)) return false;
    to = *from;
    return true;
  }

  template <class Struct>
  void write(Struct value, Struct* to, std::uint32_t size, const char* name) {
    if constexpr (requires { value.size; }) value.size = size;
    if (given(to, name) && knows_size<Struct>(size, name)) *to = value;
  }

  /// The same, where the caller has set the size in the struct.
  template <class Struct>
  void write(const Struct& value, Struct* to, const char* name) {
    if (given(to, name)) write(value, to, to->size, name);
  }

  template <class Item>
  bool can_write_list(const Item* items, std::uint32_t item_size, std::uint32_t capacity,
                      const std::uint32_t* count, const char* name) {
    return given(count, "count") && knows_size<Item>(item_size, name) &&
           (capacity == 0 || given(items, name));
  }

  /// Calls `make` for a list, or a `Result` of one, once it is known to have somewhere to go.
  /// Copies as much of it as fits.
  template <class Make, class Item>
  void write_list(const Make& make, Item* items, std::uint32_t item_size, std::uint32_t capacity,
                  std::uint32_t* count, const char* name) {
    if (!can_write_list(items, item_size, capacity, count, name)) return;
    const Result list = make();
    if (!accept(list)) return;
    *count = static_cast<std::uint32_t>(list->size());
    for (const auto& item : std::span(list.value()).first(std::min(*count, capacity))) {
      *items++ = to_c(item);
    }
  }

  /// Hands over a copy, for `plumb_free`.
  void write_bytes(std::span<const std::byte> from, std::uint8_t** bytes, std::size_t* size);

  /// Hands over the id of what was made, if the caller wants it.
  template <class Id>
  void write_id(const Result<Id>& made, std::uint32_t* id) {
    if (accept(made) && id != nullptr) *id = to_c(made.value());
  }

  /// `execution` may be null, for the defaults. The result is null if it is refused.
  std::unique_ptr<Callbacks> read_execution(const PlumbExecution* execution);

  template <class Handle>
  void destroy(Handle** handle, const char* name) {
    if (!given(handle, name) || *handle == nullptr) return;
    if (!is_lost(*handle) && !is_live(static_cast<const Handle*>(*handle))) return;
    // Volatile, or the compiler would drop a write to memory that is about to be freed.
    static_cast<volatile std::uint64_t&>((*handle)->tag) = 0;
    delete *handle;
    *handle = nullptr;
  }

 private:
  static bool is_lost(const void* handle);

  bool refuse_null(const char* name);
  bool refuse_size(std::uint32_t size, std::size_t ours, const char* name);

  PlumbError* error_;
  PlumbStatus status_ = PLUMB_OK;
};

/// The whole of a call that reads one value from a world. `get` may return it in a `Result`.
template <class Handle, class Out, class Get>
PlumbStatus read_value(Handle* world, Out* out, const char* name, PlumbError* error,
                       const Get& get) {
  Call call(error);
  if (call.is_live(world) && call.given(out, name)) {
    const Result result = get(world->core);
    if (call.accept(result)) *out = to_c(result.value());
  }
  return call.status();
}

}  // namespace plumb::capi
