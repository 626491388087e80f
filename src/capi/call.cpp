#include "capi/call.hpp"
#include "base/text.hpp"
#include "world/headroom.hpp"
#include "world/parts.hpp"

#include <algorithm>
#include <cstring>

namespace plumb::capi {
namespace {

PlumbStatus status_of(ErrorCode code) {
  switch (code) {
    case ErrorCode::BadArgument: break;
    case ErrorCode::UnknownId: return PLUMB_UNKNOWN_ID;
    case ErrorCode::Unsupported: return PLUMB_UNSUPPORTED;
  }
  return PLUMB_BAD_ARGUMENT;
}

PlumbStatus report(PlumbStatus code, std::string_view message, PlumbError* error) {
  if (error != nullptr) {
    error->code = code;
    copy_text(message, error->message);
  }
  return code;
}

State& state_of(PlumbWorld& world) { return WorldInternals::of(world.core).state; }

}  // namespace

PlumbStatus report_shortage(bool world_is_lost, PlumbError* error) {
  return report(PLUMB_OUT_OF_MEMORY,
                world_is_lost ? "out of memory: the world is lost, and can only be destroyed"
                              : "out of memory: no world has changed",
                error);
}

bool Call::fail(PlumbStatus code, const char* name, std::string_view complaint) {
  status_ = report(code, fill_in("{} {}", {name, complaint}), error_);
  return false;
}

bool Call::fail(const Error& error) {
  status_ = report(status_of(error.code), error.message, error_);
  return false;
}

bool Call::refuse_null(const char* name) { return fail(PLUMB_BAD_ARGUMENT, name, "is null"); }

bool Call::has_tag(const void* handle, std::uint64_t tag, const char* name) {
  if (!given(handle, name)) return false;
  if (std::memcmp(handle, &tag, sizeof(tag)) == 0) return true;
  if (!is_lost(handle)) {
    return fail(PLUMB_BAD_ARGUMENT, name, "is destroyed, or points to something else");
  }
  status_ = report_shortage(true, error_);
  return false;
}

bool Call::is_lost(const void* handle) {
  return heap_is_guarded() &&
         std::memcmp(handle, &PlumbWorld::lost_tag, sizeof(std::uint64_t)) == 0;
}

bool Call::is_live(const PlumbWorld* world, const char* name) {
  return has_tag(world, PlumbWorld::live_tag, name);
}

bool Call::is_live(PlumbWorld* world, Stake stake) {
  if (!can_plan(world)) return false;
  if (!heap_is_guarded()) return true;
  if (heap_guard.suited_world != world && !hold_reserve_for(state_of(*world))) heap_guard.abandon();
  heap_guard.suited_world = world;
  heap_guard.stake = stake;
  return true;
}

bool Call::can_plan(PlumbWorld* world) {
  if (!is_live(world, "world")) return false;
  if (heap_is_guarded()) heap_guard.world_tag = &world->tag;
  return true;
}

bool Call::can_add(PlumbWorld* world) {
  if (!can_plan(world)) return false;
  make_room_to_add(state_of(*world), 1);
  return true;
}

bool Call::is_live(const PlumbCheckpoint* checkpoint) {
  return has_tag(checkpoint, PlumbCheckpoint::live_tag, "checkpoint");
}

bool Call::is_live(const PlumbCookedShape* cooked) {
  return has_tag(cooked, PlumbCookedShape::live_tag, "cooked shape");
}

void Call::write_bytes(std::span<const std::byte> from, std::uint8_t** bytes, std::size_t* size) {
  void* const copy = plumb_allocate(from.size());
  if (copy == nullptr) {
    status_ = report_shortage(false, error_);
    return;
  }
  *bytes = static_cast<std::uint8_t*>(std::memcpy(copy, from.data(), from.size()));
  *size = from.size();
}

bool Call::knows_flags(std::uint32_t flags, std::uint32_t known, const char* name) {
  return (flags & ~known) == 0 ||
         fail(PLUMB_UNSUPPORTED, name, "has bits set that this release does not know");
}

bool Call::knows_flags_of(const char* name, std::uint32_t flags, std::uint32_t last) {
  return flags / 2 < last || knows_flags(flags, 0, fill_in("{} flags", {name}).c_str());
}

bool Call::at_most(std::uint32_t value, std::uint32_t most, const char* name) {
  return value <= most ||
         fail(PLUMB_BAD_ARGUMENT, name, fill_in("must be at most {}, but is {}", {most, value}));
}

bool Call::refuse_size(std::uint32_t size, std::size_t ours, const char* name) {
  return fail(
      PLUMB_BAD_ARGUMENT, name,
      fill_in("has size {}, not {}: set it to its sizeof in this release's header", {size, ours}));
}

std::unique_ptr<Callbacks> Call::read_execution(const PlumbExecution* execution) {
  PlumbExecution copy;
  plumb_execution_init(&copy, sizeof(copy), nullptr);
  if (execution != nullptr && !read(execution, copy, "execution")) return nullptr;
  if (!knows_flags(copy.reserved, 0, "execution reserved")) return nullptr;
  return std::make_unique<Callbacks>(copy);
}

}  // namespace plumb::capi
