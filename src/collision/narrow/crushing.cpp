#include "collision/narrow/crushing.hpp"

#include <optional>

#include "collision/narrow/tolerances.hpp"
#include "state/present_separation.hpp"

namespace plumb::collision {
namespace {

/// A body is caught once it is this many slops deep. One that is only pushed never is.
constexpr float crushed_slops = 2;

/// Of 25°. Surfaces that face each other this squarely leave a body no way out.
constexpr float square_cosine = 0.9f;
/// Of 63°. Between these it may slip out, or friction may hold it. Its depth tells which.
constexpr float wedge_cosine = 0.45f;

/// How far A's surface advances at a point in this step.
float advance_at(const Tables& tables, Slot slot, int point, float dt) {
  const PairManifold& manifold = tables.pairs.manifold[slot];
  const Vec3 velocity =
      tables.bodies.velocity_at(tables.pairs.pair[slot].body_a, manifold.arm_on_a(point));
  return dot(velocity, manifold.normal) * dt;
}

/// The least separation after `dt`, if B stays where it is.
float gap_after(const Tables& tables, Slot slot, float dt) {
  float gap = FLT_MAX;
  for (int point = 0; point < tables.pairs.pair[slot].point_count; ++point) {
    gap = min(present_separation(tables, slot, point) - advance_at(tables, slot, point, dt), gap);
  }
  return gap;
}

float slop_of_b(const Tables& tables, Slot slot) {
  return slop_of(tables.colliders.shape[tables.pairs.pair[slot].collider_b]);
}

/// How far the level lets B give way. Nothing, unless that is too little.
std::optional<float> room_if_caught(const Tables& tables, Slot slot, float dt) {
  const Pairs& pairs = tables.pairs;
  const float slop = slop_of_b(tables, slot);
  const float deepest = -crushed_slops * slop;
  std::optional<float> room;
  tables.for_each_pair_of_body(pairs.pair[slot].body_b, [&](Slot other) {
    if (pairs.pair[other].type_a != BodyType::Static || pairs.pair[other].point_count == 0) return;
    const float cosine = -dot(pairs.manifold[slot].normal, pairs.manifold[other].normal);
    if (cosine < wedge_cosine) return;
    const float gap = max(gap_after(tables, other, 0), 0.0f);
    if (gap_after(tables, slot, cosine > square_cosine ? dt : 0) + gap < deepest) {
      room = min(gap, room.value_or(gap));
    }
  });
  return room;
}

}  // namespace

bool may_crush(const Tables& tables, Slot leader, float dt) {
  const Pair& pair = tables.pairs.pair[leader];
  if (pair.type_a != BodyType::Kinematic || tables.bodies.info[pair.body_a].owner.moves_body)
    return false;
  const std::uint32_t others = tables.bodies.used_colors[pair.body_b] & ~(1U << pair.color);
  if (others >> (color::fixed_overflow + 1U) == 0) return false;
  float gap = FLT_MAX;
  tables.for_each_patch(leader, [&](Slot patch) { gap = min(gap_after(tables, patch, dt), gap); });
  return gap < -crushed_slops * slop_of_b(tables, leader);
}

// A point that advances is given the gap that it will close, so it arrives as the step ends.
void spare_from_crushing(Tables& tables, Slot leader, float dt) {
  const float slop = slop_of_b(tables, leader);
  tables.for_each_patch(leader, [&](Slot patch) {
    const std::optional<float> room = room_if_caught(tables, patch, dt);
    if (!room) return;
    for (int point = 0; point < tables.pairs.pair[patch].point_count; ++point) {
      const float advance = advance_at(tables, patch, point, dt);
      const float least = (advance > 0.1f * slop ? advance : -slop) - *room;
      tables.pairs.manifold.edit(patch).points[point].separation +=
          max(least - present_separation(tables, patch, point), 0.0f);
    }
    tables.pairs.manifold.edit(leader).tolerance = 0;
  });
}

}  // namespace plumb::collision
