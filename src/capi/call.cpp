#include "capi/call.hpp"
#include "base/text.hpp"

#include <algorithm>
#include <cstring>
#include <string>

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

PlumbStatus report(PlumbStatus code, const std::string& message, PlumbError* error) {
  if (error != nullptr) {
    error->code = code;
    copy_text(message, error->message);
  }
  return code;
}

}  // namespace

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
  return std::memcmp(handle, &tag, sizeof(tag)) == 0 ||
         fail(PLUMB_BAD_ARGUMENT, name, "is destroyed, or points to something else");
}

bool Call::is_live(const PlumbWorld* world, const char* name) {
  return has_tag(world, PlumbWorld::live_tag, name);
}

bool Call::is_live(const PlumbCheckpoint* checkpoint) {
  return has_tag(checkpoint, PlumbCheckpoint::live_tag, "checkpoint");
}

bool Call::knows_flags(std::uint32_t flags, std::uint32_t known, const char* name) {
  return (flags & ~known) == 0 ||
         fail(PLUMB_UNSUPPORTED, name, "has bits set that this release does not know");
}

bool Call::at_most(std::uint32_t value, std::uint32_t most, const char* name) {
  return value <= most ||
         fail(PLUMB_BAD_ARGUMENT, name, fill_in("must be at most {}, but is {}", {most, value}));
}

bool Call::is_earlier_size(std::uint32_t size, std::span<const std::size_t> sizes,
                           const char* name) {
  if (std::ranges::find(sizes, size) != sizes.end()) return true;
  const std::size_t ours = sizes.back();
  const bool later = size > ours;
  return fail(later ? PLUMB_UNSUPPORTED : PLUMB_BAD_ARGUMENT, name,
              fill_in("has size {}, not {}: {}",
                      {size, ours,
                       later ? "it is unset, or from a later release" : "set it to its sizeof"}));
}

std::unique_ptr<Callbacks> Call::read_execution(const PlumbExecution* execution) {
  PlumbExecution copy;
  plumb_execution_init(&copy, sizeof(copy), nullptr);
  if (execution != nullptr && !read(execution, copy, "execution")) return nullptr;
  if (!knows_flags(copy.reserved, 0, "execution reserved")) return nullptr;
  return std::make_unique<Callbacks>(copy);
}

}  // namespace plumb::capi
