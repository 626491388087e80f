#pragma once

#include "collision/narrow/pair_screen.hpp"
#include "simd/gather.hpp"
#include "state/tuning.hpp"

namespace plumb::collision {

template <class L>
struct PairScreenKernel {
  using Vector = Vector3<L>;

  /// The slots of one batch.
  struct Slots {
    Slot pair[L::width];
    Slot collider_a[L::width];
    Slot collider_b[L::width];
    Slot body_a[L::width];
    Slot body_b[L::width];
  };

  PLUMB_INLINE static unsigned overlap_bits(const Vector& lower, const Vector& upper) {
    return bits((lower.x <= upper.x) & (lower.y <= upper.y) & (lower.z <= upper.z));
  }

  PLUMB_INLINE static unsigned tight_overlaps(const ColliderBounds* bounds, const Slots& slots) {
    return overlap_bits(max(gather<L>(bounds, slots.collider_a, &ColliderBounds::lower).xyz,
                            gather<L>(bounds, slots.collider_b, &ColliderBounds::lower).xyz),
                        min(gather<L>(bounds, slots.collider_a, &ColliderBounds::upper).xyz,
                            gather<L>(bounds, slots.collider_b, &ColliderBounds::upper).xyz));
  }

  PLUMB_INLINE static unsigned fat_overlaps(const Proxy* proxies, const Slots& slots) {
    constexpr int upper = 3;
    return overlap_bits(max(gather<L>(proxies, slots.collider_a, &Proxy::fat).xyz,
                            gather<L>(proxies, slots.collider_b, &Proxy::fat).xyz),
                        min(gather<L>(proxies, slots.collider_a, &Proxy::fat, upper).xyz,
                            gather<L>(proxies, slots.collider_b, &Proxy::fat, upper).xyz));
  }

  // Seen from A, no point of B has moved by more than the shift of its centre plus the arc of its
  // turn. For turns under 10°, the angle between two is twice the distance between their vector
  // parts.
  PLUMB_INLINE static unsigned held_still(const ScreenTables& tables, const Slots& slots) {
    const PairManifold* manifolds = tables.manifolds;
    const Quaternion<L> turn_a =
        gather_rotation<L>(tables.poses, slots.body_a, &BodyPose::rotation) *
        conjugate(gather_rotation<L>(manifolds, slots.pair, &PairManifold::rotation_a));
    const Quaternion<L> turn_b =
        gather_rotation<L>(tables.poses, slots.body_b, &BodyPose::rotation) *
        conjugate(gather_rotation<L>(manifolds, slots.pair, &PairManifold::rotation_b));
    const Vector offset =
        gather_offset<L>(tables.poses, slots.body_a, slots.body_b, &BodyPose::center);
    const auto [old_offset, tolerance] = gather<L>(manifolds, slots.pair, &PairManifold::offset);
    const L reach = gather<L>(manifolds, slots.pair, &PairManifold::normal).w;

    const L shift = length((offset - old_offset) - rotation_shift(turn_a, old_offset));
    const L arc = length(vector_part(turn_b) - vector_part(turn_a)) * (reach + reach);
    const L turn = max(length_squared(vector_part(turn_a)), length_squared(vector_part(turn_b)));
    return bits((shift + arc < tolerance) & (turn < L(tuning::reuse_turn)));
  }

  /// Any manifold will do for a pair that has none, so it takes `spare`, which is in the cache and
  /// is this thread's. A branch here could not be predicted.
  PLUMB_INLINE static Slot manifold_to_read(const Pair& pair, Slot slot, Slot spare) {
    return spare + (slot - spare) * unsigned{pair.live};
  }

  static std::uint32_t screen(const ScreenTables& tables, const Slot* pairs, std::uint32_t count,
                              Screened* out) {
    for (std::uint32_t index = 0; index < count; ++index) {
      const Slot slot = pairs[index];
      const Pair& pair = tables.pairs[slot];
      __builtin_prefetch(&tables.manifolds[manifold_to_read(pair, slot, pairs[0])]);
      if (!tables.streams) continue;
      __builtin_prefetch(&tables.bounds[pair.collider_a]);
      __builtin_prefetch(&tables.bounds[pair.collider_b]);
      __builtin_prefetch(&tables.poses[pair.body_a]);
      __builtin_prefetch(&tables.poses[pair.body_b]);
    }
    std::uint32_t written = 0;
    for (std::uint32_t first = 0; first < count; first += L::width) {
      const std::uint32_t lanes = count - first < L::width ? count - first : L::width;
      Slots slots;
      unsigned live = 0;
      unsigned may_cast = 0;
      for (std::uint32_t lane = 0; lane < L::width; ++lane) {
        const Slot slot = pairs[first + (lane < lanes ? lane : 0)];
        const Pair& pair = tables.pairs[slot];
        slots.pair[lane] = manifold_to_read(pair, slot, pairs[0]);
        slots.collider_a[lane] = pair.collider_a;
        slots.collider_b[lane] = pair.collider_b;
        slots.body_a[lane] = pair.body_a;
        slots.body_b[lane] = pair.body_b;
        live |= unsigned{pair.live} << lane;
        may_cast |= unsigned{pair.always_cast} << lane;
        if (tables.fast == nullptr) continue;
        may_cast |= static_cast<unsigned>(tables.fast[pair.body_a] | tables.fast[pair.body_b])
                    << lane;
      }

      const unsigned all = (1U << L::width) - 1;
      const unsigned tight = tight_overlaps(tables.bounds, slots);
      const unsigned fat =
          tight == all || tables.proxies == nullptr ? all : fat_overlaps(tables.proxies, slots);
      const unsigned reusable = live == 0 ? 0 : live & held_still(tables, slots);
      const unsigned settled = ~may_cast & ((tight & reusable) | (fat & ~tight & ~live));
      for (unsigned rest = ~settled & ((1U << lanes) - 1); rest != 0; rest &= rest - 1) {
        const auto lane = static_cast<unsigned>(__builtin_ctz(rest));
        out[written++] = {first + lane, ((fat >> lane) & 1U) != 0, ((tight >> lane) & 1U) != 0,
                          ((reusable >> lane) & 1U) != 0};
      }
    }
    return written;
  }
};

}  // namespace plumb::collision
