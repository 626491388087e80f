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
  BoxSweep(const Vec3& centre, const Vec3& half_extents, const Vec3& direction) {
    const float rounding = 0x1p-21f * max_component(abs(centre) + half_extents) + 1e-12f;
    const Vec3 reach = half_extents + splat(rounding);
    const Float4 speed = quad(direction);
    const Float4 slowness =
        Float4(1.0f) / select(abs(speed) > Float4(1e-25f), speed, Float4(1e-25f));
    upper_ = broadcast(centre + reach);
    lower_ = broadcast(centre - reach);
    slowness_ = {shuffled<0, 0, 0, 0>(slowness), shuffled<1, 1, 1, 1>(slowness),
                 shuffled<2, 2, 2, 2>(slowness)};
  }

  /// A bit for each box that is met by the time `limit`; `entry` says when. Empty boxes
  /// never are.
  PLUMB_INLINE unsigned meets(const VertexBlock& lower, const VertexBlock& upper, float limit,
                              Float4& entry) const {
    const Vec3x4 low = load(lower);
    const Vec3x4 high = load(upper);
    const Vec3x4 at_low = scaled(low - upper_, slowness_);
    const Vec3x4 at_high = scaled(high - lower_, slowness_);
    entry = max(max_component(min(at_low, at_high)) * (1 - 0x1p-20f), Float4(0.0f));
    const Float4 exit = min(min_component(max(at_low, at_high)), Float4(limit));
    return bits((entry <= exit) & (low.x <= high.x));
  }

 private:
  Vec3x4 lower_;
  Vec3x4 upper_;
  Vec3x4 slowness_;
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
      const auto lane = static_cast<unsigned>(std::countr_zero(hits));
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
