#include "collision/mesh/patch.hpp"

#include <utility>

namespace plumb::collision {
namespace {

/// A point as seen along the normal, from the deepest one.
struct Spot {
  float x;
  float y;
  float gap;  ///< Above the points chosen so far, once the body lies on them all.
};

/// How much less a point is worth on the side that the body does not tip to.
constexpr float far_side = 0.1f;

/// Twice the area of the triangle that they make with the deepest point.
PLUMB_INLINE float area(const Spot& a, const Spot& b) { return a.x * b.y - a.y * b.x; }
PLUMB_INLINE float product(const Spot& a, const Spot& b) { return a.x * b.x + a.y * b.y; }

/// The spot that a tipping body meets first, and so of level ones the farthest. -1 if none has a
/// lever.
template <class Lever>
PLUMB_INLINE int first_met(std::span<const Spot> spots, float tolerance, const Lever& lever_of) {
  int best = -1;
  float best_score = 0;
  for (int i = 0; const Spot& spot : spots) {
    const float score = lever_of(spot) / (max(spot.gap, 0.0f) + tolerance);
    best = score > best_score ? i : best;
    best_score = max(score, best_score);
    ++i;
  }
  return best;
}

/// Follows the body as it would settle from its deepest point: it tips towards its centre until it
/// meets a second, and so on. The widest four might all be in the air, and let it sink on the rest.
int choose_after_first(std::span<Spot> spots, const Spot& centre, float tolerance,
                       int (&chosen)[4]) {
  const float scale = inverse_or_zero(sqrt(product(centre, centre)));
  chosen[1] = first_met(spots, tolerance, [&](const Spot& p) {
    const float distance = sqrt(product(p, p));
    return distance > tolerance ? max(product(p, centre) * scale, far_side * distance) : 0;
  });
  if (chosen[1] < 0) return 1;
  const Spot b = spots[chosen[1]];
  const float slope = b.gap / product(b, b);
  for (Spot& spot : spots) spot.gap -= slope * product(spot, b);

  const float least_area = tolerance * sqrt(product(b, b));
  chosen[2] = first_met(spots, tolerance, [&](const Spot& p) {
    return (abs(area(b, p)) - least_area) * (area(b, p) * area(b, centre) < 0 ? far_side : 1);
  });
  if (chosen[2] < 0) return 2;
  const Spot c = spots[chosen[2]];
  const float tilt = c.gap / area(b, c);
  for (Spot& spot : spots) spot.gap -= tilt * area(b, spot);

  // What a point adds beyond the side that is opposite each of the three.
  const float turn = area(b, c) > 0 ? 1.0f : -1.0f;
  const auto gains = [&](const Spot& p) PLUMB_INLINE_LAMBDA {
    return Vec3{area(b, p) + area(p, c) - area(b, c), area(c, p), area(p, b)} * turn;
  };
  const auto worth = [&](float gain) { return gain > -least_area ? 1 : far_side; };
  const Vec3 tips = gains(centre);
  const Vec3 weights{worth(tips.x), worth(tips.y), worth(tips.z)};
  chosen[3] = first_met(spots, tolerance, [&](const Spot& p) {
    return max_component(scaled(gains(p) - splat(least_area), weights));
  });
  if (chosen[3] < 0) return 3;
  const Vec3 gain = gains(spots[chosen[3]]);
  if (gain.z < max(gain.x, gain.y)) std::swap(chosen[2], chosen[gain.x < gain.y ? 1 : 0]);
  return 4;
}

}  // namespace

void Patch::start(const Push& push) {
  push_ = push;
  face_ = push;
  lead_ = FLT_MAX;
  deepest_ = FLT_MAX;
  count_ = 0;
}

void Patch::add(const Push& push, const Vec3& on_core, float separation,
                const MeshTolerances& within) {
  if (count_ == capacity) reduce(within);
  // So a body that lies on a plane gets exactly the plane's normal.
  const float rank = separation + within.depth * within.seam / (within.seam + push.width);
  if (rank < lead_) {
    lead_ = rank;
    push_ = push;
  }
  if (push.lowest > face_.lowest) face_ = push;
  deepest_ = min(separation, deepest_);
  points_[count_] = {on_core, separation, push.triangle};
  ++count_;
}

void Patch::absorb(const Patch& other, const MeshTolerances& within) {
  Push push = other.push_;
  for (const Point& point : other.points()) {
    push.triangle = point.triangle;
    add(push, point.on_core, point.separation, within);
  }
}

int Patch::choose(const MeshTolerances& within, int (&chosen)[max_manifold_points]) const {
  // An earlier choice may have given up the very deepest point for one as good.
  float deepest = FLT_MAX;
  for (const Point& point : points()) deepest = min(point.separation, deepest);
  const Vec3 across = perpendicular(push_.normal);
  const Vec3 along = cross(push_.normal, across);
  Spot spots[capacity];
  // Of the points that are as good as the deepest, the first is one at the rim.
  float least = FLT_MAX;
  for (int i = 0; i < count_; ++i) {
    const Point& point = points_[i];
    spots[i] = {dot(point.on_core, across), dot(point.on_core, along), point.separation - deepest};
    const bool level = spots[i].gap <= 0.25f * within.depth;
    const float rank = level ? spots[i].x + 0.37f * spots[i].y : FLT_MAX;
    chosen[0] = rank < least ? i : chosen[0];
    least = min(rank, least);
  }
  const Spot first = spots[chosen[0]];
  const std::span all(spots, points().size());
  for (Spot& spot : all) spot = {spot.x - first.x, spot.y - first.y, spot.gap};
  return choose_after_first(all, {-first.x, -first.y, 0}, within.depth, chosen);
}

void Patch::reduce(const MeshTolerances& within) {
  if (count_ == 1) return;
  int chosen[max_manifold_points] = {};
  count_ = choose(within, chosen);
  Unset<Point, max_manifold_points> kept;
  for (int i = 0; i < count_; ++i) kept[i] = points_[chosen[i]];
  for (int i = 0; i < count_; ++i) points_[i] = kept[i];
}

}  // namespace plumb::collision
