#include "dynamics/solver/coloring.hpp"

#include <bit>

#include "base/sort.hpp"
#include "state/pair_edits.hpp"

namespace plumb::dynamics {
namespace {

std::uint8_t first_free_color(std::uint32_t used, std::uint8_t overflow, std::uint8_t end) {
  const int color = overflow + 1 + std::countr_one(used >> (overflow + 1U));
  return color < end ? static_cast<std::uint8_t>(color) : overflow;
}

}  // namespace

void color_pairs(Tables& tables, std::span<const Slot> pairs, Buffer<KeyedPair>& scratch) {
  scratch.clear();
  for (const Slot slot : pairs) {
    const auto [key_a, key_b] = tables.key_of(tables.pairs.pair[slot]);
    scratch.push_back({key_a, key_b, slot});
  }
  sort_items(scratch);

  const auto& used = tables.bodies.used_colors;
  for (const KeyedPair& keyed : scratch) {
    const Pair& pair = tables.pairs.pair[keyed.slot];
    hold_color(tables, keyed.slot,
               pair.type_a == BodyType::Dynamic
                   ? first_free_color(used[pair.body_a] | used[pair.body_b],
                                      color::dynamic_overflow, color::fixed_overflow)
                   : first_free_color(used[pair.body_b], color::fixed_overflow, color::count));
  }
}

}  // namespace plumb::dynamics
