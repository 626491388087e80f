#include "collision/narrow/manifold_update.hpp"

#include <algorithm>

#include "state/tuning.hpp"

namespace plumb::collision {
namespace {

// Dynamic bodies this deep in each other start each step from no force: in a tangle, contacts push
// against each other, and their forces would pile up.
bool is_buried(const Manifold& found, const PairFrame& frame) {
  return -least_separation(found) > min(frame.shape_a.inner_radius, frame.shape_b.inner_radius);
}

// A flat face touches a ball in one point, which runs across the face as it tilts: on a large ball
// far faster than steps can follow, so that a crate would rock ever higher. A face or a side that
// lies on such a ball therefore lies on its tangent plane, with a point at each corner.
std::optional<Manifold> lying_on_ball(const Convex& ball, const Convex& b, const LocalPose& b_in_a,
                                      float reach) {
  constexpr float least_size_ratio = 4;
  const float distance = length(b_in_a.position);
  if (b.kind == ShapeKind::Sphere || ball.radius < least_size_ratio * reach ||
      distance < ball.radius)
    return std::nullopt;
  const Vec3 up = b_in_a.position * (1 / distance);
  const Quat turn = up.y >= 0 ? normalized(Quat{up.z, 0, -up.x, 1 + up.y})
                              : normalized(Quat{-up.z, 0, up.x, 1 - up.y});
  const LocalPose slab{up * (ball.radius - 2 * reach), turn};
  FeatureCache unused{};
  Manifold found = collide({ShapeKind::Box, splat(2 * reach), 0, nullptr}, b,
                           relative_to(slab, b_in_a), tuning::speculative_margin, unused);
  if (found.point_count < 2) return std::nullopt;
  found.normal = rotate(turn, found.normal);
  for (ManifoldPoint& point : found.points) point.position = transform(slab, point.position);
  return found;
}

void carry_over(Pairs& pairs, Slot slot, int old_count, const PairManifold& renewed, int count) {
  PairResponse& response = pairs.response.edit(slot);
  float forces[4] = {};
  carry_forces(pairs.manifold[slot], response.normal_forces, old_count, renewed, count, forces);
  std::ranges::copy(forces, response.normal_forces);
  if (old_count == 0 || count == 1) response.twist_torque = 0;
  if (old_count > 0) return;
  response.friction_force = {};
  if (pairs.pair[slot].has_traits) pairs.traits.edit(slot).rolling_torque = {};
}

}  // namespace

void renew_manifold(Tables& tables, Slot slot, const Approach& approach) {
  Pair& pair = tables.pairs.pair.edit(slot);
  PairFrame frame(tables, pair, approach);
  const auto find_points = [&] {
    return collide(tables.convex(frame.shape_a), tables.convex(frame.shape_b), frame.b_in_a,
                   tuning::speculative_margin, pair.feature_cache);
  };
  Manifold found = find_points();
  if (frame.shape_a.kind == ShapeKind::Sphere && pair.type_a != BodyType::Dynamic &&
      found.point_count > 0) {
    found = lying_on_ball(tables.convex(frame.shape_a), tables.convex(frame.shape_b), frame.b_in_a,
                          frame.shape_b.core_reach + frame.shape_b.radius)
                .value_or(found);
  }
  float tolerance = reuse_tolerance(found, frame.shape_a, frame.shape_b);
  pair.foreseen = approach.most > 0 && found.point_count == 0 &&
                  found.clearance < approach.most + tuning::slop && frame.advance_to_impact();
  if (pair.foreseen) {
    found = find_points();
    tolerance = 0;
  }
  if (found.point_count > 0 && !frame.is_solid(found, pair.point_count > 0 ? HUGE_VALF : 0)) {
    found.point_count = 0;
    tolerance = 0;
  }

  PairManifold manifold = frame.manifold_of(found);
  if (found.point_count > 0) {
    const bool buried = pair.type_a == BodyType::Dynamic && is_buried(found, frame);
    if (buried) tolerance = 0;
    const Vec3& old_normal = tables.pairs.manifold[slot].normal;
    const bool warm = !buried && dot(manifold.normal, old_normal) > tuning::warm_start_alignment;
    carry_over(tables.pairs, slot, warm ? pair.point_count : 0, manifold, found.point_count);
  }
  manifold.tolerance = tolerance;
  tables.pairs.manifold.edit(slot) = manifold;
  pair.point_count = static_cast<std::uint8_t>(found.point_count);
  pair.live = true;
}

}  // namespace plumb::collision
