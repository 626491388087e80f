#pragma once

// Graph colouring lets the solver run Gauss-Seidel in SIMD lanes and on many threads with one
// result.
//
// Two contacts of one colour share no dynamic body, so they can be solved in any order, or at once.
// The result then depends only on the order of the colours. A contact keeps its colour for as long
// as it has points, which makes colours part of the state: they are hashed and stored. New contacts
// are coloured in the order of their keys, because the order in which they were found is not the
// same everywhere.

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
