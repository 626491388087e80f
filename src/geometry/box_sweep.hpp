#pragma once

#include <bit>
#include <cstdint>

#include "geometry/blocks.hpp"
#include "math/bounds.hpp"

namespace plumb {

/// A box that moves in a straight line, to be tested against four others at once. It errs towards
/// a hit by more than its own rounding and that of its arguments, as Thiago Ize's traversal does.
class BoxSweep {
 public:
  /// Times are in lengths of `direction`. A ray has no half extents.
  BoxSweep(const Vec3& center, const Vec3& half_extents, const Vec3& direction) {
    // The centre is rounded twice. No more is allowed for, since far out each time costs a metre.
    const Float4 rounding =
        abs(quad(center)) * 0x1.1p-23f + (0x1p-21f * max_component(half_extents) + 1e-12f);
    const Float4 given = quad(direction);
    const Float4 speed = select(abs(given) > Float4(1e-25f), given, Float4(1e-25f));
    const auto backwards = speed < Float4(0.0f);
    const Float4 reach = quad(half_extents) + rounding;
    const Float4 ahead = select(backwards, -reach, reach);
    const Float4 slowness = Float4(1.0f) / speed;
    const Float4 early = slowness * (1 - 0x1p-20f);
    leading_ = {quad(center) + ahead, early, early * PackedBoxes::unshift()};
    trailing_ = {quad(center) - ahead, slowness, slowness * PackedBoxes::unshift()};
    front_ = spread(leading_.start);
    back_ = spread(trailing_.start);
    entry_slowness_ = spread(early);
    exit_slowness_ = spread(slowness);
    for (unsigned axis = 0; axis < 3; ++axis) {
      const unsigned turned = (bits(backwards) >> axis) & 1U;
      near_[axis] = 4 * axis + 12 * turned;
      far_[axis] = 4 * axis + 12 * (1 - turned);
      backward_bits_ |= turned != 0 ? PackedBoxes::mask_of(static_cast<int>(axis)) : 0;
    }
  }

  /// A bit for each box that is met by the time `limit`. `entry` says when, and is infinite for the
  /// rest. Empty boxes never are met.
  PLUMB_INLINE unsigned meets(const BoxBlock& boxes, float limit, Float4& entry) const {
    const Vec3x4 entries = scaled(sides(boxes, near_) - front_, entry_slowness_);
    const Vec3x4 exits = scaled(sides(boxes, far_) - back_, exit_slowness_);
    return overlap_of(entries, exits, limit, entry);
  }

  /// It goes from steps to times with no AABB between, since a walk waits for each answer. The
  /// packing leaves room for what that cancels.
  PLUMB_INLINE unsigned meets(const PackedBoxes& boxes, float limit, Float4& entry) const {
    using Words = PackedBoxes::Words;
    const Words lower = Words::load_unaligned(boxes.lower);
    const Words upper = Words::load_unaligned(boxes.upper);
    const Words exchange = (lower ^ upper) & Words(backward_bits_);
    const Float4 frame = Float4::load(boxes.corner_and_step);
    const Float4 step = shuffled<3, 3, 3, 3>(frame);
    const auto times = [&](Words sides, const Side& side) PLUMB_INLINE_LAMBDA {
      return spread((frame - side.start) * side.slowness) +
             scaled(PackedBoxes::shifted_steps(sides), spread(step * side.unshifted_slowness));
    };
    return overlap_of(times(lower ^ exchange, leading_), times(upper ^ exchange, trailing_), limit,
                      entry);
  }

  PLUMB_INLINE bool meets(const Bounds& box, float limit) const {
    BoxBlock boxes;
    store(broadcast(box.lower), boxes.lower);
    store(broadcast(box.upper), boxes.upper);
    Float4 entry;
    return meets(boxes, limit, entry) != 0;
  }

 private:
  PLUMB_INLINE static unsigned overlap_of(const Vec3x4& entries, const Vec3x4& exits, float limit,
                                          Float4& entry) {
    entry = max(max(entries.x, entries.y), max(entries.z, Float4(0.0f)));
    const auto met = entry <= min(min(exits.x, exits.y), min(exits.z, Float4(limit)));
    entry = select(met, entry, Float4(INFINITY));
    return bits(met);
  }

  PLUMB_INLINE static Vec3x4 sides(const BoxBlock& boxes, const unsigned (&places)[3]) {
    const auto* floats = reinterpret_cast<const float*>(&boxes);
    return {Float4::load(floats + places[0]), Float4::load(floats + places[1]),
            Float4::load(floats + places[2])};
  }

  Vec3x4 front_;  ///< The corner that leads.
  Vec3x4 back_;
  Vec3x4 entry_slowness_;
  Vec3x4 exit_slowness_;
  /// For each axis, where among a block's floats the sides are that it enters by, and leaves by.
  unsigned near_[3];
  unsigned far_[3];

  /// For packed boxes, with an axis in each lane.
  struct Side {
    Float4 start;
    Float4 slowness;
    Float4 unshifted_slowness;
  };
  Side leading_;
  Side trailing_;
  std::int32_t backward_bits_ = 0;
};

/// The branches of a four-wide tree that a sweep has met and not yet entered.
template <int MaxDepth>
class SweepStack {
 public:
  /// Takes the nearest `branch_at(lane)` for a bit of `hits`, and keeps the others. With no bit
  /// set, it is `pop`.
  template <class BranchAt>
  PLUMB_INLINE bool descend(unsigned hits, Float4 entry, const BranchAt& branch_at, float limit,
                            std::uint32_t& branch) {
    if (hits == 0) return pop(limit, branch);
    if ((hits & (hits - 1)) != 0) {
      const unsigned nearest = hits & bits(entry <= Float4(min_lane(entry)));
      const unsigned others = hits ^ (nearest & -nearest);
      float entries[4];
      entry.store(entries);
      // Each is written and only some are kept, with no branch to mispredict.
      for (unsigned lane = 0; lane < 4; ++lane) {
        stack_[size_] = {entries[lane], branch_at(lane)};
        size_ += (others >> lane) & 1U;
      }
      hits = nearest;
    }
    branch = branch_at(static_cast<unsigned>(std::countr_zero(hits)));
    return true;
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
  unsigned size_ = 0;
};

}  // namespace plumb
