#include <utility>

#include "capi/call.hpp"

using namespace plumb;
using namespace plumb::capi;

namespace {

std::span<const std::byte> span_of(const uint8_t* bytes, size_t size) {
  return std::as_bytes(std::span(bytes, size));
}

}  // namespace

uint32_t plumb_simulation_revision() { return simulation_revision(); }

PlumbStatus plumb_world_snapshot_hash(const PlumbWorld* world, uint32_t* hash, PlumbError* error) {
  return read_value(world, hash, "hash", error,
                    [](const World& core) { return core.snapshot_hash(); });
}

PlumbStatus plumb_world_snapshot(const PlumbWorld* world, uint32_t flags, uint8_t** bytes,
                                 size_t* size, PlumbError* error) {
  Call call(error);
  if (!call.is_live(world) || !call.knows_flags(flags, PLUMB_SNAPSHOT_WITHOUT_ASSETS, "flags") ||
      !call.given(bytes, "bytes") || !call.given(size, "size")) {
    return call.status();
  }
  const std::vector<std::byte> snapshot =
      world->core.snapshot({.assets = (flags & PLUMB_SNAPSHOT_WITHOUT_ASSETS) == 0});
  call.write_bytes(snapshot, bytes, size);
  return call.status();
}

PlumbStatus plumb_world_load(PlumbWorld* world, const uint8_t* bytes, size_t size, uint32_t* exact,
                             PlumbError* error) {
  Call call(error);
  if (!call.can_plan(world) || !call.given(bytes, "bytes")) return call.status();
  if (const Result<LoadReport> report = world->core.load(span_of(bytes, size));
      call.accept(report)) {
    world->last_step = {};
    if (heap_is_guarded()) heap_guard.suited_world = nullptr;
    if (exact != nullptr) *exact = to_c(report->exact);
  }
  return call.status();
}

PlumbStatus plumb_world_from_snapshot(const uint8_t* bytes, size_t size,
                                      const PlumbWorld* assets_from,
                                      const PlumbExecution* execution, PlumbWorld** world,
                                      uint32_t* exact, PlumbError* error) {
  Call call(error);
  if (!call.given(bytes, "bytes") || !call.given(world, "world")) return call.status();
  LoadReport report;
  RestoreOptions options{.report = &report};
  if (assets_from != nullptr) {
    if (!call.is_live(assets_from, "assets_from")) return call.status();
    options.assets_from = &assets_from->core;
  }
  std::unique_ptr<Callbacks> callbacks = call.read_execution(execution);
  if (!callbacks) return call.status();
  callbacks->lend_to(options);
  if (Result<World> made = restore_physics(span_of(bytes, size), options); call.accept(made)) {
    *world = new PlumbWorld{.callbacks = std::move(callbacks), .core = std::move(made).value()};
    if (exact != nullptr) *exact = to_c(report.exact);
  }
  return call.status();
}

uint32_t plumb_is_snapshot(const uint8_t* bytes, size_t size) {
  return to_c(bytes != nullptr && is_snapshot(span_of(bytes, size)));
}

PlumbStatus plumb_diff_snapshots(const uint8_t* first, size_t first_size, const uint8_t* second,
                                 size_t second_size, PlumbDifference* differences,
                                 uint32_t item_size, uint32_t capacity, uint32_t* count,
                                 PlumbError* error) {
  Call call(error);
  if (!call.given(first, "first") || !call.given(second, "second")) return call.status();
  const auto find = [&] {
    return diff_snapshots(span_of(first, first_size), span_of(second, second_size), capacity);
  };
  call.write_list(find, differences, item_size, capacity, count, "differences");
  return call.status();
}
