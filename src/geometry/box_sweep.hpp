#pragma once

#include <bit>
#include <cstdint>

#include "geometry/blocks.hpp"

namespace plumb {

/// A box that moves in a straight line, to be tested against four others at once. It errs towards
/// a hit by more than its own rounding and that of its arguments, as Thiago Ize's traversal does.
class BoxSweep {
 public:
  /// Times are in lengths of `direction`. A ray has no half extents.
  BoxSweep(const Vec3& centre, const Vec3& half_extents, const Vec3& direction)
      : backwards_{direction.x < 0, direction.y < 0, direction.z < 0} {
    const Vec3 sign{backwards_[0] ? -1.0f : 1.0f, backwards_[1] ? -1.0f : 1.0f,
                    backwards_[2] ? -1.0f : 1.0f};
    const float rounding = 0x1p-21f * max_component(abs(centre) + half_extents) + 1e-12f;
    const Vec3 ahead = scaled(half_extents + splat(rounding), sign);
    const Vec3 speed = max(abs(direction), splat(1e-25f));
    const Vec3 slowness{sign.x / speed.x, sign.y / speed.y, sign.z / speed.z};
    front_ = broadcast(centre + ahead);
    back_ = broadcast(centre - ahead);
    entry_scale_ = broadcast(slowness * (1 - 0x1p-20f));
    exit_scale_ = broadcast(slowness);
  }

  /// A bit for each box that is met by the time `limit`; `entry` says when. Empty boxes never are.
  PLUMB_INLINE unsigned meets(const VertexBlock& lower, const VertexBlock& upper, float limit,
                              Float4& entry) const {
    const auto side = [](bool high, const float* low_side, const float* high_side)
                          PLUMB_INLINE_LAMBDA { return Float4::load(high ? high_side : low_side); };
    const Vec3x4 first{side(backwards_[0], lower.x, upper.x), side(backwards_[1], lower.y, upper.y),
                       side(backwards_[2], lower.z, upper.z)};
    const Vec3x4 last{side(backwards_[0], upper.x, lower.x), side(backwards_[1], upper.y, lower.y),
                      side(backwards_[2], upper.z, lower.z)};
    entry = max(max_component(scaled(first - front_, entry_scale_)), Float4(0.0f));
    return bits(entry <= min(min_component(scaled(last - back_, exit_scale_)), Float4(limit)));
  }

 private:
  Vec3x4 front_;
  Vec3x4 back_;
  Vec3x4 entry_scale_;
  Vec3x4 exit_scale_;
  bool backwards_[3];
};

/// The branches of a four-wide tree that a sweep has met and not yet entered. It starts with the
/// root, which is branch 0.
template <int MaxDepth>
class SweepStack {
 public:
  SweepStack() { stack_[0] = {0, 0}; }

  /// Adds `branch_at(lane)` for each bit of `hits`, so that the nearest comes off first.
  template <class BranchAt>
  PLUMB_INLINE void push(unsigned hits, Float4 entry, const BranchAt& branch_at) {
    float entries[4];
    entry.store(entries);
    for (const unsigned base = size_; hits != 0; hits &= hits - 1) {
      const int lane = std::countr_zero(hits);
      unsigned place = size_++;
      for (; place > base && stack_[place - 1].entry < entries[lane]; --place) {
        stack_[place] = stack_[place - 1];
      }
      stack_[place] = {entries[lane], branch_at(lane)};
    }
  }

  /// Takes the next branch that is met by the time `limit`, if there is one.
  PLUMB_INLINE bool pop(float limit, std::uint32_t& branch) {
    while (size_ > 0) {
      const Pending& next = stack_[--size_];
      branch = next.branch;
      if (next.entry <= limit) return true;
    }
    return false;
  }

 private:
  struct Pending {
    float entry;
    std::uint32_t branch;
  };

  Pending stack_[3 * MaxDepth + 4];
  unsigned size_ = 1;
};

}  // namespace plumb
