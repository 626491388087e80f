#pragma once

// A body that is made anew loses its pairs. If its contacts then began again from no force, a tall
// stack on it would sag until they had caught it. So each old point hands its force to the nearest
// point that the new body has with the same collider, as when a manifold is renewed.

#include <span>
#include <vector>

#include "world/state.hpp"

namespace plumb {

class KeptForces {
 public:
  /// Notes the body's contacts that bear a load.
  KeptForces(const Tables& tables, Slot body);

  /// For the body that has taken the same slot, and has no pairs yet.
  void hand_over(State& state) const;

 private:
  struct Contact {
    ColliderKey other_key;
    PairKey key;
    Slot other;  ///< The collider that is not the body's.
    std::uint8_t point_count;
    std::uint8_t effort;
    bool other_is_b;
    PairManifold manifold;
    PairResponse response;
  };

  static void hand_over(Tables& tables, const Contact& old, std::span<const Slot> heirs);

  Slot body_;
  std::vector<Contact> contacts_;  ///< By the other collider.
};

}  // namespace plumb
