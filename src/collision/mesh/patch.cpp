#include "collision/mesh/patch.hpp"

#include <utility>

namespace plumb {
namespace {

/// A point as seen along the normal, from the deepest one.
struct Spot {
  float x;
  float y;
  float weight;
};

/// Twice the area of the triangle that they make with the deepest point.
PLUMB_INLINE float area(const Spot& a, const Spot& b) { return a.x * b.y - a.y * b.x; }

/// The spot with the best weighted score of those above `least`, or -1.
template <class Score>
PLUMB_INLINE int best_spot(const Spot* spots, int count, float least, const Score& score_of) {
  int best = -1;
  float best_score = 0;
  for (int i = 0; i < count; ++i) {
    const float score = (score_of(spots[i]) - least) * spots[i].weight;
    best = score > best_score ? i : best;
    best_score = max(score, best_score);
  }
  return best;
}

}  // namespace

void Patch::start(const Push& push) {
  push_ = push;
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
    const auto& [on_core, separation, triangle] = points_[i];
    const float gap = separation - deepest;
    // A point in the air must not displace one that bears load.
    spots[i] = {dot(on_core, across), dot(on_core, along), within.seam / (within.seam + gap)};
    const float rank = gap > 0.25f * within.depth ? FLT_MAX : spots[i].x + 0.37f * spots[i].y;
    chosen[0] = rank < least ? i : chosen[0];
    least = min(rank, least);
  }
  const Spot origin = spots[chosen[0]];
  for (int i = 0; i < count_; ++i) {
    spots[i].x -= origin.x;
    spots[i].y -= origin.y;
  }

  const auto distance_squared = [](const Spot& p) { return p.x * p.x + p.y * p.y; };
  chosen[1] = best_spot(spots, count_, within.depth * within.depth, distance_squared);
  if (chosen[1] < 0) return 1;
  const Spot b = spots[chosen[1]];
  const float least_area = within.depth * sqrt(distance_squared(b));
  chosen[2] = best_spot(spots, count_, least_area, [&](const Spot& p) { return abs(area(b, p)); });
  if (chosen[2] < 0) return 2;

  const Spot c = spots[chosen[2]];
  const float turn = area(b, c) > 0 ? 1.0f : -1.0f;
  // What a point adds beyond the side that is opposite each of the three.
  const auto gains = [&](const Spot& p) PLUMB_INLINE_LAMBDA {
    return Vec3{area(b, p) + area(p, c) - area(b, c), area(c, p), area(p, b)} * turn;
  };
  chosen[3] =
      best_spot(spots, count_, least_area, [&](const Spot& p) { return max_component(gains(p)); });
  if (chosen[3] < 0) return 3;
  const Vec3 gain = gains(spots[chosen[3]]);
  if (gain.z < max(gain.x, gain.y)) std::swap(chosen[2], chosen[gain.x < gain.y ? 1 : 0]);
  return 4;
}

void Patch::reduce(const MeshTolerances& within) {
  if (count_ == 1) return;
  int chosen[max_manifold_points] = {};
  count_ = choose(within, chosen);
  Unset<Point, max_manifold_points> kept;
  for (int i = 0; i < count_; ++i) kept[i] = points_[chosen[i]];
  for (int i = 0; i < count_; ++i) points_[i] = kept[i];
}

}  // namespace plumb
