#include "world/headroom.hpp"

#include <algorithm>
#include <bit>
#include <cstdlib>

namespace plumb {
namespace {

/// More than one record adds to any one table, counting a tree's nodes.
constexpr std::size_t record_bytes = 512;

/// What a step's scratch takes for each body that moves, and for each collider that is not static.
constexpr std::size_t scratch_per_body = 160;
constexpr std::size_t scratch_per_collider = 96;
/// The same for each of the level's, whose tree a step may rebuild.
constexpr std::size_t scratch_per_static = 40;

struct Needs {
  /// For hash tables that double, and for lists of bodies in scratch.
  std::size_t reserve = std::size_t{256} * 1024;
  /// The level's share, which grows no faster than the level.
  std::size_t level = 0;
  /// For the tables that may have to move to a larger block.
  std::size_t growth = 0;
};

/// To any one table. Static and moving things each take slots a page at a time.
std::size_t most_added(std::size_t records) {
  return (records + std::size_t{2} * page_records) * record_bytes;
}

template <class... Holders>
std::size_t capacity_of(Holders&... holders) {
  std::size_t bytes = 0;
  visit_tables(
      [&](const PagedBytes& table) { bytes += table.bytes_in_use() + table.spare_bytes(); },
      holders...);
  return bytes;
}

Needs needs_of(State& state, std::size_t records) {
  Tables& tables = state.tables;
  const std::size_t statics = state.broad_phase.static_tree().size();
  // In steps, since a reserve that moved at every addition would scatter the free memory.
  Needs needs{.level = (statics | (std::bit_floor(statics / 8 + 1) - 1)) * scratch_per_static};
  needs.reserve +=
      (capacity_of(state) - capacity_of(tables.bodies, tables.colliders, state.broad_phase)) / 4 +
      tables.bodies.moving_size() * scratch_per_body +
      (tables.colliders.size() - statics) * scratch_per_collider;

  const std::size_t added = most_added(records);
  state.for_each_table([&](const PagedBytes& table) {
    const std::size_t used = table.bytes_in_use();
    if (table.spare_bytes() < added) needs.growth += used + used / 2;
  });
  // A collider has less than this in all tables together, twice over for the blocks they outgrow.
  needs.growth += records * 4 * record_bytes;
  return needs;
}

bool has_room_for(std::size_t size) {
  // Volatile, or the compiler would leave the allocation out and take it to succeed.
  void* volatile block = std::malloc(size);
  const bool found = block != nullptr;
  std::free(block);
  return found;
}

// WebAssembly's memory never shrinks, and a table that grows leaves a hole which is too small for
// itself. Large tables that grow one by one therefore take over twice their size. If they grow
// together and the largest go first, the holes join up and the rest fit into them.
void grow_large_tables_together(State& state, std::size_t records) {
  constexpr std::size_t large = std::size_t{1} << 20U;
  bool due = false;
  state.for_each_table([&](const PagedBytes& table) {
    const std::size_t used = table.bytes_in_use();
    due |= used >= large && table.spare_bytes() < std::min(4 * most_added(records), used / 16);
  });
  while (due) {
    PagedBytes* largest = nullptr;
    std::size_t most = large - 1;
    state.for_each_table([&](PagedBytes& table) {
      const std::size_t used = table.bytes_in_use();
      if (used <= most || table.spare_bytes() >= used / 8) return;
      largest = &table;
      most = used;
    });
    due = largest != nullptr && has_room_for(most + most / 8 + 4 * cache_line);
    if (due) largest->reserve_bytes(most + most / 8);
  }
}

}  // namespace

bool hold_reserve_for(State& state) {
  const Needs needs = needs_of(state, 0);
  return heap_guard.hold_reserve(needs.reserve + needs.level);
}

void make_room_to_add(State& state, std::size_t records) {
  if (!heap_is_guarded()) return;
  const Needs needs = needs_of(state, records);
  // Twice the reserve, so that the grown tables still have theirs when additions are refused.
  const bool fits =
      heap_guard.hold_reserve(2 * needs.reserve + needs.level) && has_room_for(needs.growth);
  if (!fits && heap_guard.stake == Stake::Nothing) heap_guard.abandon();
  heap_guard.stake = Stake::World;
  grow_large_tables_together(state, records);
}

}  // namespace plumb
