#pragma once

// The wide first look at a step's pairs, which settles most of them.

#include <cstdint>

#include "state/bodies.hpp"
#include "state/colliders.hpp"
#include "state/pairs.hpp"

namespace plumb::collision {

struct ScreenTables {
  const Pair* pairs;
  const PairManifold* manifolds;
  const BodyPose* poses;
  const ColliderBounds* bounds;
  const Proxy* proxies;      ///< If null, all fat boxes count as overlapping.
  const std::uint8_t* fast;  ///< By body, as in `Forecast`. Null if none is.
  bool streams;  ///< Whether the pairs are too many for their bodies to stay in the cache.
};

/// A pair that needs a closer look.
struct Screened {
  std::uint32_t index;  ///< Into the slots that were screened.
  bool fat_overlap;
  bool tight_overlap;
  bool reusable;  ///< It is live, and has moved too little for its manifold to be renewed.
};

/// Returns how many it wrote to `out`, which has room for `count`.
using ScreenPairs = std::uint32_t (*)(const ScreenTables& tables, const Slot* slots,
                                      std::uint32_t count, Screened* out);

}  // namespace plumb::collision
