#pragma once

#include <span>

#include "state/tables.hpp"

namespace plumb::dynamics {

/// A pair with its key beside it, for sorting.
struct KeyedPair {
  ColliderKey key_a;
  ColliderKey key_b;
  Slot slot;

  friend auto operator<=>(const KeyedPair&, const KeyedPair&) = default;
};

/// Gives each of these pairs, in the order of their keys, the first colour that its bodies have
/// free.
void color_pairs(Tables& tables, std::span<const Slot> pairs, Buffer<KeyedPair>& scratch);

}  // namespace plumb::dynamics
