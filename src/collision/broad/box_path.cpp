#include "collision/broad/box_path.hpp"

namespace plumb::collision {
namespace {

/// The part of a step in which boxes overlap. It is the slab test of a ray and a box.
struct Overlapping {
  Float4 from = 0.0f;
  Float4 until = 1.0f;

  /// One side is `depth` past the facing side of the other box now, and gains `gain` in the step.
  PLUMB_INLINE void require(Float4 depth, Float4 gain) {
    const Float4 tiny = 1e-20f;
    const Float4 rate = select(abs(gain) < tiny, tiny, gain);
    const Float4 moment = -depth / rate;
    const auto parting = rate < Float4(0.0f);
    from = select(parting, from, max(from, moment));
    until = select(parting, min(until, moment), until);
  }
};

PLUMB_INLINE Float4 least_of(const Vec3x4& a, const Vec3x4& b) { return min_component(min(a, b)); }

}  // namespace

// The lanes here are the world's axes.
bool paths_cross(const BoxPath& a, const BoxPath& b) {
  if (overlap(a.box, b.box)) return true;
  if (!overlap(a.whole(), b.whole())) return false;
  const Float4 swing = a.swing + b.swing;
  const Float4 shift = quad(b.shift - a.shift);
  Overlapping time;
  time.require(quad(b.box.upper - a.box.lower) + swing, shift);
  time.require(quad(a.box.upper - b.box.lower) + swing, -shift);
  return max_lane(time.from) <= min_lane(time.until);
}

BoxPath loosened(const BoxPath& path) {
  const float distance = max_component(max(abs(path.box.lower), abs(path.box.upper)));
  const float stride = max_component(abs(path.shift)) + path.swing;
  return {path.box, path.shift, path.swing + (0x1p-22f * distance + 0x1p-16f * stride + 1e-4f)};
}

unsigned crossed_lanes(const BoxBlock& boxes, const Drifts& drifts, const BoxPath& path) {
  const Vec3x4 swing = splat(Float4::load(drifts.swings) + path.swing);
  const Vec3x4 above = (load(boxes.upper) - broadcast(path.box.lower)) + swing;
  const Vec3x4 below = (broadcast(path.box.upper) - load(boxes.lower)) + swing;
  const Vec3x4 gain_above = load(drifts.shifts.upper) - broadcast(path.shift);
  const Vec3x4 gain_below = broadcast(path.shift) - load(drifts.shifts.lower);

  // Most either overlap already, or stay apart along one axis.
  const Float4 zero = 0.0f;
  const unsigned now = bits(least_of(above, below) >= zero);
  const unsigned ever =
      bits(least_of(max(above, above + gain_above), max(below, below + gain_below)) >= zero);
  if (ever == now) return now;

  Overlapping time;
  time.require(above.x, gain_above.x);
  time.require(above.y, gain_above.y);
  time.require(above.z, gain_above.z);
  time.require(below.x, gain_below.x);
  time.require(below.y, gain_below.y);
  time.require(below.z, gain_below.z);
  return bits(time.from <= time.until);
}

}  // namespace plumb::collision
